// One page's summary is never shown for another.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { BrowserWithGlosa, highlightsMatch, painted, until } from "../support/extension.mjs";
import { makePdf, stack } from "../support/make-files.mjs";
import { FERRY, htmlOf, LAMPS, pageOf, sendPdf, servePages } from "../support/pages.mjs";
import { report } from "../support/texts.mjs";

const [site, elsewhere] = [await servePages(), await servePages()];
const browser = await BrowserWithGlosa.launch();
after(() => browser.close().then(site.close).then(elsewhere.close));
afterEach(() => browser.closeTabs());

const shown = (panel) => panel.page.locator(".sentence > .prose:visible").allTextContents();
const titled = (panel, name) => panel.page.getByRole("heading", { level: 1, name }).waitFor();

async function assertBlank(panel) {
  await titled(panel, "Not summarized yet");
  assert.deepEqual(await shown(panel), []);
}

/** Gives a function that returns all the text that has entered the panel since now. */
async function record(panel) {
  const texts = await panel.page.evaluateHandle(() => {
    const texts = [];
    new MutationObserver(() => texts.push(document.body.textContent)).observe(document, {
      subtree: true,
      childList: true,
    });
    return texts;
  });
  return async () => (await texts.jsonValue()).join("\n");
}

const replaceArticle = (page, html) =>
  page.locator("article").evaluate((article, html) => (article.innerHTML = html), html);
const DEPARTURES = {
  "a link within the site": (page) => page.goto(site.add(pageOf(LAMPS))),
  "a link to another site": (page) => page.goto(elsewhere.add(pageOf(LAMPS))),
  "a reload": (page) => page.reload(),
  "an app's new path": (page) => page.evaluate(() => history.pushState(null, "", "next")),
  "an app's new query": (page) => page.evaluate(() => history.replaceState(null, "", "?story=2")),
  "an app's route in the fragment": (page) => page.evaluate(() => location.assign("#/story/2")),
  "an app's route pushed into the fragment": (page) => page.evaluate(() => history.pushState(null, "", "#inbox/2")),
  "new content at the same address": (page) => replaceArticle(page, LAMPS),
  "content that is hidden for other content": (page) => page.locator("article").evaluate((it) => (it.hidden = true)),
};
for (const [departure, leave] of Object.entries(DEPARTURES)) {
  test(`the summary and its highlights go with ${departure}`, async () => {
    const { page, panel } = await browser.summarize(site.add(pageOf(FERRY)));
    await highlightsMatch(page, panel);
    await leave(page);
    await assertBlank(panel);
    await until(async () => (await painted(page)).length === 0);
  });
}

test("the panel offers to read the next page only where the click still gives access", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  await page.goto(site.add(pageOf(FERRY)));
  await panel.button("Summarize this page").click();
  await titled(panel, "The ferry returns");
  await highlightsMatch(page, panel);

  await page.goto(elsewhere.add(pageOf(LAMPS)));
  await panel.page.getByText("Click Glosa’s icon").waitFor();
  await page.goBack({ waitUntil: "commit" });
  await until(async () => (await page.locator("h1").textContent()).includes("ferry"));
  assert.deepEqual(await painted(page), []);
  await assertBlank(panel);
});

test("a jump within the page keeps the summary, and a partial change is told", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS, { around: "<a id=notes></a>" })));
  const summary = await shown(panel);
  await page.evaluate(() => location.assign("#notes"));
  await page.evaluate(() => {
    for (const paragraph of [...document.querySelectorAll("p")].slice(0, 6)) paragraph.remove();
  });
  await panel.page.getByText("The page has changed").waitFor();
  assert.deepEqual(await shown(panel), summary);

  await panel.button("Read again").click();
  await panel.page.getByText("The page has changed").waitFor({ state: "detached" });
  await panel.careful();
  await highlightsMatch(page, panel);
});

test("each tab has its own summary, as the reader left it", async () => {
  const { page: lamps, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  await panel.slide("ArrowRight");
  const summary = await shown(panel);

  const ferry = await browser.visit(site.add(pageOf(FERRY)));
  await assertBlank(panel);
  await browser.click(ferry);
  await titled(panel, "The ferry returns");
  await lamps.bringToFront();
  await titled(panel, "A Year of Darker Streets");
  assert.deepEqual(await shown(panel), summary);

  await ferry.goto(site.add(pageOf(LAMPS)));
  await ferry.bringToFront();
  await assertBlank(panel);
});

test("the panel frees the summary of a tab that is closed", async () => {
  const { panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  const remaining = await panel.track(".desk, .tabs");
  await browser.closeTabs();
  await browser.summarize(site.add(pageOf(FERRY)));
  assert.equal(await remaining(), 0);
});

test("a summary that is finished after its tab was left stays with that tab", async () => {
  const { page: ferry, panel } = await browser.summarize(site.add(pageOf(FERRY)));
  const summary = await shown(panel);
  const { page, release } = await openSlowPdf();
  await ferry.bringToFront();
  await titled(panel, "The ferry returns");
  release();
  await panel.sentence("lighthouse").first().waitFor({ state: "attached" });
  assert.deepEqual(await shown(panel), summary);
  await page.bringToFront();
  await panel.sentence("lighthouse").first().waitFor();
});

/** Clicks over a PDF, and holds back the copy that Glosa asks for. */
async function openSlowPdf() {
  const pdf = makePdf([stack(["The lighthouse was painted red in the spring."], 72, 100)]);
  const responses = [];
  const page = await browser.visit(site.add((response) => responses.push(response) === 1 && sendPdf(response, pdf)));
  await browser.click(page);
  const held = await until(() => responses[1]);
  return { page, release: () => sendPdf(held, pdf) };
}

test("a page that is left while it is being read never shows", async () => {
  const { page, release } = await openSlowPdf();
  const panel = await browser.panel();
  const everything = await record(panel);
  await page.goto(site.add(pageOf(FERRY)));
  release();
  await assertBlank(panel);
  await browser.click(page);
  await panel.careful();
  assert.match(await everything(), /ferry/);
  assert.doesNotMatch(await everything(), /lighthouse/);
});

test("a page that is left during its careful pass never comes back", async () => {
  const page = await browser.visit(site.add(pageOf(htmlOf(report(1500)))));
  await browser.click(page);
  const panel = await browser.panel();
  await panel.page.locator("[data-pass]").waitFor();
  await page.goto(site.add(pageOf(FERRY)));
  await assertBlank(panel);
  const everything = await record(panel);
  await browser.click(page);
  await panel.careful();
  assert.doesNotMatch(await everything(), /crowns/);
});

test("a selection is dropped if its tab moves on before the panel gets it", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  const left = await browser.background.evaluateHandle(() =>
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
  );
  await page.goto(site.add(pageOf(FERRY)));
  await assertBlank(panel);
  const everything = await record(panel);
  await left.evaluate(([tab]) => chrome.contextMenus.onClicked.dispatch({ selectionText: "The lamps were dim." }, tab));
  await until(async () => (await everything()).includes("Reading"));
  await assertBlank(panel);
  assert.doesNotMatch(await everything(), /lamps/);
});

test("each window's panel shows its own tab, and lets go of one that moves away", async () => {
  const { page: lamps, panel: first } = await browser.summarize(site.add(pageOf(LAMPS)));
  const summary = await shown(first);
  const [{ id: lampsTab }] = await browser.background.evaluate(() => chrome.tabs.query({ active: true }));
  const url = site.add(pageOf(FERRY));
  const { id: windowId } = await browser.background.evaluate((url) => chrome.windows.create({ url }), url);
  await browser.click(await until(() => browser.context.pages().find((page) => page.url() === url)));
  const second = await browser.panel(1);
  await titled(second, "The ferry returns");
  assert.deepEqual(await shown(first), summary);

  await browser.background.evaluate(
    ([id, windowId]) => chrome.tabs.move(id, { windowId, index: 0 }),
    [lampsTab, windowId],
  );
  await assertBlank(first);
  await lamps.bringToFront();
  await assertBlank(second);
  await until(async () => (await painted(lamps)).length === 0);
  await Promise.all([second.page.waitForEvent("close"), second.page.evaluate(() => void setTimeout(close))]);
});
