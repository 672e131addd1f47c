// Usage: node benches/site.mjs CORPUS_DIR
// A first visit to dist/site, and then how smooth the page stays while a reader works on a novel.
import { join } from "node:path";
import { launchChromium } from "../tests/support/browser.mjs";
import { Reader, serveSite } from "../tests/support/site.mjs";
import { corpusFolder, median } from "./support/corpus.mjs";

const book = join(corpusFolder("node benches/site.mjs CORPUS_DIR"), "files/books/emma.txt");
const site = await serveSite();
const browser = await launchChromium();
const report = (what, value) => console.log(`${what.padEnd(52)}${value}`);

const gzippedMegabytes = (requests) => `${(site.gzippedBytes(requests) / 1e6).toFixed(2)} MB`;

/** Runs `start`, and resolves to the milliseconds until each summary is ready. */
async function timeSummaries(reader, start) {
  const marks = await reader.page.evaluateHandle(() => {
    const marks = { start: performance.now() };
    const workspace = document.querySelector(".workspace");
    new MutationObserver(() => {
      if (workspace.dataset.pass) marks.first ??= performance.now();
      if (workspace.dataset.pass === "final" || workspace.querySelector("[data-state=offer]"))
        marks.final ??= performance.now();
    }).observe(workspace, { attributes: true, subtree: true, attributeFilter: ["data-pass", "data-state"] });
    return marks;
  });
  await start();
  await reader.careful();
  const { start: began, first, final } = await marks.jsonValue();
  return { first: Math.round(first - began), final: Math.round(final - began) };
}

/** From a move of the slider until the new summary is in the page, at each of its positions. */
async function sliderDelays({ page }) {
  const delays = await page.evaluate(async () => {
    const slider = document.querySelector(".length input");
    const delays = [];
    for (let step = 0; step <= Number(slider.max); step++) {
      const began = performance.now();
      await new Promise((drawn) => {
        new MutationObserver(drawn).observe(document.querySelector(".figures"), { childList: true });
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
      });
      delays.push(performance.now() - began);
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    }
    return delays;
  });
  return `${median(delays).toFixed(0)} ms median, ${Math.max(...delays).toFixed(0)} ms at most`;
}

/** The processor time of the page's longest task during `act`. Time lost to other programs is not counted. */
async function longestTask(page, act) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "devtools.timeline"] });
  await act();
  await page.evaluate(() => new Promise((settled) => setTimeout(settled, 500)));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread));
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && main.has(thread(event)));
  return `${(tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000).toFixed(0)} ms`;
}

try {
  const reader = await Reader.visit(await browser.newContext(), site.url);
  const { page } = reader;
  // The encoder is first asked for when the quick summary is on the page.
  let before;
  site.intercept = ({ url }) => {
    if (/encoder|model\.onnx/.test(url)) before ??= site.requests.slice(0, -1);
  };
  const sample = await timeSummaries(reader, () => reader.button("Try a sample").click());
  await page.getByText("Works offline").waitFor({ state: "attached" });
  report("Fetched before the first summary, gzipped", gzippedMegabytes(before));
  report("Fetched in all, gzipped", gzippedMegabytes(site.requests));
  report("Sample, first visit: quick summary, careful summary", `${sample.first} ms, ${sample.final} ms`);
  report("Sample: slider", await sliderDelays(reader));

  await reader.startAgain();
  // Plain selectors from here on: Playwright's own search of a book's text would be the longest task.
  const click = (selector) => page.evaluate((found) => document.querySelector(found).click(), selector);
  const shown = (selector) => page.waitForFunction((found) => Boolean(document.querySelector(found)), selector);
  const steps = {
    async opening() {
      await page.setInputFiles("#files", book);
      await shown(".workspace[data-pass=final], .status[data-state=offer]");
      await page.evaluate(() => document.querySelector(".status[data-state=offer] button")?.click());
      await shown(".workspace[data-pass=final]");
    },
    async "jumping to passages"() {
      for (const row of [":last-child", "", ":nth-child(n+9)"]) await click(`.sentence${row} > .prose`);
    },
    async "scrolling the source"() {
      await page.mouse.move(1000, 400);
      for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, 900);
    },
    "moving the slider": async () => report("Book: slider", await sliderDelays(reader)),
    async "the structure view"() {
      await page.evaluate(() =>
        [...document.querySelectorAll("[role=tab]")].find((tab) => tab.textContent === "Structure").click(),
      );
      await shown(".ring");
      await click(".bar summary");
      for (let x = 60; x < 320; x += 10) await page.mouse.move(x, 170);
    },
    closing: () => click("#close"),
  };
  for (const [name, step] of Object.entries(steps))
    report(`Book: longest task, ${name}`, await longestTask(page, step));
} finally {
  await browser.close();
  site.close();
}
