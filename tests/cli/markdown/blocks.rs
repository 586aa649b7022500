//! Tabs, boxes, fences, tables and lists.

use super::{assert_reads, assert_warns, shapes};
use crate::support::TestSite;

const TABS: [&str; 9] = [
    "```cpp tab\na\n```\n\n```py tab\nb\n```",
    "=== \"C++\"\n    ```cpp\n    a\n    ```\n=== \"Python\"\n\n    ```py\n    b\n    ```",
    "<!-- tabs:start -->\n#### **C++**\n```cpp\na\n```\n#### **Python**\n```py\nb\n```\n<!-- tabs:end -->",
    "<!-- tabs:start -->\n<!-- tab:C++ -->\n```cpp\na\n```\n<!-- tab:Python -->\n```py\nb\n```\n<!-- tabs:end -->",
    "::: code-group\n```cpp [C++]\na\n```\n\n```py\nb\n```\n:::",
    "::: tabs\n== C++\n```cpp\na\n```\n== Python\n```py\nb\n```\n:::",
    "::: code-tabs#lang\n\n@tab C++\n\n```cpp\na\n```\n\n@tab Python\n\n```py\nb\n```\n\n:::",
    "/// tab | C++\n```cpp\na\n```\n///\n\n/// tab | Python\n```py\nb\n```\n///",
    "<Tabs groupId=\"x\">\n  <TabItem value=\"c\" label=\"C++\">\n    ```cpp\n    a\n    ```\n  </TabItem>\n  \
     <TabItem value=\"Python\">\n\n```py\nb\n```\n\n  </TabItem>\n</Tabs>",
];
const TABS_SHAPE: &str = "tabs(tab(C++)panel(pre:cpp(a⏎))tab(Python)panel(pre:python(b⏎)))";

/// A container's head, the margin of its body and its tail, and then its shape around `_`.
pub const CONTAINERS: [(&str, &str, &str, &str); 14] = [
    ("!!! tip \"T\"\n", "    ", "", "box:tip(title(T)_)"),
    ("???+ tip \"T\"\n\n", "\t", "", "box:tip+(title(T)_)"),
    ("> [!tip]- T\n", "> ", "", "box:tip-(title(T)_)"),
    ("::: tip T\n", "", ":::\n", "box:tip(title(T)_)"),
    ("/// tip | T\n\n", "", "///\n", "box:tip(title(T)_)"),
    ("", "> ", "", "blockquote(_)"),
    ("- T\n\n", "  ", "", "ul(li(p(T)_))"),
    ("-   T\n\n", "    ", "", "ul(li(p(T)_))"),
    ("1. T\n\n", "    ", "", "ol(li(p(T)_))"),
    ("=== \"T\"\n", "    ", "", "tabs(tab(T)panel(_))"),
    ("<!-- tabs:start -->\n### T\n", "", "<!-- tabs:end -->\n", "tabs(tab(T)panel(_))"),
    ("<Tabs>\n<TabItem value=\"T\">\n\n", "", "\n</TabItem>\n</Tabs>\n", "tabs(tab(T)panel(_))"),
    ("<details>\n<summary>T</summary>\n\n", "", "\n</details>\n", "details(summary(T)_)"),
    ("<div markdown=\"1\">\n", "", "</div>\n", "div(_)"),
];

pub fn wrap((head, margin, tail, _): (&str, &str, &str, &str), body: &str) -> String {
    let body: String = body.lines().map(|line| format!("{margin}{line}\n")).collect();
    format!("{head}{body}{tail}")
}

#[test]
fn every_spelling_of_tabs_gives_the_same_group_in_every_container() {
    let mut cases: Vec<_> = TABS.iter().map(|tabs| (tabs.to_string(), TABS_SHAPE.to_owned())).collect();
    for container in CONTAINERS {
        cases.extend(TABS.map(|tabs| (wrap(container, tabs), container.3.replace('_', TABS_SHAPE))));
    }
    assert_reads(&cases.iter().map(|(text, shape)| (&**text, &**shape)).collect::<Vec<_>>());
}

#[test]
fn every_container_nests_in_every_other() {
    let body = "Let\n$$\na\n=\n\n- b\n$$\n\n| $|x|$ |\n|---|\n\n```c\nif (a)\n\n    b;\n```\n";
    let shape = "p(Let M(a = - b))table(tr(th(m(|x|))))pre:c(if (a)⏎⏎    b;⏎)";
    let mut cases = Vec::new();
    for outer in CONTAINERS {
        for inner in CONTAINERS {
            let text = wrap(outer, &wrap(inner, body)) + "\nAfter.\n";
            cases.push((text, outer.3.replace('_', &inner.3.replace('_', shape)) + "p(After.)"));
        }
    }
    assert_reads(&cases.iter().map(|(text, shape)| (&**text, &**shape)).collect::<Vec<_>>());
}

#[test]
fn markers_stay_literal_in_code() {
    let texts = TABS.map(|tabs| format!("````text\n{tabs}\n!!! note\n$$\n%%\n````"));
    for (tabs, shape) in TABS.iter().zip(shapes(&TestSite::new(&[]), texts)) {
        assert_eq!(shape, format!("pre({}⏎!!! note⏎$$⏎%%⏎)", tabs.replace('\n', "⏎")));
    }
}

#[test]
fn tab_groups_start_and_end_where_their_authors_mean() {
    assert_reads(&[
        ("=== \"A\"\n    a\n===! \"B\"\n    b", "tabs(tab(A)panel(p(a)))tabs(tab(B)panel(p(b)))"),
        (
            "```c tab\na\n```\nOr\n```c tab\nb\n```",
            "tabs(tab(C)panel(pre:c(a⏎)))p(Or)tabs(tab(C)panel(pre:c(b⏎)))",
        ),
        ("=== “A”\n    ##1. B", "tabs(tab(A)panel(h2(1. B)))"),
        (
            "```mdx-code-block\n<Tabs>\n<TabItem value=\"A\">\n```\n```c\na\n```\n```mdx-code-block\n</TabItem>\n</Tabs>\n```",
            "tabs(tab(A)panel(pre:c(a⏎)))",
        ),
        ("=== \"$n^2$ `x`\"\n    a", "tabs(tab(m(n^2) code(x))panel(p(a)))"),
        (
            "import Tabs from '@theme/Tabs';\n\n{/* why */}\n\n<Tabs values={[{label: 'C++', value: 'c'}]}>\n\
             <TabItem value=\"c\">a $x$</TabItem>\n</Tabs>",
            "tabs(tab(C++)panel(p(a m(x))))",
        ),
    ]);
    let site = TestSite::new(&[]);
    shapes(&site, ["=== \"A\"\n    a\n===+ \"B\"\n    b"]);
    assert_eq!(site.page("n0.html").texts(".tab-label.selected"), ["B"]);
}

#[test]
fn boxes_have_a_kind_a_title_and_a_fold() {
    assert_reads(&[
        ("!!! note\n    a\nb", "box:note(title(Note)p(a))p(b)"),
        ("!!! note \"\"\n    a", "box:note(p(a))"),
        ("!!! info inline end \"**A** $x$\"\n    a", "box:info(title(strong(A) m(x))p(a))"),
        ("??? 证明\n    略", "box:证明-(title(证明)p(略))"),
        ("???+ warning 注意\n    内容", "box:warning+(title(注意)p(内容))"),
        ("> [!NOTE]\n> a", "box:note(title(Note)p(a))"),
        (":::warning[A `b`]\n\na\n\n:::", "box:warning(title(A code(b))p(a))"),
        (":::: tip\n::: details D {open}\na\n:::\n::::", "box:tip(title(Tip)box:details+(title(D)p(a)))"),
        ("/// details | D\n    type: bug\n    open: true\n\na\n///", "box:bug+(title(D)p(a))"),
        ("!> a\nb\n\n?> c", "box:important(title(Important)p(a b))box:tip(title(Tip)p(c))"),
        ("!!! note\n    a\n\u{a0}\n    b", "box:note(title(Note)p(a)p(b))"),
        ("Wow!!! note this\n\n/// Returns the sum", "p(Wow!!! note this)p(/// Returns the sum)"),
    ]);
}

#[test]
fn fences_take_every_name_of_a_language() {
    assert_reads(&[
        ("```{.cpp file=x}\na\n```", "pre:cpp(a⏎)"),
        ("``` C++\na\n```\u{a0}", "pre:cpp(a⏎)"),
        ("~~~Python3\na\n~~~", "pre:python(a⏎)"),
        ("```cs\na\n```", "pre:csharp(a⏎)"),
        ("```js{1} [a.js]\na\n```", "title(a.js)pre:javascript(a⏎)"),
        ("- a\n\n        ```c\n        b\n        ```", "ul(li(p(a)pre:c(b⏎)))"),
        ("Text\n    ```c\n    a\n    ```", "p(Text)pre:c(a⏎)"),
    ]);
}

#[test]
fn tables_lists_headings_and_footnotes() {
    assert_reads(&[
        ("a | b\n--|--\n$|x|$ | `c|d` e\\|f", "table(tr(th(a)th(b))tr(td(m(|x|))td(code(c|d) e|f)))"),
        ("|a|b|\n|-|-|\n|$5|6$|\n|$\\|x\\|$|", "table(tr(th(a)th(b))tr(td($5)td(6$))tr(td(m(\\|x\\|))td()))"),
        ("|a|\n|-|\n{: .wide }", "table(tr(th(a)))"),
        ("- [x] a\n- [ ] b", "ul(li(input() a)li(input() b))"),
        ("Term\n:   a\n\nNext\n: b", "dl(dt(Term)dd(a)dt(Next)dd(b))"),
        ("##标题\n\n#tag\n\n##S#", "h2(标题)p(#tag)p(##S#)"),
        ("[TOC]\n\na", "p(a)"),
        (
            "a[^n]\n\n[^n]: b\n\n    c",
            "p(asup(a[href=#fn-1](1)))section(ol(li(p(b)p(c a[href=#fnref-1](↩\u{fe0e})))))",
        ),
    ]);
}

#[test]
fn headings_get_their_authors_ids_and_those_of_other_tools() {
    let site = TestSite::new(&[]);
    let text = "## A {#one .big}\n## B {: #two }\n## C :id=three\n## D {/* #four */}\n## E {docsify-ignore}\n\
                ## Case {n=1}\n## Σ - b\n## E";
    assert_eq!(shapes(&site, [text]), ["h2(A)h2(B)h2(C)h2(D)h2(E)h2(Case {n=1})h2(Σ - b)h2(E)"]);
    let ids = site.page("n0.html").attributes("article h2, article h2 span", "id");
    for id in ["one", "two", "three", "four", "e", "σ---b", "σ-b", "e-1", "e_1"] {
        assert!(ids.contains(&id.to_owned()), "{id} in {ids:?}");
    }
}

#[test]
fn a_slip_is_reported_and_its_text_is_kept() {
    assert_warns(&[
        ("a\n\n```c\nb", "unclosed-block", 3, "p(a)pre:c(b⏎)"),
        ("::: tip\na", "unclosed-block", 1, "box:tip(title(Tip)p(a))"),
        ("::: tabs\n== A\na", "unclosed-block", 1, "tabs(tab(A)panel(p(a)))"),
        ("a\n\n:::", "stray-marker", 3, "p(a)p(:::)"),
        ("<!-- samples -->\n\na", "stray-marker", 1, "p(a)"),
        ("##\u{a0}A", "stray-marker", 1, "p(##\u{a0}A)"),
        ("!!! tip\n\u{a0}\u{a0}a", "stray-marker", 2, "box:tip(title(Tip))p(\u{a0}\u{a0}a)"),
        ("|a|\n|-|\n|b|c|", "bad-table", 3, "table(tr(th(a))tr(td(b|c)))"),
        ("=== \"A\"\n\n```c\na\n```", "stray-marker", 1, "tabs(tab(A)panel())pre:c(a⏎)"),
        ("=== A\n\n    a", "stray-marker", 1, "p(=== A)pre(a⏎)"),
        ("<!-- tabs: start -->\n\na", "stray-marker", 1, "p(a)"),
        ("\u{3000}```c\na", "stray-marker", 1, "p(\u{3000}```c a)"),
        ("a <!-- samples -->", "stray-marker", 1, "p(a)"),
        ("```text input\na\n```", "unused-flag", 1, "pre(a⏎)"),
        ("```tab=A c\na\n```", "unused-flag", 1, "tabs(tab(A)panel(pre(a⏎)))"),
        ("a[^1]", "bad-footnote", 1, "p(a[^1])"),
        ("<<< @/a.py", "broken-include", 1, "p(<<< @/a.py)"),
        ("<!--@include: ./a.md-->", "broken-include", 1, ""),
    ]);
}
