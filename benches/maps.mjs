// Usage: node benches/maps.mjs CORPUS_FOLDER
// The time from a finished analysis to its mind map, through the public API, with nothing in the vector cache.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Glosa } from "../dist/lib/index.js";

const RUNS = 3;
const folder = process.argv[2];
if (!folder) throw new Error("Name the folder that holds gao.jsonl and files/books.");
if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");

const read = (path) => readFileSync(join(folder, path), "utf8");
const reports = read("gao.jsonl")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line).text);
const emma = read("files/books/emma.txt");
const TEXTS = {
  "The median report": reports.toSorted((a, b) => a.length - b.length)[reports.length >> 1],
  Emma: emma,
  "Emma and all the reports": [emma, ...reports].join("\n\n"),
  "Three Kingdoms": read("files/books/three-kingdoms.zh.txt"),
};

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

const rows = {};
for (const [name, text] of Object.entries(TEXTS)) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const glosa = await Glosa.load();
    const doc = await glosa.analyze(text);
    runs.push({ map: await milliseconds(() => doc.mindMap()), fold: await milliseconds(() => doc.drawMindMap()) });
    glosa.dispose();
  }
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1];
  rows[name] = { characters: text.length, "mindMap, ms": median("map"), "drawMindMap, ms": median("fold") };
}
console.table(rows);
