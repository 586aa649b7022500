// The theme's half of an update in place. The preview's half is in the tests of `watch`.
import assert from "node:assert/strict";
import { test } from "node:test";

import { languageTabs } from "./notes.js";
import { TestSite, openPage } from "./support.js";

const steps = '=== "Step 1"\n\n    One.\n\n=== "Step 2"\n\n    Two.\n\n';
const box = (title, marker = "???") => `${marker} note "${title}"\n\n    Inside ${title}.\n\n`;
const site = new TestSite({
  "content/old.md": `# Note\n\n${steps}${box("Proof")}${box("Hint")}`,
  "content/new.md": `# Note\n\n${languageTabs("added")}${box("Added")}${steps}${box("Proof")}${box("Hint", "???+")}`,
  "content/folder/inner.md": "# Inner\n",
}).build();

test("an update keeps the chosen tabs, open boxes and open folders, and enhances what is new", async (t) => {
  const page = await openPage(t, `${await site.serve()}old.html`);
  await page.getByRole("tab", { name: "Step 2" }).click();
  await page.getByText("Proof", { exact: true }).click();
  await page.getByRole("button", { name: "folder" }).click();

  await page.evaluate((html) => {
    document.dispatchEvent(new Event("algonotes:before-update"));
    document.body.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
    document.dispatchEvent(new Event("algonotes:update"));
  }, site.read("output/new.html"));

  assert.deepEqual(await page.getByRole("tab", { selected: true }).allTextContents(), ["C++", "Step 2"]);
  assert.deepEqual(await page.locator("details[open] > summary").allTextContents(), ["Proof", "Hint"]);
  assert.ok(await page.locator(".tree").getByRole("link", { name: "Inner" }).isVisible());
  await page.getByRole("tab", { name: "Java" }).click();
  assert.ok(await page.getByRole("tabpanel", { name: "Java" }).getByRole("button", { name: "Copy code" }).isVisible());
});
