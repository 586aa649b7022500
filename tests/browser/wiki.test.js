import assert from "node:assert/strict";
import { test } from "node:test";

import { DOUBLE, MARKUP, WIKI, fence, filler } from "./notes.js";
import { TestSite, assertAccessible, openPage } from "./support.js";

const site = new TestSite({
  ...WIKI,
  "content/sharp.md": `---\ntags: ["C#"]\ndate: 2025-01-01\n---\n# Sharp\n\n${fence("input", "1")}${fence("output", "2")}${fence("python solution", DOUBLE)}`,
  "content/private/diary.md": "---\ntags: [secrets]\n---\n# Diary\n\nNarwhal, and [other](../graphs/other.md).\n",
}).build();
const served = await site.serve();

/** @param {import("playwright-core").Page} page */
const listed = (page) => page.locator(".entries > li > a").allTextContents();

/** Goes to one of the wiki's own pages by the sidebar. */
async function visit(t, name) {
  const page = await openPage(t, `${served}sharp.html`);
  await page.locator(".wiki-pages").getByRole("link", { name }).click();
  await page.getByRole("heading", { level: 1, name }).waitFor();
  return page;
}

test("a site with no home page gets one, which leads to each folder's page", async (t) => {
  const page = await openPage(t, served);
  assert.deepEqual((await listed(page)).sort(), ["Sharp", "graphs", "strings"]);
  await page.getByRole("main").getByRole("link", { name: "graphs" }).click();
  await page.waitForURL(`${served}graphs/index.html`);
  assert.deepEqual((await listed(page)).sort(), ["Everything", "Other", "flows"]);
});

test("on the home page, a section with no page leads to its place in the contents", async (t) => {
  const { diskUrl } = new TestSite({
    "content/SUMMARY.md": "- Graphs\n  - [A](a.md)\n  - Flows\n    - [B](b.md)\n",
    "content/a.md": "A",
    "content/b.md": "B",
  }).build();
  const page = await openPage(t, `${diskUrl}index.html`);
  await page.getByRole("main").getByRole("link", { name: "Flows" }).click();
  assert.match(await page.locator(":target").innerText(), /^Flows\s+B$/);
});

test("all pages are listed by title, and recent changes by date", async (t) => {
  assert.deepEqual((await listed(await visit(t, "All pages"))).slice(1), ["Everything", "Hashing", "Other", "Sharp"]);
  assert.deepEqual(await listed(await visit(t, "Recent changes")), ["Sharp", "Everything"]);
});

test("C++ and C# are different tags", async (t) => {
  for (const [tag, note] of [["C++", "Everything"], ["C#", "Sharp"]]) {
    const page = await visit(t, "Tags");
    await page.getByRole("main").getByRole("link", { name: tag }).click();
    await page.getByRole("heading", { level: 1, name: tag }).waitFor();
    assert.deepEqual(await listed(page), [note]);
  }
});

test("the verification page counts each note's code and samples", async (t) => {
  const row = (await visit(t, "Verification")).getByRole("row", { name: "Sharp" });
  assert.deepEqual(await row.getByRole("cell").allTextContents(), ["1", "0", "0", "0", "1", "0"]);
});

test("a page names its address, its description and a feed, and the feed and the sitemap are XML", async (t) => {
  const page = await openPage(t, `${served}graphs/everything.html`);
  const address = "https://example.com/notes/graphs/everything.html";
  assert.equal(await page.locator("link[rel=canonical]").getAttribute("href"), address);
  assert.equal(await page.locator("meta[property='og:description']").getAttribute("content"), "One of everything.");
  const textsIn = (url, selector) =>
    page.evaluate(async ([url, selector]) => {
      const xml = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/xml");
      return [...xml.querySelectorAll(selector)].map((element) => element.textContent);
    }, [url, selector]);
  const feed = await page.locator("link[rel=alternate]").getAttribute("href");
  assert.deepEqual(await textsIn(feed, "entry > title, parsererror"), ["Sharp", "Everything"]);
  assert.ok((await textsIn("../sitemap.xml", "loc")).includes(address));
});

test("a private note is in no tree, tag, backlink or search", async (t) => {
  const page = await visit(t, "Tags");
  assert.doesNotMatch(await page.content(), /secrets|private|Diary/);
  await page.goto(`${served}graphs/other.html`);
  assert.deepEqual(await page.locator(".backlinks a").allTextContents(), ["Everything"]);
  await page.keyboard.press("/");
  await page.keyboard.type("narwhal");
  await page.getByText("No notes found").waitFor();
});

test("titles, tags, labels, authors and samples stay text on every page", async (t) => {
  const keys = `title: '\`${MARKUP}\`'\ntags: ['${MARKUP}']\nauthor: '${MARKUP}'\nsource: '${MARKUP}'\ndescription: '${MARKUP}'\ndate: 2024-01-01`;
  const blocks = fence(`cpp tab="${MARKUP}" title="${MARKUP}"`, MARKUP) + fence("input", MARKUP) + fence("output", MARKUP);
  const { diskUrl } = new TestSite({
    "algonotes.toml": `title = '${MARKUP}'`,
    [`content/${MARKUP}/a.md`]: `---\n${keys}\n---\n${blocks}`,
    "content/b.md": "Next.",
  }).build("--no-verify");
  const page = await openPage(t, `${diskUrl}${encodeURIComponent(MARKUP)}/a.html`);
  for (const part of [".site-title", "h1", ".tags a", ".tab-label", ".tabs .code-title", ".breadcrumbs li + li", ".tree [aria-current]"]) {
    assert.equal(await page.locator(part).textContent(), MARKUP, part);
  }
  const links = await page.locator(":is(.wiki-pages, .tags, .breadcrumbs, .neighbours) a").evaluateAll((all) => all.map((link) => link.href));
  for (const address of [page.url(), ...links]) {
    await page.goto(address);
    assert.equal(await page.locator("img").count(), 0, address);
  }
});

test("a note's own styles cannot cover the header", async (t) => {
  const { diskUrl } = new TestSite({ "content/a.md": `<div style="position: absolute; z-index: 99; inset: 0">Cover</div>\n\n${filler(60)}` }).build();
  const page = await openPage(t, `${diskUrl}a.html`);
  assert.ok(await page.evaluate(() => (scrollTo(0, 500), Boolean(document.elementFromPoint(innerWidth / 2, 20).closest(".site-header")))));
});

test("a site from init reads well, and one file of a theme overrides that file alone", async (t) => {
  const started = new TestSite().run("init");
  started.write("themes/default/templates/parts/footer.html", "<footer>{{ site.title | length > 0 }} footer</footer>");
  const page = await openPage(t, await started.build().serve());
  assert.equal(await page.getByRole("contentinfo").innerText(), "true footer");
  await assertAccessible(page);
});
