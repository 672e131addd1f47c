// Usage: node benches/splitting.mjs CORPUS_DIR
// Times the whole reading of text in the core wasm beside Intl.Segmenter, which only splits, and scores the Golden Rules.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as core from "../build/wasm/core.js";
import { inRoot } from "../scripts/shell.mjs";
import { corpusFolder, readCorpus } from "./support/corpus.mjs";

const BYTES = 20_000_000;
const RUNS = 3;

const folder = corpusFolder("node benches/splitting.mjs CORPUS_DIR");
const file = (name) => readFileSync(join(folder, name), "utf8");
const texts = (name) => readCorpus(folder, name).map(({ text }) => text);

const { memory } = await core.default({ module_or_path: readFileSync(inRoot("build/wasm/core_bg.wasm")) });
const read = (text) => core.CoreDocument.read({ checkpoint() {} }, [{ text }], {});

async function scoreRules(name) {
  const rules = JSON.parse(file(`files/sentences/golden-rules.${name}.json`));
  const words = (sentences) => sentences.map((sentence) => sentence.replace(/\s+/g, "")).join("\n");
  const passed = { glosa: 0, "Intl.Segmenter": 0 };
  for (const { input, expected } of rules) {
    const document = await read(input);
    passed.glosa += words(document.passages().map(({ text }) => text)) === words(expected);
    document.free();
    passed["Intl.Segmenter"] += words(segment(input)) === words(expected);
  }
  return { rules: rules.length, ...passed };
}

function segment(text) {
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  // It copies its input for every sentence, so it is given the text in small parts.
  const parts = text.match(/[\s\S]{1,2000}/g);
  return parts.flatMap((part) => Array.from(segmenter.segment(part), ({ segment }) => segment));
}

/** The least CPU time of a few runs. */
async function seconds(work) {
  let least = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    least = Math.min(least, (user + system) / 1e6);
  }
  return least;
}

async function time(sample) {
  const text = Buffer.alloc(BYTES, `${sample}\n\n`).toString();
  const glosa = await seconds(async () => (await read(text)).free());
  const peer = await seconds(() => segment(text));
  return {
    "glosa, MB/s": Math.round(BYTES / 1e6 / glosa),
    "Intl.Segmenter, MB/s": Math.round(BYTES / 1e6 / peer),
    ratio: Number((peer / glosa).toFixed(2)),
    "wasm memory so far, MB": Math.round(memory.buffer.byteLength / 1e6),
  };
}

console.table({ English: await scoreRules("en"), "other languages": await scoreRules("other") });
const samples = {
  "news and reports": ["cnndm", "bbc", "gao", "squad"].flatMap(texts).join("\n\n"),
  "tokenized papers": texts("pubmed").join("\n\n"),
  "wrapped novel": file("files/books/emma.txt"),
  meetings: texts("qmsum").join("\n"),
  "Russian papers": texts("ru_papers").join("\n\n"),
  "Chinese novel": file("files/books/three-kingdoms.zh.txt"),
};
const rows = {};
for (const [name, sample] of Object.entries(samples)) rows[name] = await time(sample);
console.table(rows);
