import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { MINUTES } from "../support/knowledge.mjs";
import { Reader, serveSite } from "../support/site.mjs";

const LOTS = Array.from({ length: 200 }, (_, n) => `The supplier must deliver <b>lot</b> ${n} to the quay.`);

const site = await serveSite();
const browser = await launchChromium();
after(async () => {
  await browser.close();
  site.close();
});
const reader = await Reader.visit(await browser.newContext({ viewport: { width: 1400, height: 900 } }), site.url);
const { page } = reader;
await reader.dropFiles({ "minutes.md": MINUTES, "lots.txt": LOTS.join("\n\n") });
await reader.careful();
await page.getByRole("tab", { name: "Knowledge" }).click();

const view = page.locator(".knowledge");
const list = (name) => view.getByRole("group", { name: "Lists" }).getByRole("button", { name });
const sentences = () => view.locator(".prose").allTextContents();

test("a click on an item opens its sentence in the source", async () => {
  await list("Actions 4").click();
  await view.getByRole("button", { name: "Chloe will draft the lease by Friday." }).click();
  await reader.source.getByText("Chloe will draft the lease").waitFor();
  assert.match(await view.getByRole("listitem").first().textContent(), /Who Chloe.*When by Friday.*minutes\.md/);
});

test("the table holds the list that is open, and the skill has its prescribed name", async () => {
  const table = await reader.download("The open list, unfiltered (CSV)");
  assert.match(table.name, /actions\.csv$/);
  assert.equal(table.content.trim().split("\r\n").length, 5);
  assert.equal((await reader.download("Skill draft (SKILL.md)")).name, "SKILL.md");
});

test("a long list comes in parts, to its end, as text", async () => {
  await list("Obligations 203").click();
  assert.ok((await sentences()).length < 100);
  await reader.button(/^Show more/).click();
  assert.deepEqual((await sentences()).slice(0, 200), LOTS);
});

test("a search and a choice of document narrow every list", async () => {
  await view.getByRole("combobox", { name: "Document" }).selectOption("minutes.md");
  await list("Obligations 3").waitFor();
  await view.getByRole("searchbox").fill("wind CAPTAIN");
  assert.deepEqual(await view.locator("mark").allTextContents(), ["wind", "captain"]);
  assert.ok(await list("Actions").isHidden());
  await view.getByRole("searchbox").fill("(");
  await view.getByText("Nothing here matches.").waitFor();
  await view.getByRole("searchbox").fill("");
});

test("it fits a side panel and passes axe, light and dark", async () => {
  await list("Everything").click();
  for (const [colorScheme, width] of [
    ["light", 1400],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await reader.axeFindings(), []);
    assert.ok(await view.evaluate(({ parentElement: panel }) => panel.scrollWidth <= panel.clientWidth));
  }
  assert.deepEqual(reader.errors, []);
});
