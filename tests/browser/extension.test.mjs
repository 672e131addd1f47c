import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { BrowserWithGlosa, highlightsMatch, painted, until } from "../support/extension.mjs";
import { FERRY, LAMPS, pageOf, servePages } from "../support/pages.mjs";

const [site, elsewhere] = [await servePages(), await servePages()];
const browser = await BrowserWithGlosa.launch();
after(() => browser.close().then(site.close).then(elsewhere.close));
afterEach(() => browser.closeTabs());

/** Whether the chosen sentence's first line is what is seen at its place in the window. */
const chosenIsInSight = (page) =>
  page.evaluate(() => {
    const [range] = CSS.highlights.get("glosa-chosen") ?? [];
    const line = range?.getClientRects()[0];
    return Boolean(line && document.elementFromPoint(line.x + 2, line.y + 2)?.contains(range.startContainer));
  });

test("a quick summary comes first, and is not replaced while the reader works with it", async () => {
  const held = new Promise((resolve) => browser.context.route("**/model.onnx", resolve, { times: 1 }));
  const page = await browser.visit(site.add(pageOf(LAMPS)));
  await browser.click(page);
  const panel = await browser.panel();
  await panel.page.locator("[data-pass=first]").waitFor();
  await highlightsMatch(page, panel);
  await panel.page.locator(".sentence > .prose").first().click();
  const quick = await panel.summary();

  await (await held).continue();
  await panel.button("Show it").waitFor();
  assert.deepEqual(await panel.summary(), quick);
  await panel.careful();
  await highlightsMatch(page, panel);
});

test("one click summarizes the page, and highlights it without changing its DOM", async () => {
  const advert = `<iframe src="${elsewhere.add("Buy lamps")}"></iframe>`;
  const page = await browser.visit(site.add(pageOf(LAMPS, { around: advert })));
  await page.evaluate(() => {
    globalThis.changes = 0;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => changes++).observe(document, everything);
  });
  await browser.click(page);
  const panel = await browser.panel();
  await panel.careful();
  assert.equal(await panel.page.getByRole("heading", { level: 1 }).textContent(), "A Year of Darker Streets");
  await highlightsMatch(page, panel);
  const colour = await page.evaluate(
    () => getComputedStyle(document.querySelector("p"), "::highlight(glosa-kept)").backgroundColor,
  );
  assert.notEqual(colour, "rgba(0, 0, 0, 0)");

  const before = await panel.summary();
  await panel.slide("End");
  assert.ok((await panel.summary()).length > before.length);
  await highlightsMatch(page, panel);
  await panel.slide("Home");
  await panel.ask("Did burglary rise?");
  assert.match((await panel.summary()).join(" "), /burglary/);
  await highlightsMatch(page, panel);

  await panel.page.getByRole("tab", { name: "Structure" }).click();
  await panel.page.locator(".bar summary").first().click();
  const quote = panel.page.locator(".quote:visible").first();
  await quote.click();
  await until(async () => (await painted(page, "glosa-chosen"))[0] === (await quote.textContent()));
  assert.deepEqual(await page.evaluate(() => [changes, document.adoptedStyleSheets.length]), [0, 0]);
  assert.deepEqual(panel.errors, []);
});

const LAYOUTS = {
  "a page": pageOf(LAMPS),
  "a pane that scrolls by itself": pageOf(LAMPS, {
    around: "<style>article { height: 300px; overflow: auto }</style>",
  }),
  "one tall element": `<meta charset=utf-8><pre style="white-space: pre-wrap; width: 30em">${LAMPS.replace(/<.*?>/g, "\n")}</pre>`,
};
for (const [layout, html] of Object.entries(LAYOUTS)) {
  test(`a click on a sentence scrolls to it in ${layout}`, async () => {
    const { page, panel } = await browser.summarize(site.add(html));
    const sentences = panel.page.locator(".sentence > .prose");
    for (const sentence of [sentences.last(), sentences.first()]) {
      await sentence.click();
      await until(async () => (await painted(page, "glosa-chosen"))[0] === (await sentence.textContent()));
      assert.ok(await chosenIsInSight(page));
    }
  });
}

test("a click on a highlight chooses its sentence in the panel", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  await highlightsMatch(page, panel);
  const [x, y] = await page.evaluate(() => {
    const range = [...CSS.highlights.get("glosa-kept")].at(-1);
    range.startContainer.parentElement.scrollIntoView();
    const line = range.getClientRects()[0];
    return [line.x + line.width / 2, line.y + line.height / 2];
  });
  await page.mouse.click(x, y);
  const chosen = panel.page.locator(".sentence > [aria-expanded=true]");
  assert.equal(await chosen.textContent(), (await panel.summary()).at(-1));
});

test("a sentence that the page keeps folded away is shown in the panel's source", async () => {
  const { panel } = await browser.summarize(site.add(pageOf(`<details><summary>News</summary>${FERRY}</details>`)));
  const sentence = panel.page.locator(".sentence > .prose").last();
  await sentence.click();
  assert.equal(await panel.source.locator(".chosen").textContent(), await sentence.textContent());
});

test("the menu summarizes exactly what is selected, even outside the article", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS, { around: `<aside>${FERRY}</aside>` })));
  const selected = await page.evaluate(() => {
    const [first, , last] = [...document.querySelectorAll("aside p")].map((paragraph) => paragraph.firstChild);
    getSelection().setBaseAndExtent(first, first.data.indexOf("Its hull"), last, last.data.indexOf(" Shops"));
    return String(getSelection());
  });
  await browser.chooseMenuItem(selected);
  await panel.page.getByText("Your selection").waitFor();
  await panel.careful();
  await panel.page.getByRole("slider").press("End");
  await until(async () => (await panel.summary()).join(" ") === selected.replace(/\s+/g, " "));
  await highlightsMatch(page, panel);
});

test("a selection that the page does not show, as in a text box, is summarized too", async () => {
  const draft = "The choir meets on Tuesdays in the old chapel. New singers are welcome.";
  const { page, panel } = await browser.summarize(site.add(pageOf(FERRY, { around: `<textarea>${draft}</textarea>` })));
  await page.locator("textarea").selectText();
  await browser.chooseMenuItem(draft);
  await panel.sentence("The choir meets").waitFor();
  await until(async () => (await painted(page)).length === 0);
});

test("an article in a frame of the same site is read and highlighted", async () => {
  const frame = `<iframe src="${site.add(pageOf(LAMPS))}" width=700 height=500></iframe>`;
  const { page, panel } = await browser.summarize(site.add(pageOf("<p>Our annual report follows.", { around: frame })));
  const [, inner] = page.frames();
  await highlightsMatch(inner, panel);
  await panel.page.locator(".sentence > .prose").last().click();
  await until(() => chosenIsInSight(inner));

  await inner.goto(site.add(pageOf(FERRY)));
  await panel.page.getByText("Not summarized yet").waitFor();
});

test("the highlights go when the panel closes, and a click brings both back", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(FERRY)));
  await highlightsMatch(page, panel);
  await Promise.all([panel.page.waitForEvent("close"), panel.page.evaluate(() => void setTimeout(close))]);
  await until(() => page.evaluate(() => CSS.highlights.size === 0));

  await browser.click(page);
  await highlightsMatch(page, await browser.panel());
});

test("the shortcut and the menu item are registered", async () => {
  const [{ name, shortcut }] = await browser.background.evaluate(() => chrome.commands.getAll());
  assert.equal(name, "_execute_action");
  assert.match(shortcut, /S$/);
  await assert.doesNotReject(browser.background.evaluate(() => chrome.contextMenus.update("selection", {})));
});
