import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";

import { MARKUP, fence, filler } from "./notes.js";
import { TestSite, assertAccessible, openPage } from "./support.js";

const FILLER = filler(60);
const BAD_NOTE = `---\nprivate: ${MARKUP}\n---\n`;

const square = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`;

async function serve(site, port = "0") {
  const child = site.start("watch", "--port", port);
  child.stderr.resume();
  const [line] = await once(child.stdout, "data");
  return { child, url: String(line).trim() };
}

/** Starts `watch` on `files`, and opens note.html. */
async function preview(t, files, options = {}) {
  const site = new TestSite(files);
  const { child, url } = await serve(site);
  const page = await openPage(t, `${url}note.html`, options);
  await page.evaluate(() => (window.sameDocument = true));
  return { site, child, url, page, overlay: page.locator("#algonotes-overlay") };
}

const wasKept = (page) => page.evaluate(() => window.sameDocument === true);

test("a save updates the page in place, and keeps the scroll position, the tab and open boxes", async (t) => {
  const note = (word) =>
    [`# ${word}`, FILLER, "```python tab\na\n```", "```cpp tab\nsecond_tab\n```", `??? note "Box"\n\n    ${word} inside`, FILLER].join("\n\n");
  const { site, page } = await preview(t, { "content/note.md": note("Old") });
  await page.locator(".tab-label", { hasText: "C++" }).click();
  await page.locator("article summary").click();
  const top = await page.evaluate(() => scrollY);
  site.write("content/note.md", note("New"));
  await page.getByText("New inside").waitFor();
  assert.ok(await page.getByText("second_tab").isVisible());
  assert.match(await page.title(), /^New/);
  assert.ok(top > 500);
  assert.equal(await page.evaluate(() => scrollY), top);
  assert.ok(await wasKept(page));
});

test("pictures above the reader do not move the text on a save", async (t) => {
  const note = (word) => `![Tall](a.svg)\n\n${filler(200)}${word} words\n\n${FILLER}`;
  const { site, page } = await preview(t, { "content/note.md": note("Old"), "content/a.svg": square(600) });
  await page.waitForFunction(() => document.querySelector("article img").naturalWidth);
  await page.getByText("Old words").scrollIntoViewIfNeeded();
  const before = await page.getByText("Old words").boundingBox();
  site.write("content/note.md", note("New"));
  assert.deepEqual(await page.getByText("New words").boundingBox(), before);
});

test("the page follows an editor's swap of files, an include, the settings and a new folder", async (t) => {
  const { site, url, page } = await preview(t, { "content/note.md": "Old", "part.txt": "First part" });
  site.write("content/note.md___jb_tmp___", '--8<-- "part.txt"');
  fs.renameSync(site.path("content/note.md"), site.path("content/note.md~"));
  fs.renameSync(site.path("content/note.md___jb_tmp___"), site.path("content/note.md"));
  await page.getByText("First part").waitFor();
  site.write("part.txt", "Second part");
  await page.getByText("Second part").waitFor();
  site.write("algonotes.toml", 'title = "Renamed"');
  await page.locator(".site-title", { hasText: "Renamed" }).waitFor();
  site.write("content/private/diary.md", "# Diary");
  await page.locator('.tree a[href^="private/"]').waitFor();
  await page.goto(`${url}private/diary.html`);
  await page.getByText("This note is private").waitFor();
});

test("a first formula brings its stylesheet, and a new note joins the navigation and the search", async (t) => {
  const { site, page } = await preview(t, { "content/note.md": "Plain" });
  site.write("content/note.md", "Now $x^2$");
  assert.match(await page.locator(".katex").evaluate((math) => getComputedStyle(math).fontFamily), /KaTeX/);
  await page.keyboard.press("/");
  await page.keyboard.type("narwhal");
  await page.getByText("No notes found").waitFor();
  site.write("content/other.md", "# Newcomer\n\nNarwhal");
  await page.locator(".sidebar").getByText("Newcomer").waitFor();
  await page.getByRole("dialog").getByText("Newcomer").waitFor();
  assert.ok(await wasKept(page));
});

test("a changed picture or stylesheet refreshes in place, and a changed script reloads the page", async (t) => {
  const { site, page } = await preview(t, { "content/note.md": "![Square](a.svg)", "content/a.svg": square(10) });
  const showsSquare = () => page.waitForFunction(() => document.querySelector("article img")?.naturalWidth === 20);
  site.write("content/a.svg", square(20));
  await showsSquare();
  site.write("themes/default/assets/blocks.css", "article { word-spacing: 7px }");
  await page.waitForFunction(() => getComputedStyle(document.querySelector("article")).wordSpacing === "7px");
  await showsSquare();
  assert.ok(await wasKept(page));
  site.write("themes/default/assets/search.js", "window.themeScriptRan = true;");
  await page.waitForFunction(() => window.themeScriptRan);
});

const solved = (text, program) => `---\ntime_limit: 60s\n---\n${text}\n\n${fence("output", "2")}${fence("python solution", program)}`;

test("text shows at once, verdicts follow, and a newer save cancels a stale run", async (t) => {
  const { site, page, overlay } = await preview(t, { "content/note.md": "Empty" });
  site.write("content/note.md", solved("Fresh", "import time; time.sleep(600)"));
  await overlay.getByText("Verifying").waitFor();
  await page.locator("article").getByText("Fresh").waitFor();
  assert.equal(await page.locator("[data-status=verified]").count(), 0);
  site.write("content/note.md", solved("Fresh", "print(2)"));
  await page.locator("[data-status=verified]").first().waitFor();
  await overlay.waitFor({ state: "hidden" });
});

test("a wrong answer shows over the page with the program's output as text", async (t) => {
  const { page, overlay } = await preview(t, { "content/note.md": solved("Wrong", `print("${MARKUP}".upper())`) });
  await overlay.getByText(MARKUP.toUpperCase()).filter({ hasText: /<IMG SRC/ }).waitFor();
  assert.equal(await page.locator("img, [data-status=verified]").count(), 0);
});

test("a bad template names its line over the last good page", async (t) => {
  const { site, page, overlay } = await preview(t, { "content/note.md": "Still here" });
  site.write("themes/default/templates/parts/footer.html", "<footer>\n{{ nonsense }}</footer>");
  await overlay.getByText("footer.html:2").first().waitFor();
  assert.ok(await page.getByText("Still here").isVisible());
  site.write("themes/default/templates/parts/footer.html", "<footer>Mended</footer>");
  await page.getByRole("contentinfo").getByText("Mended").waitFor();
  await overlay.waitFor({ state: "hidden" });
});

for (const colorScheme of ["light", "dark"]) {
  test(`an error shows over the page as text until it is mended, in the ${colorScheme} scheme`, async (t) => {
    const { site, page, overlay } = await preview(t, { "content/note.md": "# Fine" }, { colorScheme });
    site.write("content/bad.md", BAD_NOTE);
    const message = await overlay.locator("pre").innerText();
    assert.match(message, /content\/bad\.md:2/);
    assert.ok(message.includes(`private: ${MARKUP}`));
    assert.equal(await page.locator("img").count(), 0);
    await assertAccessible(page);

    site.write("content/bad.md", "[A link](nowhere.md)");
    await overlay.getByText("1 warning").waitFor();
    assert.equal(await overlay.locator("pre").isVisible(), false);
    await overlay.getByRole("button", { name: "Show" }).click();
    await overlay.getByText("nowhere.md").waitFor();
    await assertAccessible(page);

    site.write("content/bad.md", "Mended");
    await overlay.waitFor({ state: "hidden" });
  });
}

test("a dismissed overlay stays away until the messages change", async (t) => {
  const { site, page, overlay } = await preview(t, { "content/note.md": "Old", "content/bad.md": BAD_NOTE });
  await overlay.getByRole("button", { name: "Dismiss" }).click();
  site.write("content/note.md", "Newer words");
  await page.locator("article").getByText("Newer words").waitFor();
  assert.equal(await overlay.isVisible(), false);
  site.write("content/worse.md", BAD_NOTE);
  await overlay.getByText("worse.md").waitFor();
  await page.keyboard.press("Escape");
  await overlay.waitFor({ state: "hidden" });
});

test("a page comes once bad settings are mended, goes with its note, and comes back", async (t) => {
  const files = { "content/note.md": "Here", "algonotes.toml": "titel = 'A'" };
  const { site, page, overlay } = await preview(t, files, { allowErrors: /404/ });
  await overlay.getByText("algonotes.toml:1").waitFor();
  site.write("algonotes.toml", "");
  await page.locator("article").getByText("Here").waitFor();
  fs.rmSync(site.path("content/note.md"));
  await page.getByRole("heading", { name: "Page not found" }).waitFor();
  site.write("content/note.md", "Back");
  await page.locator("article").getByText("Back").waitFor();
  await page.locator(".tree [aria-current]").waitFor();
});

test("the page catches up after watch is started again", async (t) => {
  const { site, child, url, page } = await preview(t, { "content/note.md": "Old" }, { allowErrors: /WebSocket|ERR_CONNECTION/ });
  child.kill();
  await once(child, "close");
  site.write("content/note.md", "Written meanwhile");
  await serve(site, new URL(url).port);
  await page.locator("article").getByText("Written meanwhile").waitFor();
});
