// Precision and recall of the knowledge map's lists, sentence by sentence, on the model-labelled sample.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { Glosa } from "../../dist/lib/index.js";
import { corpusFolder, readCorpus } from "../support/corpus.mjs";

const folder = corpusFolder("node benches/eval/knowledge.mjs CORPUS_DIR [--part tune|held-out] [--errors]");
const { values: flags } = parseArgs({
  options: {
    part: { type: "string" },
    errors: { type: "boolean" },
    licences: { type: "string", default: "/usr/share/common-licenses" },
  },
  allowPositionals: true,
});

const RECALL_TARGETS = {
  recommendations: 80,
  obligations: 80,
  deadlines: 80,
  concepts: 50,
  processes: 50,
  decisions: 50,
};
const PRECISION_TARGET = 80;

function readLabels() {
  const blocks = readFileSync(new URL("knowledge-labels.txt", import.meta.url), "utf8")
    .trim()
    .split("\n\n")
    .slice(1);
  return blocks.map((block) => {
    const [part, name, ...entries] = block.split(/\s+/);
    const labels = entries.map((entry) => entry.split(/[:,]/)).map(([hash, ...categories]) => [hash, categories]);
    return { part, name, labels: new Map(labels) };
  });
}

function open(name) {
  if (name.startsWith("licence:")) return readFileSync(join(flags.licences, name.split(":")[1]), "utf8");
  const [corpus, line] = name.split("#");
  return line ? readCorpus(folder, corpus)[line].text : new File([readFileSync(join(folder, name))], basename(name));
}

const oneLine = (text) => text.replace(/\s+/g, " ");
const hashOf = (text) => createHash("sha256").update(oneLine(text)).digest("hex").slice(0, 8);

/** The hashes of the sentences in a list, and of those that only head an item, as its lead-in. */
function listed(map, category, sentences) {
  const items = category === "processes" ? map.processes.flatMap(({ steps }) => steps) : map[category];
  const [found, heads] = [new Set(), new Set()];
  for (const { sentence, end, context } of items) {
    for (let id = sentence; sentences[id]?.end <= end; id++) found.add(sentences[id].hash);
    const before = sentences[sentence - 1];
    if (context && before && !/[.?!]$/.test(before.text)) heads.add(before.hash);
  }
  return { found, heads };
}

const glosa = await Glosa.load();
const parts = {};
for (const { part, name, labels } of readLabels().filter(({ part }) => part === (flags.part ?? part))) {
  const doc = await glosa.analyze(open(name), { effort: "fast" });
  const map = await doc.knowledgeMap();
  const sentences = (await doc.outline()).sentences.map(({ start, end }) => {
    const text = oneLine(doc.text.slice(start, end));
    return { end, text, hash: hashOf(text) };
  });
  doc.dispose();
  const texts = new Map(sentences.map(({ hash, text }) => [hash, text]));
  parts[part] ??= { sentences: 0, lost: 0, tallies: {} };
  const totals = parts[part];
  totals.sentences += labels.size;
  totals.lost += [...labels.keys()].filter((hash) => !texts.has(hash)).length;
  for (const category of new Set([...Object.keys(map.counts), ...[...labels.values()].flat()])) {
    const { found, heads } = listed(map, category, sentences);
    totals.tallies[category] ??= { right: 0, wrong: 0, missed: 0 };
    for (const [hash, categories] of [...labels].filter(
      ([hash]) => texts.has(hash) && (found.has(hash) || !heads.has(hash)),
    )) {
      const outcome = found.has(hash)
        ? categories.includes(category)
          ? "right"
          : "wrong"
        : categories.includes(category) && "missed";
      if (outcome) totals.tallies[category][outcome]++;
      if (flags.errors && outcome && outcome !== "right") console.log(category, outcome, texts.get(hash).slice(0, 220));
    }
  }
}
glosa.dispose();

function share(part, whole, target) {
  if (whole === 0) return "0/0";
  const percent = (100 * part) / whole;
  return `${part}/${whole} ${Math.round(percent)}%${percent < target ? " MISS" : ""}`;
}

for (const [part, { sentences, lost, tallies }] of Object.entries(parts)) {
  console.log(`${part}: ${sentences} sentences, of which ${lost} are no longer split as they were labelled`);
  const rows = Object.entries(tallies).map(([category, { right, wrong, missed }]) => [
    category,
    {
      precision: share(right, right + wrong, PRECISION_TARGET),
      recall: share(right, right + missed, RECALL_TARGETS[category]),
    },
  ]);
  console.table(Object.fromEntries(rows));
}
