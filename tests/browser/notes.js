// Notes that the tests of the theme share.

/** @param {string} info @param {string} text */
export const fence = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;

/** @param {number} count */
export const filler = (count) => "A paragraph that takes up room on the page.\n\n".repeat(count);

/** A group whose Python tab is much taller than its C++ tab. @param {string} name */
export const languageTabs = (name) =>
  fence("cpp tab", `int ${name}_cpp;`) + fence("java tab", `int ${name}_java;`) + fence("python tab", `${name}_python = 1${"\npass".repeat(15)}`);

/** Shows as an `<img>`, and fails the test with a console error, wherever it is taken for HTML. */
export const MARKUP = "<img src=x onerror=alert(1)>";

export const DOUBLE = "n = int(input())\nprint(n * 2)";

const wideSum = Array.from({ length: 40 }, (_, index) => `a_{${index}}`).join("+");

/** One of everything that a note can hold. */
export const EVERYTHING = `---
tags: [graphs, C++]
author: A. Writer
date: 2024-03-01
updated: 2024-04-02
source: https://example.com/problem/1
description: One of everything.
---

# Everything

Text with **weight**, \`code\`, ==a mark==, ++ctrl+c++, $n^2$, a [link](other.md), a [lost link](lost.md) and a note.[^1]
Twice 21 is [42]{sample=main}. 这是一段中文，用来检查排版。

[^1]: The footnote.

## Samples in $O(n)$

${fence("input name=main", "21")}${fence("output", "42")}
${fence('python tab title="double.py" linenums hl_lines="2"', DOUBLE)}${fence('python tab="Wrong" expect=wrong-answer', "print(0)")}
<!-- samples -->

| n | twice |
|--:|--:|
| 1 | 2 |

## Code

${fence('cpp hl_lines="1-3"', `#include <vector>\n// ${"a long comment ".repeat(20)}\nint main() { return puts("hi") + 1 + true; }`)}
${fence("diff", "-old\n+new")}${fence("json", '{"key": null}')}
### Wide things

$$${wideSum}$$

In a line: $\\left(${wideSum}\\right)$, and ${"long".repeat(30)}.

|${" heading |".repeat(14)}
|${"---|".repeat(14)}
|${" $x^2$ |".repeat(14)}

## Boxes

${["note", "tip", "warning", "danger", "example", "quote"].map((kind) => `!!! ${kind}\n\n    Text, \`code\` and a [link](other.md).\n`).join("\n")}
??? lemma "Folded"

    Inside the fold.

> A quotation with \`code\`.

- [x] Done
- [ ] Not yet

Term
: Its definition.

${fence("dot", "digraph { a -> b }")}`;

export const WIKI = {
  "algonotes.toml": 'title = "Test notes"\nbase_url = "https://example.com/notes/"\nedit_url = "https://example.com/edit/"\n',
  "content/graphs/everything.md": EVERYTHING,
  "content/graphs/other.md": "# Other\n\nBack to [everything](everything.md).\n",
  "content/graphs/flows/dinic.md": "# Dinic in $O(V^2E)$\n\nBlocking flows.\n",
  "content/strings/hashing.md": "# Hashing\n\nPolynomials.\n",
};
