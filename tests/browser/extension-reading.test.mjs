// PDFs, files, and the pages that can be read only in part or not at all.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { inRoot } from "../../scripts/shell.mjs";
import { BrowserWithGlosa, painted, until } from "../support/extension.mjs";
import { makePdf, stack } from "../support/make-files.mjs";
import { FERRY, LAMPS, pageOf, sendPdf, servePages } from "../support/pages.mjs";
import { report } from "../support/texts.mjs";

const [site, elsewhere] = [await servePages(), await servePages()];
const browser = await BrowserWithGlosa.launch();
after(() => browser.close().then(site.close).then(elsewhere.close));
afterEach(() => browser.closeTabs());

const LAST_WORDS = "The lighthouse keeper retired to a cottage in the hills.";
const lines = report(40)
  .replace(/##.*/g, "")
  .split(/(?<=\.)\s+/);
const pdfPages = [lines.slice(0, 20), lines.slice(20), [LAST_WORDS]].map((page) => stack(page, 20, 100, { size: 7 }));
const pdf = makePdf(pdfPages);

async function refusalOf(page) {
  await browser.click(page);
  const panel = await browser.panel();
  await panel.page.getByRole("heading", { name: "This page cannot be read" }).waitFor();
  return panel.page.getByRole("status").textContent();
}

const notes = (panel) => panel.page.locator(".remarks").textContent();

test("a PDF too large for one message is read to its last page", async () => {
  // Bytes after the header that are no part of any object, with the offsets in the index moved past them.
  const padding = `%${"x".repeat(1022)}\n`.repeat(52 * 1024);
  const moved = (offset) => String(Number(offset) + padding.length).padStart(offset.length, "0");
  const text = pdf.toString("latin1").replace(/\d{10}(?= 00000 n)|(?<=startxref\n)\d+/g, moved);
  const large = Buffer.from(text.replace("\n", `\n${padding}`), "latin1");

  const { panel } = await browser.summarize(site.add((response) => sendPdf(response, large), "report.pdf"));
  await panel.ask("Where did the lighthouse keeper retire?");
  await panel.sentence(LAST_WORDS).click();
  assert.match(await panel.page.locator(".sentence", { hasText: LAST_WORDS }).textContent(), /p\. 3/);
  assert.equal(await panel.source.locator(".chosen").textContent(), LAST_WORDS);
});

test("a PDF that is served only once can be opened from a file instead", async () => {
  let served = 0;
  const url = site.add((response) => (served++ ? response.writeHead(403).end() : sendPdf(response, pdf)));
  assert.match(await refusalOf(await browser.visit(url)), /could not be fetched a second time.*drop the file here/);

  const panel = await browser.panel();
  const [chooser] = await Promise.all([panel.page.waitForEvent("filechooser"), panel.button("Open a file").click()]);
  await chooser.setFiles({ name: "report.pdf", mimeType: "application/pdf", buffer: pdf });
  await panel.careful();
  assert.match((await panel.summary())[0], /crowns/);

  await panel.dropFiles({ "ferry.html": pageOf(FERRY) });
  await panel.page.getByRole("heading", { name: "The ferry returns" }).waitFor();
  assert.equal(await panel.sentence("crowns").count(), 0);
});

test("subtitles in a tab are shown in the panel's source, not highlighted in the wrong place", async () => {
  const cues = `WEBVTT\n\n00:01.000 --> 00:04.000\nThe lamp was put out in May.\n\n00:05.000 --> 00:09.000\n${LAST_WORDS}\n`;
  const { page, panel } = await browser.summarize(
    site.add((response) => response.writeHead(200, { "content-type": "text/plain" }).end(cues)),
  );
  await panel.sentence(LAST_WORDS).click();
  assert.equal(await panel.source.locator(".chosen").textContent(), LAST_WORDS);
  assert.deepEqual(await painted(page), []);
});

test("it says why a page cannot be read", async () => {
  assert.match(await refusalOf(await browser.visit("chrome://version/")), /its own pages/);
  await browser.closeTabs();
  assert.match(await refusalOf(await browser.visit("about:blank#new")), /may be blank/);
  await browser.closeTabs();
  assert.match(await refusalOf(await browser.visit(site.add("<img alt=''>"))), /found no text/);
});

test("a page that refuses the script at first, as a busy one may, is still read", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  await page.goto(site.add(pageOf(FERRY)));
  await panel.page.evaluate(() => {
    const { executeScript } = chrome.scripting;
    chrome.scripting.executeScript = async () => {
      chrome.scripting.executeScript = executeScript;
      throw new Error("Cannot access contents of the page.");
    };
  });
  await browser.click(page);
  await panel.page.getByRole("heading", { name: "The ferry returns" }).waitFor();
});

test("an extension store is known by its address, or by what Chrome says of it", async () => {
  const entryPoints = [inRoot("www/extension/panel/refusals.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "refusals" });
  const { whyClosed } = runInNewContext(`${outputFiles[0].text}; refusals`, { chrome: {}, URL });
  assert.match(await whyClosed("https://chromewebstore.google.com/detail/a", ""), /extension store/);
  assert.match(await whyClosed("https://addons.mozilla.org/firefox/", ""), /extension store/);
  assert.match(await whyClosed(undefined, "The extensions gallery cannot be scripted."), /extension store/);
  assert.doesNotMatch(await whyClosed(`${site.url}addons.mozilla.org`, ""), /store/);
});

test("it says nothing of a page that it read well", async () => {
  const { panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  assert.equal(await notes(panel), "");
});

test("it says that another site's frame was not read", async () => {
  const around = `<iframe src="${elsewhere.add(pageOf(LAMPS))}" width=700 height=500></iframe>`;
  const { panel } = await browser.summarize(site.add(pageOf(FERRY, { around })));
  assert.match(await notes(panel), /embedded document/);
});

test("it says that most of a page was left out", async () => {
  const around = `<section id=comments>${LAMPS}${LAMPS}</section>`;
  const { panel } = await browser.summarize(site.add(pageOf(FERRY + FERRY, { around })));
  assert.match(await notes(panel), /a small part of this page/);
  assert.match(await panel.page.locator(".desk-head").textContent(), /Main text, \d% of the page/);
});

test("it says that a page was still loading", async () => {
  const url = site.add((response) => response.writeHead(200, { "content-type": "text/html" }).write(pageOf(LAMPS)));
  const page = await browser.context.newPage();
  await page.goto(url, { waitUntil: "commit" });
  await browser.click(page);
  const panel = await browser.panel();
  await panel.careful();
  assert.match(await notes(panel), /still loading/);
});

test("a local PDF is read with access to files, and the panel names the setting without it", async () => {
  const file = join(browser.profile, "report.pdf");
  writeFileSync(file, pdf);
  const { panel } = await browser.summarize(pathToFileURL(file).href);
  assert.match((await panel.summary())[0], /crowns/);
  await browser.closeTabs();

  const settings = await browser.visit(`chrome://extensions/`);
  await settings.locator("#devMode").click();
  await settings.goto(`chrome://extensions/?id=${browser.id}`);
  const restarted = browser.context.waitForEvent("serviceworker");
  await settings.locator("#allow-on-file-urls cr-toggle").click();
  const background = await restarted;
  await until(() => background.evaluate(() => globalThis.chrome?.action?.onClicked.hasListeners()));
  assert.match(await refusalOf(await browser.visit(pathToFileURL(file).href)), /Allow access to file URLs/);
});
