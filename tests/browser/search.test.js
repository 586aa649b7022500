import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { MARKUP, filler } from "./notes.js";
import { PHONE, TestSite, assertAccessible, openPage } from "./support.js";

const FILLER = filler(60);

const site = new TestSite({
  "content/index.md": "# Home\n\nWelcome.\n\n<input aria-label='Scratch'>",
  "content/a-body.md": `# Mentions\n\n${"A treap, and another treap. ".repeat(30)}`,
  "content/b-tag.md": "---\ntags: [treap]\n---\n# Tagged\n\nNothing more.",
  "content/c-heading.md": "# Balanced trees\n\n## Treap\n\nPriorities.",
  "content/d-title.md": "# Treap\n\nRotations.",
  "content/graphs/shortest paths.md": `# Dijkstra's algorithm\n\nIt answers one query.\n\n${FILLER}## Proof\n\n${FILLER}Each relaxation keeps the invariant.\n\n${FILLER}`,
  "content/code.md": [
    `# Bisection\n\n${FILLER}## Programs`,
    "```python tab\nprint(findFirstIndex(a))\n```",
    "```cpp tab\nauto it = std::lower_bound(a, b, x);\n```",
    '??? note "Why"\n\n    The predicate is monotone.',
  ].join("\n\n"),
  "content/prefix.md": `# Knuth-Morris-Pratt\n\nIt finds a pattern in a text without ever going back in that text.\n\n${FILLER}## Who Knuth is\n\nDonald.`,
  "content/e-half.md": "# Sqrt forest\n\nOne segment.",
  "content/f-whole.md": "# Ranges\n\n## Segment forest",
  "content/bounds.md": "# Bounds\n\nA lower limit is a bound.",
  "content/languages.md": "# Languages\n\n我们用线段树维护区间。\n\nこれはダイクストラ法です。\n\n세그먼트 트리를 쓴다.\n\nErdős, ΓΡΆΦΟΣ, Дерево.",
  "content/markup.md": `---\ntitle: "\`${MARKUP}\`"\n---\n## \`${MARKUP}\` hostile\n\n\`${MARKUP}\` constructor`,
  ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`content/many/${n}.md`, `# Problem ${n}\n\nPlenty.`])),
}).build("--no-verify");
const url = await site.serve();

/** Opens the dialog on `address`. */
async function openSearch(t, address = `${url}index.html`, options = {}) {
  const page = await openPage(t, address, options);
  await page.keyboard.press("/");
  return page;
}

/** The titles of the hits, in order. */
async function search(page, query) {
  await page.getByRole("searchbox").fill("");
  await page.locator(".search [role=status]:empty").waitFor({ state: "attached" });
  await page.getByRole("searchbox").fill(query);
  await page.locator(".search [role=status]:not(:empty)").waitFor();
  return page.locator(".search a strong").allTextContents();
}

const focused = (page) => page.evaluate(() => document.activeElement?.closest("a, button, input")?.outerHTML ?? "");

test("search opens with / or its button, and Escape gives the focus back", async (t) => {
  const page = await openSearch(t);
  assert.equal(await page.getByRole("searchbox").inputValue(), "");
  await page.keyboard.type("a/b");
  assert.equal(await page.getByRole("searchbox").inputValue(), "a/b");
  await page.keyboard.press("Escape");
  await page.locator(".search-open").click();
  await page.getByRole("dialog", { name: "Search" }).waitFor();
  await page.keyboard.press("Escape");
  assert.match(await focused(page), /search-open/);
});

test("nothing of the index loads before the dialog opens", async (t) => {
  const page = await openPage(t, `${url}index.html`);
  const names = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  assert.deepEqual(names.filter((name) => /assets\/search|engine/.test(name)), []);
});

test("a title ranks above a heading, a heading above a tag, and a tag above the text", async (t) => {
  const page = await openSearch(t);
  assert.deepEqual(await search(page, "treap"), ["Treap", "Balanced trees", "Tagged", "Mentions"]);
});

test("a heading with every word ranks above a title with one of them", async (t) => {
  assert.deepEqual(await search(await openSearch(t), "segment forest"), ["Ranges", "Sqrt forest"]);
});

test("a title is found by its initials", async (t) => {
  const page = await openSearch(t);
  assert.deepEqual(await search(page, "KMP"), ["Knuth-Morris-Pratt"]);
  assert.deepEqual(await page.locator(".search strong mark").allTextContents(), ["Knuth", "Morris", "Pratt"]);
});

test("a hit on a title shows the note's opening, and a click leads to its top", async (t) => {
  const page = await openSearch(t);
  await search(page, "knuth");
  await page.locator(".search a p", { hasText: "It finds a pattern" }).click();
  await page.locator("h1 mark").waitFor();
  assert.equal(page.url(), `${url}prefix.html`);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("the start of a word, another ending and a typo all find it", async (t) => {
  const page = await openSearch(t);
  for (const query of ["dijk", "queries", "relaxations", "dijkstar", "idjkstra", "fijkstra", "ijkstra", "invarient prof", "relxat"]) {
    assert.deepEqual(await search(page, query), ["Dijkstra's algorithm"], query);
  }
  assert.match(await page.locator(".search [role=status]").textContent(), /similar spelling/);
  assert.deepEqual(await search(page, "dijkstra monotone"), []);
  assert.equal(await page.locator(".search [role=status]").textContent(), "No notes found");
});

test("identifiers are found whole and by their parts", async (t) => {
  const page = await openSearch(t);
  for (const query of ["lower_bound", "std::lower_b", "lowerBound", "findFirstIndex", "first index"]) {
    assert.deepEqual(await search(page, query), ["Bisection"], query);
  }
});

test("the browser splits and folds every script as the index does", async (t) => {
  const page = await openSearch(t);
  const queries = ["线段树", "树", "区间。", "ダイクストラ", "ﾀﾞｲｸｽﾄﾗ", "트리", "erdos", "ERDŐS", "γραφος", "дерево", "erdős线段"];
  for (const query of queries) assert.deepEqual(await search(page, query), ["Languages"], query);
  assert.deepEqual(await search(page, "线段树区间"), ["Languages"], "words that stand apart in the note");
  assert.deepEqual(await search(page, "线性"), []);
  await search(page, "线段树");
  await page.locator(".search a p").waitFor();
  assert.equal((await page.locator(".search a p mark").allTextContents()).join(""), "线段树");
});

for (const [place, base] of [["a server", url], ["disk", site.diskUrl]]) {
  test(`from ${place}, a hit shows an excerpt and leads to the marked words in its section`, async (t) => {
    const page = await openSearch(t, `${base}many/3.html`);
    await search(page, "invariant relaxation");
    assert.equal(await page.locator(".search a p").textContent(), "Each relaxation keeps the invariant.");
    assert.deepEqual(await page.locator(".search a mark").allTextContents(), ["relaxation", "invariant"]);
    await page.keyboard.press("Enter");
    await page.waitForURL(`${base}graphs/shortest%20paths.html#proof`);
    const { y } = await page.locator("article mark", { hasText: "invariant" }).boundingBox();
    assert.ok(y > 0 && y < page.viewportSize().height, `the mark is at ${y}`);
  });
}

test("a hit in a hidden tab or a folded box opens it", async (t) => {
  for (const query of ["lower_bound", "monotone"]) {
    const page = await openSearch(t, `${url}code.html`);
    assert.equal(await page.locator("article").getByText(query).isVisible(), false);
    await page.keyboard.type(query);
    await page.keyboard.press("Enter");
    await page.locator("article mark", { hasText: query }).waitFor();
  }
});

test("the arrows walk through every hit, and typing goes back to the field", async (t) => {
  const page = await openSearch(t);
  assert.equal((await search(page, "plenty")).length, 8);
  await page.getByRole("button", { name: "More results" }).click();
  assert.match(await focused(page), /Problem 8/);
  for (let step = 0; step < 15; step++) await page.keyboard.press("ArrowDown");
  assert.match(await focused(page), /Problem 19/);
  await page.keyboard.press("ArrowUp");
  assert.match(await focused(page), /Problem 18/);
  await page.keyboard.press("x");
  assert.equal(await page.getByRole("searchbox").inputValue(), "plentyx");
});

test("titles, headings and excerpts stay text", async (t) => {
  const page = await openSearch(t);
  assert.deepEqual(await search(page, "hostile constructor"), [MARKUP]);
  assert.equal(await page.locator(".search a p").textContent(), `${MARKUP} constructor`);
  assert.equal(await page.locator("img").count(), 0);
});

test("a first search of a thousand notes loads a small part of the index, under 300 KB gzipped", async (t) => {
  // A few words are common and most are rare, as in a language.
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const word = () => (Math.floor(20000 ** random()) * 2654435761).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]).split("").reverse().join("").slice(0, 6);
  const words = (count) => Array.from({ length: count }, word).join(" ");
  const note = (_, n) => [`content/${n}.md`, `# ${words(4)}\n\nSliding window.\n\n${words(200)}\n\n${words(200)}`];
  const large = new TestSite(Object.fromEntries(Array.from({ length: 1000 }, note))).build();
  const page = await openPage(t, `${await large.serve()}0.html`);
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.keyboard.press("/");
  assert.equal((await search(page, "sliding windwo")).length, 8);
  await page.locator(".search a p").nth(7).waitFor();
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  assert.ok(bytes < 300_000 && bodies.length < 20, `${bytes} bytes in ${bodies.length} files`);
});

test("an open page searches the new index after the site is built again", async (t) => {
  const changing = new TestSite({ "content/b.md": "# Older\n\nWalrus." }).build();
  const page = await openSearch(t, `${await changing.serve()}b.html`, { allowErrors: /404/ });
  await page.waitForFunction(() => performance.getEntriesByType("resource").filter((e) => e.name.includes("/search/")).length > 1);
  changing.write("content/a.md", "# Newer\n\nNarwhal.");
  changing.build();
  assert.deepEqual(await search(page, "walrus"), ["Older"]);
  assert.deepEqual(await search(page, "narwhal"), ["Newer"]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the dialog is accessible, and fits a phone, in the ${colorScheme} scheme`, async (t) => {
    const page = await openSearch(t, undefined, { colorScheme, viewport: PHONE });
    await assertAccessible(page);
    for (const query of ["plenty", "treap"]) {
      await search(page, query);
      await page.locator(".search a p").first().waitFor();
      await assertAccessible(page);
    }
    assert.ok(await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
  });
}
