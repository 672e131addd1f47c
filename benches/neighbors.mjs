// Times the neighbour search and the topology in Chromium, and with a corpus the published method on real reports.
// Usage: node benches/neighbors.mjs [CORPUS_FOLDER] [--rows 1000,5000]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openLibraryPage } from "../tests/support/browser.mjs";
import { nearest, readCorpus } from "./support/corpus.mjs";

const { values, positionals } = parseArgs({
  options: { rows: { type: "string", default: "500,1000,2000,5000,10000,20000,50000" } },
  allowPositionals: true,
});

/** Runs in the page. */
async function prepare() {
  globalThis.core = await import("/build/wasm/core.js");
  await core.default({ module_or_path: "/build/wasm/core_bg.wasm" });
  const adapter = await navigator.gpu?.requestAdapter();
  globalThis.probes = { simd: new core.NeighborProbe(false) };
  if (adapter && !adapter.info.isFallbackAdapter) probes.webgpu = new core.NeighborProbe(true);
  globalThis.medianTime = async (runs, work) => {
    const times = [];
    for (let run = 0; run < runs; run++) {
      const start = performance.now();
      await work();
      times.push(performance.now() - start);
    }
    return Number(times.sort((a, b) => a - b)[runs >> 1].toFixed(1));
  };
}

/** Runs in the page, on rows scattered around topics that change every few dozen rows and come back. */
async function timeSearch([rows, dimensions]) {
  let state = 1;
  const noise = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  };
  const topics = Array.from({ length: 64 }, () => Float32Array.from({ length: dimensions }, noise));
  const values = new Float32Array(rows * dimensions);
  for (let row = 0; row < rows; row++) {
    const vector = topics[Math.floor(row / 40) % 64].map((value) => value / 2 + noise());
    const length = Math.hypot(...vector);
    values.set(
      vector.map((value) => value / length),
      row * dimensions,
    );
  }
  const k = Math.max(5, Math.floor(Math.log2(rows)));
  const runs = rows > 10_000 ? 1 : 5;

  const result = { rows, dimensions };
  let lists;
  for (const [name, probe] of Object.entries(probes)) {
    result[`${name} ms`] = await medianTime(runs, async () => {
      lists?.free();
      lists = await probe.search(values, dimensions, k);
    });
  }
  result["graph, H0, H1 ms"] = await medianTime(5, () => lists.topology());
  lists.free();

  // The usual way in JavaScript, at its best: each pair's cosine once, and no selection at all.
  function allCosines() {
    const cosines = new Float32Array(rows);
    for (let a = 0; a < rows; a++) {
      for (let b = 0; b < a; b++) {
        let sum = 0;
        for (let at = 0; at < dimensions; at++) sum += values[a * dimensions + at] * values[b * dimensions + at];
        cosines[b] = sum;
      }
    }
    return cosines;
  }
  if (rows <= 2_000) result["x JavaScript"] = Math.round((await medianTime(3, allCosines)) / result["simd ms"]);
  return result;
}

/** Runs in the page. A published summary searches, builds its homology and prunes anew at every call. */
async function timePublished([name, text]) {
  globalThis.glosa ??= await Glosa.load();
  const doc = await glosa.analyze(text, { effort: "fast" });
  const time = (options) => medianTime(5, () => doc.summary({ method: "published", ...options }));
  const { sourceSentences: sentences } = (await doc.summary({ method: "published" })).stats;
  const result = { name, sentences, "600 words ms": await time({ words: 600 }), "30% ms": await time({ ratio: 0.3 }) };
  doc.dispose();
  return result;
}

const { page, close } = await openLibraryPage({ args: ["--enable-unsafe-webgpu"] });
try {
  await page.evaluate(prepare);
  await page.evaluate(timeSearch, [1_000, 128]);
  const searches = [];
  for (const dimensions of [128, 384]) {
    for (const rows of values.rows.split(","))
      searches.push(await page.evaluate(timeSearch, [Number(rows), dimensions]));
  }
  console.table(searches);

  for (const corpus of positionals) {
    // A report of 13,000 words has about 500 sentences.
    const texts = nearest(readCorpus(corpus, "gao"), 13_000, 3).map((text) => ["report", text]);
    texts.push(["Emma", readFileSync(join(corpus, "files/books/emma.txt"), "utf8")]);
    // An unreported run lets the browser optimize the module.
    await page.evaluate(timePublished, texts.at(-1));
    const summaries = [];
    for (const text of texts) summaries.push(await page.evaluate(timePublished, text));
    console.table(summaries);
  }
} finally {
  await close();
}
