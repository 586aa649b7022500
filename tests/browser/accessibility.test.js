import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { WIKI } from "./notes.js";
import { PHONE, REPOSITORY, TestSite, assertAccessible, openPage } from "./support.js";

const wiki = new TestSite(WIKI).build();
const examples = new TestSite();
fs.cpSync(`${REPOSITORY}/content`, examples.path("content"), { recursive: true });
examples.build("--no-verify");

/** @param {TestSite} site */
const pagesOf = (site) => fs.readdirSync(site.path("output"), { recursive: true }).filter((name) => name.endsWith(".html"));

/** Scrollers become focusable in the frame after the fonts arrive. @param {import("playwright-core").Page} page */
const settled = (page) => page.evaluate(() => document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))));

for (const colorScheme of ["light", "dark"]) {
  test(`every kind of page passes axe, ${colorScheme}`, async (t) => {
    const url = await wiki.serve();
    const page = await openPage(t, url, { colorScheme });
    assert.ok(pagesOf(wiki).length >= 12, String(pagesOf(wiki)));
    for (const name of pagesOf(wiki)) {
      await page.goto(url + name);
      await settled(page);
      await assertAccessible(page);
    }
  });

  test(`the example notes pass axe with their pictures and plot, ${colorScheme}`, async (t) => {
    const url = await examples.serve();
    const page = await openPage(t, url, { colorScheme });
    for (const name of ["chessboard-and-queens", "shortest-paths", "counting-inversions"]) {
      await page.goto(`${url}${name}.html`);
      await settled(page);
      await assertAccessible(page);
    }
  });

  test(`a phone passes axe with each drawer open, ${colorScheme}`, async (t) => {
    const page = await openPage(t, `${await wiki.serve()}graphs/everything.html`, { colorScheme, viewport: PHONE });
    await page.getByRole("tab", { name: "Wrong" }).click();
    await settled(page);
    await assertAccessible(page);
    for (const name of ["Menu", "On this page"]) {
      await page.getByRole("button", { name }).click();
      await assertAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}

test("the first key press offers to skip to the note", async (t) => {
  const page = await openPage(t, `${await wiki.serve()}graphs/other.html`);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").innerText(), "Skip to content");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("main :focus").count(), 1);
});
