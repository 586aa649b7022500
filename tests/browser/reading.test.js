import assert from "node:assert/strict";
import { test } from "node:test";

import { DOUBLE, WIKI, fence } from "./notes.js";
import { PHONE, TestSite, openPage } from "./support.js";

const site = new TestSite(WIKI).build();
const NOTE = "graphs/everything.html";
const served = await site.serve();
const url = served + NOTE;

/** @param {import("playwright-core").Page} page */
const isDark = (page) => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);

test("the colour scheme follows the system until the reader switches it", async (t) => {
  const page = await openPage(t, url, { colorScheme: "dark" });
  assert.ok(await isDark(page));
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok(!(await isDark(page)));
  await page.getByRole("button", { name: "Dark colour scheme", pressed: false }).click();
  assert.ok(await isDark(page));
  await page.goto(`${served}index.html`);
  assert.ok(await isDark(page));
  await page.getByRole("button", { name: "Dark colour scheme", pressed: true }).click();
  assert.ok(!(await isDark(page)));
});

test("the chosen scheme applies before any script file has loaded", async (t) => {
  const page = await openPage(t, url);
  await page.getByRole("button", { name: "Dark colour scheme" }).click();
  await page.route(/\.js\b/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  assert.ok(await isDark(page));
});

test("print is light, and holds the note without the controls", async (t) => {
  const page = await openPage(t, url);
  await page.getByRole("button", { name: "Dark colour scheme" }).click();
  await page.emulateMedia({ media: "print" });
  assert.ok(!(await isDark(page)));
  assert.equal(await page.locator(":is(button, .sidebar, .toc):visible").count(), 0);
  assert.ok(await page.locator("article").isVisible());
});

test("at phone width, wide formulas, tables and code scroll inside the page", async (t) => {
  const page = await openPage(t, url, { viewport: PHONE });
  for (const kind of [".katex-display", ".too-wide", ".table", "pre"]) {
    const scroller = page.locator(`${kind}[tabindex="0"]`).first();
    assert.ok(await scroller.evaluate((element) => ((element.scrollLeft = 50), element.scrollLeft > 0)), kind);
  }
  for (const whole of ["html", "main"]) {
    assert.equal(await page.locator(whole).evaluate((element) => Math.max(0, element.scrollWidth - element.clientWidth)), 0, whole);
  }
});

test("a heading's link leads to it, and never widens a phone's page", async (t) => {
  const headings = Array.from({ length: 12 }, (_, length) => `## ${"i".repeat(40 + length * 2)}\n\n`).join("");
  const page = await openPage(t, `${new TestSite({ "content/a.md": `# A\n\n## First\n\n${headings}` }).build().diskUrl}a.html`);
  await page.locator("#first .anchor").click();
  assert.equal(await page.locator(":target").innerText(), "First");
  await page.setViewportSize(PHONE);
  assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
});

test("pasted HTML wraps its prose, keeps its columns, and stays readable in the dark", async (t) => {
  const table = `+${"-".repeat(60)}+\n|${" cell |".repeat(9)}`;
  const pasted = `<pre>${"A long explanation. ".repeat(9)}</pre>\n\n<pre>${table}</pre>\n\n<p style="color: navy">Navy</p>`;
  const { diskUrl } = new TestSite({ "content/a.md": pasted }).build();
  const page = await openPage(t, `${diskUrl}a.html`, { viewport: PHONE, colorScheme: "dark" });
  assert.deepEqual(await page.locator("pre").evaluateAll((all) => all.map((pre) => pre.scrollWidth > pre.clientWidth)), [false, true]);
  assert.match(await page.getByText("Navy").evaluate((p) => getComputedStyle(p).webkitTextFillColor), /^oklch\(0\.72 /);
});

test("without JavaScript the page still fits a phone, and shows no dead button", async (t) => {
  const page = await openPage(t, url, { viewport: PHONE, javaScriptEnabled: false });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.equal(await page.locator("button:not([popovertarget]):visible").count(), 0);
});

test("a sample shows its input beside its output, and says what ran on it", async (t) => {
  const page = await openPage(t, url);
  const [input, output] = await Promise.all([0, 1].map((index) => page.locator(".sample pre").nth(index).boundingBox()));
  assert.equal(input.y, output.y);
  assert.ok(input.x + input.width <= output.x);
  assert.match(await page.locator(".sample .status").innerText(), /1 program/);
});

test("a long line or a picture keeps the output beside the input, until there is no room", async (t) => {
  const sample = (info, input) => fence(`input ${info}`, input) + fence("output", "1");
  const samples = new TestSite({ "content/a.md": sample("", "10 ".repeat(18)) + sample("view=grid", "........\n".repeat(8).trim()) }).build();
  const page = await openPage(t, `${samples.diskUrl}a.html`);
  const areBeside = () => page.locator(".sample").evaluateAll((all) => all.map(({ children }) => children[0].offsetTop === children[1].offsetTop));
  assert.deepEqual(await areBeside(), [true, true]);
  await page.setViewportSize(PHONE);
  assert.deepEqual(await areBeside(), [false, false]);
});

test("a note says how much of its code was verified, and each tab how it fared", async (t) => {
  const page = await openPage(t, url);
  assert.match(await page.locator(".byline .tally").innerText(), /^1 code block verified, \d not$/);
  assert.match(await page.getByRole("tabpanel").locator(".status.verified").innerText(), /sample/);
  await page.getByRole("tab", { name: "Wrong" }).click();
  assert.match(await page.getByRole("tabpanel").locator(".status.expected-failure").innerText(), /wrong answer/i);
});

test("code that nothing ran says so", async (t) => {
  const page = await openPage(t, url);
  const words = (selector) => page.locator(selector).evaluate((block) => getComputedStyle(block, "::after").content);
  assert.equal(await words(".code:has(.language-cpp)"), '"not verified"');
  assert.equal(await words('.tabs .code[data-status="verified"]'), "none");
});

for (const [where, base] of [["served", served], ["from disk", site.diskUrl]]) {
  test(`copy buttons copy samples, and code without its line numbers, ${where}`, async (t) => {
    const page = await openPage(t, base + NOTE, { permissions: ["clipboard-read", "clipboard-write"] });
    for (const [name, text] of [["Copy input", "21\n"], ["Copy output", "42\n"], ["Copy code", `${DOUBLE}\n`]]) {
      const button = page.getByRole("button", { name }).first();
      await button.click();
      await button.locator("..").getByText("Copied").waitFor();
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
    }
  });

  test(`math is set in KaTeX's own fonts, ${where}`, async (t) => {
    const page = await openPage(t, base + NOTE);
    const loaded = await page.evaluate(async () => [...(await document.fonts.ready)].filter((font) => font.status === "loaded").map((font) => font.family));
    assert.ok(loaded.includes("KaTeX_Math"), String(loaded));
  });
}

test("with no clipboard, the copy button selects the code and nothing else", async (t) => {
  const page = await openPage(t, url);
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.getByRole("button", { name: "Copy code" }).first().click();
  await page.getByText("Selected").waitFor();
  assert.equal((await page.evaluate(() => String(getSelection()))).trimEnd(), DOUBLE);
});

test("a fence shows its title, its line numbers and its marked lines", async (t) => {
  const page = await openPage(t, url);
  const block = page.locator(".code", { hasText: "double.py" });
  const lines = await block.locator(".line").evaluateAll((all) =>
    all.map((line) => [getComputedStyle(line, "::before").content.startsWith("counter"), getComputedStyle(line).backgroundColor !== "rgba(0, 0, 0, 0)"]),
  );
  assert.deepEqual(lines, [[true, false], [true, true]]);
});

test("nothing moves for a reader who asks for reduced motion", async (t) => {
  const page = await openPage(t, url, { reducedMotion: "reduce" });
  const animationsAfterAClick = () => page.locator("summary").evaluate((summary) => (summary.click(), document.getAnimations().filter((each) => each.timeline === document.timeline).length));
  assert.equal(await animationsAfterAClick(), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await animationsAfterAClick(), 1);
});
