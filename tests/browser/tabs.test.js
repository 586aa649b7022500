import assert from "node:assert/strict";
import { test } from "node:test";

import { fence, filler, languageTabs } from "./notes.js";
import { TestSite, openPage } from "./support.js";

const steps = '=== "Step 1"\n\n    One.\n\n=== "Step 2"\n\n    Two.\n\n';
const site = new TestSite({
  "content/a.md": `# A\n\n${languageTabs("first")}${filler(30)}${languageTabs("second")}${filler(30)}${languageTabs("last")}`,
  "content/b.md": `# B\n\n${fence("cpp tab", "int b;")}${fence('python tab="Python, closed form"', "b = 1")}`,
  "content/steps.md": `# Steps\n\n${steps}Between.\n\n${steps}`,
  "content/deep.md": `# Deep\n\n[Go](#深处)\n\n${filler(30)}=== "C++"\n\n    Plain.\n\n=== "Python"\n\n    ??? note "Why"\n\n        ## 深处\n\n        Found.\n\n${filler(30)}`,
}).build();
const served = await site.serve();

/** @param {import("playwright-core").Page} page */
const chosen = (page) => page.getByRole("tab", { selected: true }).allTextContents();

for (const [where, url] of [["served", served], ["from disk", site.diskUrl]]) {
  test(`the chosen language holds across groups and pages, ${where}`, async (t) => {
    const page = await openPage(t, `${url}a.html`);
    assert.deepEqual(await chosen(page), ["C++", "C++", "C++"]);
    await page.getByRole("tab", { name: "Python" }).first().click();
    assert.deepEqual(await chosen(page), ["Python", "Python", "Python"]);
    assert.match(await page.locator("pre:visible").nth(1).innerText(), /second_python/);
    await page.goto(`${url}b.html`);
    assert.deepEqual(await chosen(page), ["Python, closed form"]);
  });
}

test("a page without the chosen language shows the one chosen before it", async (t) => {
  const page = await openPage(t, `${served}a.html`);
  await page.getByRole("tab", { name: "Python" }).first().click();
  await page.getByRole("tab", { name: "Java" }).first().click();
  await page.goto(`${served}b.html`);
  assert.deepEqual(await chosen(page), ["Python, closed form"]);
});

test("choosing a tab does not move it, even at the end of the page", async (t) => {
  const page = await openPage(t, `${served}a.html`);
  for (const [group, name] of [[1, "Python"], [1, "Java"], [2, "Python"], [2, "C++"]]) {
    const tab = page.getByRole("tab", { name }).nth(group);
    await tab.evaluate((label) => label.scrollIntoView({ block: "center" }));
    const before = await tab.boundingBox();
    await tab.click();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const after = await tab.boundingBox();
    assert.ok(Math.abs(after.y - before.y) <= 1, `${name} moved from ${before.y} to ${after.y}`);
  }
});

test("tabs work by keyboard", async (t) => {
  const page = await openPage(t, `${served}a.html`);
  await page.getByRole("tab").first().focus();
  for (const [key, label] of [["ArrowRight", "Java"], ["End", "Python"], ["ArrowRight", "C++"], ["ArrowLeft", "Python"], ["Home", "C++"]]) {
    await page.keyboard.press(key);
    assert.equal(await page.locator(":focus").textContent(), label);
    assert.equal((await chosen(page))[0], label);
  }
  await page.keyboard.press("Tab");
  assert.equal(await page.getByRole("tabpanel", { name: "C++" }).first().locator(":focus").count(), 1);
});

test("a numbered step is chosen in its own group only", async (t) => {
  const page = await openPage(t, `${served}steps.html`);
  await page.getByRole("tab", { name: "Step 2" }).first().click();
  assert.deepEqual(await chosen(page), ["Step 2", "Step 1"]);
});

/** @param {import("playwright-core").Page} page */
async function assertEachTabShowsBelowItsLabel(page) {
  const text = await page.locator(".tabs").first().innerText();
  assert.match(text, /C\+\+\s+int first_cpp;\s+Java\s+int first_java;\s+Python\s+first_python/);
  const tops = await Promise.all((await page.locator(".tab-label, .tab-panel").all()).map(async (part) => (await part.boundingBox()).y));
  assert.ok(tops.every((top, index) => index === 0 || top > tops[index - 1]), String(tops));
}

test("without JavaScript all tabs show, labelled", async (t) => {
  await assertEachTabShowsBelowItsLabel(await openPage(t, `${served}a.html`, { javaScriptEnabled: false }));
});

test("in print all tabs show, labelled, and folded boxes are open", async (t) => {
  const page = await openPage(t, `${served}a.html`);
  await page.emulateMedia({ media: "print" });
  await assertEachTabShowsBelowItsLabel(page);
  await page.goto(`${served}deep.html`);
  assert.ok(await page.getByText("Found.").isVisible());
});

test("a link into a hidden tab and a folded box opens both, and keeps the reader's language", async (t) => {
  const page = await openPage(t, `${served}deep.html#深处`);
  const isOnScreen = () => page.getByText("Found.").evaluate((p) => p.checkVisibility() && p.getBoundingClientRect().top < innerHeight);
  assert.ok(await isOnScreen());
  await page.goto(`${served}a.html`);
  assert.equal((await chosen(page))[0], "C++");

  await page.goto(`${served}deep.html`);
  for (let times = 0; times < 2; times++) {
    await page.getByRole("link", { name: "Go", exact: true }).click();
    await page.getByText("Found.").waitFor();
    assert.ok(await isOnScreen());
    await page.getByRole("tab", { name: "C++" }).click();
  }
});

test("the reveal event opens what is around an element", async (t) => {
  const page = await openPage(t, `${served}deep.html`);
  const target = page.getByText("Found.");
  assert.ok(await target.isHidden());
  await target.dispatchEvent("algonotes:reveal");
  assert.ok(await target.isVisible());
});

test("tabs work where the browser refuses storage", async (t) => {
  const page = await openPage(t, `${served}b.html`);
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("refused", "SecurityError"); } });
    }
  });
  await page.goto(`${served}a.html`);
  await page.getByRole("tab", { name: "Java" }).first().click();
  assert.deepEqual(await chosen(page), ["Java", "Java", "Java"]);
});
