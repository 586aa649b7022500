import assert from "node:assert/strict";
import { test } from "node:test";

import { WIKI, filler } from "./notes.js";
import { PHONE, TestSite, openPage } from "./support.js";

const site = new TestSite({
  ...WIKI,
  "content/long.md": `# Long\n\n## First\n\n${filler(40)}## Second\n\n${filler(40)}## Third\n\nShort.\n\n## Last\n\nShort.\n`,
}).build();
const served = await site.serve();

/** @param {import("playwright-core").Page} page */
const sidebar = (page) => page.getByRole("navigation", { name: "Site" });

for (const [where, url] of [["served", served], ["from disk", site.diskUrl]]) {
  test(`the sidebar opens at the current note and builds other folders on request, ${where}`, async (t) => {
    const page = await openPage(t, `${url}graphs/other.html`);
    assert.equal(await sidebar(page).locator('[aria-current="page"]').innerText(), "Other");
    assert.equal(await sidebar(page).getByText("Hashing").count(), 0);
    await sidebar(page).getByRole("button", { name: "strings" }).click();
    await sidebar(page).getByRole("link", { name: "Hashing" }).click();
    await page.waitForURL(`${url}strings/hashing.html`);
  });
}

test("a folder that the reader opened stays open on the next page, with its math typeset", async (t) => {
  const page = await openPage(t, `${served}long.html`);
  await sidebar(page).getByRole("button", { name: "graphs" }).click();
  await sidebar(page).getByRole("button", { name: "flows" }).click();
  await page.goto(`${served}strings/hashing.html`);
  assert.match(await sidebar(page).locator(".katex").evaluate((math) => getComputedStyle(math).fontFamily), /KaTeX_Main/);
});

test("a folder of 3,000 notes shows those around the current one, and the rest on request", async (t) => {
  const page = await openPage(t, `${served}long.html`);
  const notes = Array.from({ length: 3000 }, (_, index) => [`Note ${index}`, index === 2000 ? "long.html" : `${index}.html`]);
  const body = `globalThis.algonotesNav = ${JSON.stringify({ math: false, items: [["Folder", null, notes]] })}`;
  await page.route("**/nav.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
  await page.reload();
  assert.equal(await page.locator(".tree a").count(), 200);
  const { y } = await page.locator(".tree [aria-current]").boundingBox();
  assert.ok(y > 0 && y < page.viewportSize().height, `the current note is at ${y}`);
  await page.getByRole("button", { name: "Show 1900 earlier" }).click();
  await page.getByRole("button", { name: "Show 900 more" }).click();
  assert.deepEqual(await page.locator(".tree a").allTextContents(), notes.map(([label]) => label));
});

test("without JavaScript, a phone reaches every note through the contents page", async (t) => {
  const page = await openPage(t, `${served}long.html`, { javaScriptEnabled: false, viewport: PHONE });
  await page.getByRole("button", { name: "Menu" }).click();
  await sidebar(page).getByRole("link", { name: "Contents" }).click();
  await page.getByRole("main").getByRole("link", { name: "Hashing" }).click();
  await page.waitForURL(`${served}strings/hashing.html`);
});

test("the table of contents follows the reader", async (t) => {
  const page = await openPage(t, `${served}long.html`);
  const reaches = (name) => page.locator(".toc [aria-current]", { hasText: name }).waitFor();
  await page.locator("#second").evaluate((heading) => heading.scrollIntoView());
  await reaches("Second");
  await page.evaluate(() => scrollBy(0, -300));
  await reaches("First");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await reaches("Last");
  await page.locator(".toc").getByText("Third").click();
  await reaches("Third");
});

test("on a phone the table of contents opens from the header, and closes on a choice", async (t) => {
  const page = await openPage(t, `${served}long.html`, { viewport: PHONE });
  assert.ok(await page.locator(".toc").isHidden());
  await page.getByRole("button", { name: "On this page" }).click();
  await page.locator(".toc").getByText("Second").click();
  assert.ok(await page.locator(".toc").isHidden());
  const [header, heading] = await Promise.all([".site-header", "#second"].map((part) => page.locator(part).boundingBox()));
  assert.ok(heading.y >= header.height && heading.y < 2 * header.height, `the heading is at ${heading.y}`);
});

test("breadcrumbs, neighbours, backlinks and tags lead to their pages", async (t) => {
  const page = await openPage(t, served);
  const titles = { ".breadcrumbs li:last-child a": /graphs/i, ".backlinks a": /Other/, '.tags a:text("C++")': /C\+\+/ };
  for (const [link, title] of Object.entries(titles)) {
    await page.goto(`${served}graphs/everything.html`);
    await page.locator(link).click();
    await page.getByRole("heading", { level: 1, name: title }).waitFor();
  }
  await page.goto(`${served}graphs/everything.html`);
  await page.locator('[rel="next"]').click();
  await page.waitForURL((url) => !url.href.includes("everything"));
  await page.locator('[rel="prev"]').click();
  await page.waitForURL(`${served}graphs/everything.html`);
  assert.equal(await page.locator(".source a").getAttribute("href"), "https://example.com/problem/1");
  assert.match(await page.getByRole("link", { name: "Edit this page" }).getAttribute("href"), /^https:\/\/example.com\/edit\/.*everything.md$/);
});

test("with directory URLs, every kind of link leads to a page from disk", async (t) => {
  const { diskUrl } = new TestSite({
    ...WIKI,
    "algonotes.toml": 'urls = "directory"',
    "content/moved.md": "---\naliases: [old/place]\n---\n# Moved\n\n[To the boxes](graphs/everything.md#boxes)",
  }).build("--no-verify");
  const page = await openPage(t, `${diskUrl}old/place/index.html`);
  const steps = [
    ["article a", "graphs/everything/index.html#boxes"],
    [".breadcrumbs li:last-child a", "graphs/index.html"],
    ['.tree a:text("Other")', "graphs/other/index.html"],
    [".site-title", "index.html"],
  ];
  await page.waitForURL(`${diskUrl}moved/index.html`);
  for (const [link, address] of steps) {
    await page.locator(link).click();
    await page.waitForURL(diskUrl + address);
  }
  await page.keyboard.press("/");
  await page.keyboard.type("polynomials");
  await page.keyboard.press("Enter");
  await page.locator("article mark").waitFor();
  assert.equal(page.url(), `${diskUrl}strings/hashing/index.html`);
});

test("the 404 page works at any depth", async (t) => {
  const page = await openPage(t, `${served}no/such/page.html`, { allowErrors: /status of 404/ });
  await sidebar(page).getByRole("link", { name: "Long" }).click();
  await page.waitForURL(`${served}long.html`);
});
