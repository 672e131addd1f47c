// Usage: node benches/encoder.mjs [CORPUS_FOLDER] [--rounds N] [--no-vnni]
// Glosa's two builds beside transformers.js in Chromium: the same model file, one thread each, taking turns.
// --no-vnni makes V8 generate code as for an x86 processor without that extension.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { inRoot, root } from "../scripts/shell.mjs";
import { launchChromium, serve } from "../tests/support/browser.mjs";
import { median } from "./support/corpus.mjs";
import { setUpPeer } from "./transformers/setup.mjs";

const SENTENCES = 192;
const BATCH_SIZES = [1, 2, 4, 8, 16, 32];
const { values: flags, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "5" }, "no-vnni": { type: "boolean" } },
  allowPositionals: true,
});
const lines = (file) => readFileSync(file, "utf8").trim().split("\n");

/** Sentences spread evenly over the English texts that open each .jsonl file, or else the tests' own. */
function sampleSentences(folder) {
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  const opening = (file) => {
    const text = lines(join(folder, file))
      .slice(0, 5)
      .map((line) => JSON.parse(line).text.slice(0, 4000))
      .join("\n");
    return Array.from(segmenter.segment(text), ({ segment }) => segment.trim());
  };
  const all = folder
    ? readdirSync(folder)
        .filter((file) => file.endsWith(".jsonl"))
        .sort()
        .flatMap(opening)
    : lines(inRoot("tests/fixtures/encoder/sentences.txt"));
  const english = all.filter((sentence) => /^[ -~]{20,400}$/.test(sentence));
  return Array.from({ length: SENTENCES }, (_, index) => english[Math.floor((index * english.length) / SENTENCES)]);
}

/** Each contender has a server of its own, which notes the files that it asks for. */
async function contender(name, intercept) {
  const fetched = new Set();
  const server = await serve(root, {
    intercept(request, response) {
      const answered = intercept?.(request, response);
      fetched.add(inRoot(request.url));
      return answered;
    },
  });
  return { name, server, fetched, starts: [], times: [] };
}

/** Opens a page with an empty cache, and times the way from nothing to a first vector. */
async function start(browser, entry) {
  const page = await (await browser.newContext()).newPage();
  await page.goto(`${entry.server.url}tests/support/blank.html`);
  const { time, kernel } = await page.evaluate(async (isPeer) => {
    const began = performance.now();
    globalThis.encoder = isPeer
      ? (await import("/benches/transformers/peer.mjs")).loadPeer()
      : await (await import("/dist/lib/index.js")).Glosa.load({ workers: 1 });
    await encoder.embed(["How long does the first vector take?"]);
    return { time: performance.now() - began, kernel: encoder.stats?.kernel };
  }, entry === peer);
  if (entry !== peer && kernel !== entry.name) throw new Error(`The ${entry.name} build runs on ${kernel}.`);
  entry.starts.push(time);
  return page;
}

function timeEmbedding(page, texts, batchSize) {
  return page.evaluate(
    async ([texts, batchSize]) => {
      const began = performance.now();
      globalThis.vectors = await encoder.embed(texts, batchSize);
      return performance.now() - began;
    },
    [texts, batchSize],
  );
}

async function meanCosine(pages) {
  const [a, b] = await Promise.all(pages.map((page) => page.evaluate(() => vectors.flatMap((vector) => [...vector]))));
  return a.reduce((sum, value, index) => sum + value * b[index], 0) / SENTENCES;
}

const sentences = sampleSentences(positionals[0]);
const peer = await contender("transformers.js", setUpPeer());
const builds = [
  await contender("relaxed-simd"),
  await contender("simd128", (request) => {
    request.url = request.url.replace("encoder-relaxed", "encoder");
  }),
];
const contenders = [peer, ...builds];
const browser = await launchChromium(flags["no-vnni"] ? ["--js-flags=--no-enable-avx-vnni"] : []);
try {
  for (let round = 0; round < Number(flags.rounds); round++) {
    for (const entry of contenders) {
      await entry.page?.context().close();
      entry.page = await start(browser, entry);
    }
  }
  for (const { page } of contenders) await timeEmbedding(page, sentences.slice(0, 64));
  const trials = BATCH_SIZES.map((size) => ({ size, time: Infinity }));
  for (const trial of [...trials, ...trials]) {
    trial.time = Math.min(trial.time, await timeEmbedding(peer.page, sentences, trial.size));
  }
  const { size } = trials.toSorted((a, b) => a.time - b.time)[0];
  for (let round = 0; round < Number(flags.rounds); round++) {
    for (const entry of contenders) {
      entry.times.push(await timeEmbedding(entry.page, sentences, entry === peer ? size : undefined));
    }
  }

  const table = {};
  for (const { name, page, times, starts, fetched } of contenders) {
    const files = [...fetched].filter((file) => existsSync(file));
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
    const round = (value, digits) => Number(value.toFixed(digits));
    table[name] = {
      "sentences/s": Math.round((1000 * SENTENCES) / median(times)),
      "speed ratio": round(median(times.map((time, index) => peer.times[index] / time)), 2),
      "cold start, ms": Math.round(median(starts)),
      "start ratio": round(median(starts.map((time, index) => time / peer.starts[index])), 2),
      "gzipped MB": round(bytes / 1e6, 2),
      "cosine to peer": round(await meanCosine([page, peer.page]), 4),
    };
  }
  const characters = Math.round(sentences.join("").length / SENTENCES);
  console.log(`Chromium ${browser.version()}; ${SENTENCES} sentences of ${characters} characters on average.`);
  console.log(`Medians of ${flags.rounds} rounds. transformers.js is fastest in sorted batches of ${size}.`);
  console.table(table);
} finally {
  await browser.close();
  for (const { server } of contenders) server.close();
}
