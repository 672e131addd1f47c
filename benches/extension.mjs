// Usage: node benches/extension.mjs CORPUS_DIR [RUNS]
// From a click on the toolbar button to the summary of a 1,000-word news article, in a browser with a new profile.
import { serve } from "../scripts/server.mjs";
import { BrowserWithGlosa, CHROME_BUILD } from "../tests/support/extension.mjs";
import { corpusFolder, median, nearest, readCorpus } from "./support/corpus.mjs";

const TARGETS = { first: 1000, final: 2000 };
/** For the browser's own start-up work to end. */
const SETTLE_MS = 3000;

const folder = corpusFolder("node benches/extension.mjs CORPUS_DIR [RUNS]");
const runs = Number(process.argv[3] ?? 5);
const articles = nearest(readCorpus(folder, "cnndm"), 1000, 2 * runs);

function pageOf(text) {
  const paragraphs = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split(/\n+/);
  return `<!doctype html><meta charset=utf-8><title>News</title><article><p>${paragraphs.join("<p>")}</article>`;
}

const server = await serve(CHROME_BUILD, {
  intercept(request, response) {
    response.writeHead(200, { "content-type": "text/html" }).end(pageOf(articles[request.url.slice(1)] ?? ""));
    return true;
  },
});

/** Runs in the panel: notes when each summary is in it, or for the careful one is offered. */
function noteTimes() {
  if (location.protocol !== "chrome-extension:") return;
  globalThis.times = { panel: performance.timeOrigin };
  new MutationObserver(() => {
    if (document.querySelector(".desk:not([hidden]) .sentence")) times.first ??= Date.now();
    if (document.querySelector(".desk:not([hidden]) :is([data-pass=final], [data-state=offer])"))
      times.final ??= Date.now();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-pass", "data-state"] });
}

async function timeClick(browser, page) {
  const clicked = await browser.click(page);
  const { page: panel } = await browser.panel();
  const times = await panel.waitForFunction(() => globalThis.times?.final && times, null, { polling: 200 });
  const { first, final } = await times.jsonValue();
  return { first: first - clicked, final: final - clicked };
}

async function run(index) {
  const browser = await BrowserWithGlosa.launch();
  try {
    await browser.context.addInitScript(noteTimes);
    const page = await browser.visit(server.url + 2 * index);
    // The background sleeps between clicks, so waking it is part of a cold start.
    const session = await browser.context.newCDPSession(page);
    await session.send("ServiceWorker.enable");
    await session.send("ServiceWorker.stopAllWorkers");
    await page.waitForTimeout(SETTLE_MS);
    const cold = await timeClick(browser, page);

    await page.goto(server.url + (2 * index + 1));
    const { page: panel } = await browser.panel();
    await panel.locator(".desk").waitFor({ state: "detached" });
    await panel.evaluate(() => Object.assign(times, { first: undefined, final: undefined }));
    return { cold, warm: await timeClick(browser, page) };
  } finally {
    await browser.close();
  }
}

const results = [];
for (let index = 0; index < runs; index++) results.push(await run(index));
server.close();

for (const [start, label] of Object.entries({ cold: "Cold extension", warm: "Next page, panel open" })) {
  for (const [pass, target] of Object.entries(TARGETS)) {
    const times = results.map((result) => result[start][pass]);
    const range = `${Math.min(...times)} to ${Math.max(...times)}`;
    const goal = start === "cold" ? `, target ${target} ms` : "";
    console.log(`${`${label}, ${pass} summary`.padEnd(40)}${median(times)} ms (${range}${goal})`);
  }
}
