// The mind map's segments and key phrases with default settings, beside baselines. Settings were chosen on the
// even-numbered documents of each set, so the odd-numbered ones are reported apart.
import { stemmer } from "stemmer";
import { loadInProcess } from "../../tests/support/in-process.mjs";
import { corpusFolder, readCorpus } from "../support/corpus.mjs";
import { mean } from "./report.mjs";

const folder = corpusFolder("node benches/eval/maps.mjs CORPUS_DIR [choi] [qmsum] [inspec]");
const chosen = process.argv.slice(3);
const glosa = await loadInProcess();

async function mapOf(text, options) {
  const doc = await glosa.analyze(text, options);
  return JSON.parse(await doc.view("mindMapJson").finally(doc.dispose));
}

/** Beeferman's Pk: how often the two cuttings disagree on whether units half a segment apart lie together. */
function pk(truth, found, count) {
  const distance = Math.max(1, Math.round(count / (truth.length + 1) / 2));
  const parts = (cuts, from) => cuts.some((cut) => from < cut && cut <= from + distance);
  return mean(Array.from({ length: count - distance }, (_, from) => parts(truth, from) !== parts(found, from)));
}

/** The units at which segments begin, each moved to the nearest start of a unit. */
function cutsAt(segments, text, units) {
  let end = 0;
  const starts = units.map((unit) => {
    end = text.indexOf(unit, end) + unit.length;
    return end - unit.length;
  });
  const nearest = (offset) =>
    starts.reduce((best, start, at) => (Math.abs(start - offset) < Math.abs(starts[best] - offset) ? at : best), 0);
  return [...new Set(segments.map(({ start }) => nearest(start)))].filter((unit) => unit > 0);
}

/** Cuts at every local peak of the distance between neighbours. On unit vectors, cosine and Euclid peak alike. */
async function peakCuts(units) {
  const vectors = await glosa.embed(units);
  const distance = (a, b) => 1 - a.reduce((sum, value, axis) => sum + value * b[axis], 0);
  const gaps = vectors.slice(1).map((vector, at) => distance(vectors[at], vector));
  return gaps.flatMap((gap, at) => (gap > gaps[at - 1] && gap > gaps[at + 1] ? [at + 1] : []));
}

async function segmentScores(text, units, truth) {
  const methods = {
    Glosa: cutsAt((await mapOf(text)).segments, text, units),
    "Glosa, fast": cutsAt((await mapOf(text, { effort: "fast" })).segments, text, units),
    "Every local peak": await peakCuts(units),
    "Even cuts, as many as the reference": truth.map((_, at) =>
      Math.round(((at + 1) * units.length) / (truth.length + 1)),
    ),
    "No cut": [],
  };
  return Object.entries(methods).flatMap(([name, cuts]) => [
    [`100 Pk: ${name}`, 100 * pk(truth, cuts, units.length)],
    ...(name === "Glosa"
      ? [
          ["Segments: Glosa", cuts.length + 1],
          ["Segments: reference", truth.length + 1],
        ]
      : []),
  ]);
}

const stemmed = (phrase) => (phrase.toLowerCase().match(/[a-z0-9]+/g) ?? []).map(stemmer).join(" ");

/** Against all of the indexers' phrases, those that the text lacks included. */
function f1AtTen(phrases, reference) {
  const [found, wanted] = [[...new Set(phrases.map(stemmed))].slice(0, 10), new Set(reference.map(stemmed))];
  return (200 * found.filter((phrase) => wanted.has(phrase)).length) / (found.length + wanted.size);
}

const SETS = {
  choi: ({ text, sentences, boundaries }) => segmentScores(text, sentences, boundaries),
  qmsum({ text, topics }) {
    const starts = topics.flatMap(({ turns }) => turns.map(([first]) => first));
    return segmentScores(
      text,
      text.split("\n"),
      [...new Set(starts)].filter((turn) => turn > 0),
    );
  },
  inspec: async ({ text, keyphrases }) => [
    ["F1@10: Glosa", f1AtTen((await mapOf(text)).phrases, keyphrases)],
    ["F1@10: Glosa, fast", f1AtTen((await mapOf(text, { effort: "fast" })).phrases, keyphrases)],
  ],
};

for (const name of chosen.length > 0 ? chosen : Object.keys(SETS)) {
  const scores = [];
  for (const document of readCorpus(folder, name)) scores.push(await SETS[name](document));
  const summary = (row, isIn) => +mean(scores.filter((_, at) => isIn(at)).map((rows) => rows[row][1])).toFixed(1);
  const rows = scores[0].map(([measure], row) => [
    measure,
    {
      all: summary(row, () => true),
      even: summary(row, (at) => at % 2 === 0),
      odd: summary(row, (at) => at % 2 === 1),
    },
  ]);
  console.log(`${name}, ${scores.length} documents`);
  console.table(Object.fromEntries(rows));
}
glosa.dispose();
