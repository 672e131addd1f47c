// The time from a finished analysis to its mind map and its knowledge map, through the public API, with nothing in the vector cache.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Glosa } from "../dist/lib/index.js";
import { enableRelaxedSimd } from "../tests/support/relaxed-simd.mjs";
import { corpusFolder, median, readCorpus } from "./support/corpus.mjs";

const RUNS = 3;
const folder = corpusFolder("node benches/maps.mjs CORPUS_FOLDER");
enableRelaxedSimd();

const read = (path) => readFileSync(join(folder, path), "utf8");
const reports = readCorpus(folder, "gao").map(({ text }) => text);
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
    const [map, fold] = [await milliseconds(() => doc.mindMap()), await milliseconds(() => doc.drawMindMap())];
    // The two maps share work, so each has an analysis of its own.
    const fresh = await glosa.analyze(text);
    runs.push({ map, fold, knowledge: await milliseconds(() => fresh.knowledgeMap()) });
    glosa.dispose();
  }
  const typical = (key) => median(runs.map((run) => run[key]));
  rows[name] = {
    characters: text.length,
    "mindMap, ms": typical("map"),
    "drawMindMap, ms": typical("fold"),
    "knowledgeMap, ms": typical("knowledge"),
  };
}
console.table(rows);
