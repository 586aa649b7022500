import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, TestSite, assertAccessible, openPage } from "./support.js";

const FILLER = "A paragraph that only takes up room.\n\n".repeat(60);
const HOSTILE = "<img src=x onerror=alert(1)>";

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
  "content/bounds.md": "# Bounds\n\nA lower limit is a bound.",
  "content/languages.md": "# Languages\n\n我们用线段树维护区间。\n\nこれはダイクストラ法です。\n\n세그먼트 트리를 쓴다.\n\nErdős, ΓΡΆΦΟΣ, Дерево.",
  "content/markup.md": `---\ntitle: "\`${HOSTILE}\`"\n---\n## \`${HOSTILE}\` hostile\n\n\`${HOSTILE}\` constructor`,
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
  assert.deepEqual(await search(page, "树线"), []);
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
  assert.deepEqual(await search(page, "hostile constructor"), [HOSTILE]);
  assert.equal(await page.locator(".search a p").textContent(), `${HOSTILE} constructor`);
  assert.equal(await page.locator("img").count(), 0);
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
