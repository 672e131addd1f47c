import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { inRoot } from "../../scripts/shell.mjs";
import { launchChromium } from "../support/browser.mjs";
import { isInView, Reader, serveSite } from "../support/site.mjs";
import { report } from "../support/texts.mjs";

const site = await serveSite();
const browser = await launchChromium();
const reader = await Reader.visit(await browser.newContext(), site.url);
const { page, source } = reader;
after(() => browser.close().then(site.close));

const [DESKTOP, PHONE] = [
  { width: 1280, height: 720 },
  { width: 320, height: 640 },
];
const focused = () => page.locator(":focus");

async function assertAccessible(state) {
  for (const [colorScheme, viewport] of [
    ["dark", PHONE],
    ["light", DESKTOP],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    assert.deepEqual(await reader.axeFindings(), [], `${state}, ${colorScheme}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width, state);
  }
}

test("axe reports nothing, light on a desktop and dark on a phone", async () => {
  await reader.button("Summarize").click();
  await page.locator(".status[data-state=problem]").waitFor();
  await assertAccessible("the start page");

  await reader.openSample();
  await page.locator(".sentence > .prose").nth(1).click();
  await reader.change(() => reader.button("Leave out section").first().click());
  await page.locator(".sentence > .prose").first().click();
  await assertAccessible("the summary");

  await page.getByRole("tab", { name: "Structure" }).click();
  await page.locator(".bar summary").first().click();
  await assertAccessible("the structure");
});

test("nor in a long source on a phone, whose parts overlap until they are laid out", async () => {
  await reader.openText(report(150).replaceAll("\n\n", "\n\n| Item | Cost |\n| - | - |\n| Oak piles | 90 |\n\n"));
  await reader.slide("End");
  await assertAccessible("a long source");
});

test("everything can be done from the keyboard", async () => {
  const { keyboard } = page;
  await reader.startAgain();
  await reader.tabTo(reader.button("Try a sample"));
  await keyboard.press("Enter");
  await reader.careful();
  assert.equal(await focused().textContent(), "Summary");

  await reader.tabTo(reader.button("Download"));
  await keyboard.press("Enter");
  await reader.tabTo(reader.button("JSON"));
  await keyboard.press("Escape");
  assert.equal(await focused().getAttribute("aria-expanded"), "false");

  const [first, second] = await reader.summary();
  await reader.tabTo(reader.sentence(first));
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  assert.equal(await source.locator(".chosen").textContent(), second);
  await reader.tabTo(page.locator(".sentence-actions").getByText("Drop"));
  await reader.change(() => keyboard.press("Enter"));
  const summary = await reader.summary();
  assert.ok(!summary.includes(second));
  assert.ok(summary.includes(await focused().textContent()), "focus stays among the sentences");

  await reader.tabTo(source);
  await keyboard.press("ArrowRight");
  await keyboard.press("ArrowLeft");
  assert.match(await page.locator(".workspace > [aria-live]").textContent(), /Dropped$/);
  await reader.change(() => keyboard.press("Enter"));
  assert.ok((await reader.summary()).includes(second));

  await page.getByRole("tab", { name: "Summary" }).press("End");
  while ((await focused().textContent()) !== "Structure") await keyboard.press("ArrowLeft");
  await reader.tabTo(page.getByRole("slider", { name: /Sentence graph/ }));
  await keyboard.press("End");
  await keyboard.press("Enter");
  assert.equal(await source.locator(".chosen").textContent(), await focused().getAttribute("aria-valuetext"));
});

test("on a phone the source opens below the summary", async (t) => {
  t.after(() => page.setViewportSize(DESKTOP));
  await page.setViewportSize(PHONE);
  await reader.openSample();
  assert.equal(await source.isVisible(), false);
  await reader.button("Download").click();
  const menu = await page.locator(".summary .menu-items").boundingBox();
  assert.ok(menu.x >= 0 && menu.x + menu.width <= PHONE.width);
  await page.keyboard.press("Escape");
  const last = (await reader.summary()).at(-1);
  await reader.sentence(last).click();
  assert.equal(await isInView(source.getByText(last)), true);
  assert.equal(await isInView(reader.sentence(last)), true);
  await reader.button("Source").click();
  assert.equal(await source.isVisible(), false);
});

test("Arabic runs from right to left, and so do the arrow keys in it", async () => {
  await reader.openText(readFileSync(inRoot("tests/fixtures/arabic-report.md"), "utf8"));
  const directions = await page
    .locator(".sentence, .sentences h2, .source-text p")
    .evaluateAll((elements) => elements.map((element) => getComputedStyle(element).direction));
  assert.deepEqual(new Set(directions), new Set(["rtl"]));
  assert.equal(await page.locator(".sentence > .prose").first().getAttribute("lang"), "ar");
  await source.locator("[data-id='3']").click();
  await source.press("ArrowLeft");
  assert.equal(await source.locator(".chosen").getAttribute("data-id"), "4");
});
