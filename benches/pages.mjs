// Reading a live page in Chromium, beside Mozilla's Readability on a copy of it: time, and how far the texts agree.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inRoot } from "../scripts/shell.mjs";
import { launchChromium } from "../tests/support/browser.mjs";
import { corpusFolder, median } from "./support/corpus.mjs";

const folder = join(corpusFolder("node benches/pages.mjs CORPUS_DIR"), "files/web");
const ADDRESS = "http://localhost/";

/** Each is timed on its first call, as in the extension. */
async function measure([reader, peer]) {
  const { readDom } = await import(URL.createObjectURL(new Blob([reader], { type: "text/javascript" })));
  const Readability = new Function(`${peer}; return Readability`)();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 300)));

  // A message that keeps posting itself is held up by each task of the reader.
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let [longest, last] = [0, start];
  const beat = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    port2.postMessage(null);
  };
  port1.onmessage = beat;
  beat();
  const { source } = await readDom(document);
  beat();
  port1.close();
  const end = performance.now();
  const article = new Readability(document.cloneNode(true)).parse();
  const text = source.text ?? source.blocks.map((block) => block.text).join(" ");
  return { ms: end - start, longest, peerMs: performance.now() - end, text, peerText: article?.textContent ?? "" };
}

/** Every run of 12 letters or digits, which needs no word boundaries. */
function shingles(text) {
  const letters = text.replace(/[^\p{L}\p{N}]/gu, "");
  return new Set(Array.from({ length: Math.max(0, letters.length - 11) }, (_, at) => letters.slice(at, at + 12)));
}

const scripts = ["dist/lib/reader-dom.js", "node_modules/@mozilla/readability/Readability.js"];
const sources = scripts.map((path) => readFileSync(inRoot(path), "utf8"));
const browser = await launchChromium();
const rows = {};
for (const name of readdirSync(folder)) {
  const page = await browser.newPage();
  const body = readFileSync(join(folder, name, "source.html"));
  // The saved page's own scripts do not run, and nothing that it links to is fetched.
  const policy = "default-src 'none'; style-src 'unsafe-inline'; script-src blob: 'unsafe-eval'";
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  await page.route(/^https?:/, (route) =>
    route.request().url() === ADDRESS ? route.fulfill({ body, headers }) : route.abort(),
  );
  await page.goto(ADDRESS);
  const { ms, longest, peerMs, text, peerText } = await page.evaluate(measure, sources);
  await page.close();
  const [own, peer] = [shingles(text), shingles(peerText)];
  const shared = [...own].filter((shingle) => peer.has(shingle)).length;
  rows[name] = {
    "Glosa, ms": Math.round(ms),
    "longest task": Math.round(longest),
    "Readability, ms": Math.round(peerMs),
    precision: Number((shared / own.size).toFixed(2)),
    recall: Number((shared / peer.size).toFixed(2)),
  };
}
await browser.close();
const columns = Object.keys(Object.values(rows)[0]);
const medians = columns.map((column) => [column, median(Object.values(rows).map((row) => row[column]))]);
console.table({ ...rows, median: Object.fromEntries(medians) });
