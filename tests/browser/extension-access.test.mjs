import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { inRoot } from "../../scripts/shell.mjs";
import { BrowserWithGlosa, highlightsMatch, painted, until } from "../support/extension.mjs";
import { htmlOf, LAMPS, pageOf, servePages } from "../support/pages.mjs";

const site = await servePages();
const browser = await BrowserWithGlosa.launch();
after(() => browser.close().then(site.close));
afterEach(() => browser.closeTabs());

async function assertAccessible(panel, state) {
  for (const colorScheme of ["dark", "light"]) {
    await panel.page.emulateMedia({ colorScheme });
    assert.deepEqual(await panel.axeFindings(), [], `${state}, ${colorScheme}`);
  }
  const overflow = ({ scrollWidth, scrollHeight }) => [scrollWidth - innerWidth, scrollHeight - innerHeight];
  assert.deepEqual(await panel.page.locator("html").evaluate(overflow), [0, 0], state);
}

test("axe reports nothing in any state of the panel, light or dark", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  // Or contrast would be measured halfway through a fade.
  await panel.page.emulateMedia({ reducedMotion: "reduce" });
  await panel.page.locator(".sentence > .prose").first().click();
  await panel.openEveryView((view) => assertAccessible(panel, view));

  await panel.button("Source").click();
  await page.evaluate(() => {
    for (const paragraph of [...document.querySelectorAll("p")].slice(0, 6)) paragraph.remove();
  });
  await panel.button("Read again").waitFor();
  await assertAccessible(panel, "the source of a changed page");

  await page.goto(site.add("<title>Nothing</title>"));
  await panel.button("Summarize this page").waitFor();
  await assertAccessible(panel, "the invitation");
  await panel.button("Summarize this page").click();
  await panel.page.getByRole("status").getByText("found no text").waitFor();
  await assertAccessible(panel, "a refusal");
});

test("the panel works from the keyboard, and tells a screen reader what changed", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  const { keyboard } = panel.page;
  await page.reload();
  await panel.button("Summarize this page").waitFor();
  await panel.tabTo(panel.button("Summarize this page"));
  await keyboard.press("Enter");
  await panel.careful();
  assert.equal(await panel.page.evaluate(() => document.activeElement.textContent), "Summary");

  await panel.tabTo(panel.page.getByRole("slider", { name: "Length" }));
  await panel.change(() => keyboard.press("ArrowRight"));
  await panel.tabTo(panel.page.locator(".sentence > .prose").first());
  await keyboard.press("End");
  await keyboard.press("Enter");
  await until(async () => (await painted(page, "glosa-chosen"))[0] === (await panel.summary()).at(-1));
  assert.ok(await page.evaluate(() => scrollY > 0));
});

test("an Arabic page is summarized from right to left, and highlighted", async () => {
  const article = htmlOf(readFileSync(inRoot("tests/fixtures/arabic-report.md"), "utf8"));
  const { page, panel } = await browser.summarize(site.add(pageOf(`<div dir=rtl>${article}</div>`, { lang: "ar" })));
  const directions = await panel.page
    .locator(".desk h1, .sentence")
    .evaluateAll((elements) => elements.map((element) => getComputedStyle(element).direction));
  assert.deepEqual(new Set(directions), new Set(["rtl"]));
  await highlightsMatch(page, panel);
  await assertAccessible(panel, "Arabic");
});
