// Runs systems over a corpus. A column is `{name, scores, summaries}`; `scores[system]` holds each document's measures.
import { readDigests, readIfPresent, readQuestions, SUMMARY_CORPORA } from "./corpora.mjs";
import { bm25, fill, PEERS, peerSentences, rankByPeers } from "./peers.mjs";
import { callPython } from "./python.mjs";

const scaled = ({ words, ratio }, by) => (words ? { words: Math.round(words * by) } : { ratio: ratio * by });

/** Glosa's settings under test: an effort, and the options that they add to a budget. */
export const SYSTEMS = {
  default: { effort: "auto" },
  fast: { effort: "fast" },
  full: { effort: "full" },
  published: { effort: "full", options: { method: "published" } },
  "no themes": { effort: "auto", options: { without: ["themes"] } },
  "no loops": { effort: "auto", options: { without: ["loops"] } },
  "no coverage": { effort: "auto", options: { without: ["coverage"] } },
  "no ties": { effort: "auto", options: { without: ["ties"] } },
};

/** Calls `use(system, summarize)` for each system, with one analysis an effort. Gives the text's sentences. */
async function withEachSystem(glosa, text, systems, use) {
  let sentences;
  for (const effort of new Set(systems.map((system) => SYSTEMS[system].effort))) {
    const analysis = await glosa.analyze(text, { effort });
    sentences ??= peerSentences(text, analysis.view("outline"));
    for (const system of systems.filter((name) => SYSTEMS[name].effort === effort)) {
      await use(system, (options) => analysis.summary({ ...options, ...SYSTEMS[system].options }));
    }
    analysis.dispose();
  }
  return sentences;
}

function append(lists, name, value) {
  lists[name] ??= [];
  lists[name].push(value);
}

/** Each system's summaries, and the first system's at greater lengths. */
async function summarizeAll({ glosa, systems, peers }, examples, { language, budget }) {
  const [summaries, longer, documents] = [{}, {}, []];
  for (const { text } of examples) {
    const sentences = await withEachSystem(glosa, text, systems, async (system, summarize) => {
      append(summaries, system, await summarize(budget));
      for (const by of system === systems[0] ? [1.2, 2] : []) append(longer, by, await summarize(scaled(budget, by)));
    });
    documents.push({ text, sentences });
  }
  for (const [index, ranked] of (peers ? await rankByPeers(documents, language) : []).entries()) {
    for (const peer of PEERS) append(summaries, peer, fill(ranked[peer], budget, examples[index].text));
  }
  return { summaries, longer };
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

async function rouge(run, name) {
  const examples = readIfPresent(run.folder, name);
  if (examples.length === 0) return { scores: {} };
  const { language } = SUMMARY_CORPORA[name];
  const made = await summarizeAll(run, examples, SUMMARY_CORPORA[name]);
  const pair = ({ text }, index) => [examples[index].reference, text];
  const pairs = Object.values(made.summaries).flatMap((summaries) => summaries.map(pair));
  const scores = await callPython("rouge.py", { input: { language, pairs } });
  return { ...made, scores: mapValues(made.summaries, () => scores.splice(0, examples.length)) };
}

async function topics(run) {
  const digests = readDigests(run.folder);
  const made = await summarizeAll(run, digests, { language: "english", budget: { words: 200 } });
  const touched = ({ sentences }, index) => {
    const { ends } = digests[index];
    return [(100 * new Set(sentences.map(({ start }) => ends.findIndex((end) => start < end))).size) / ends.length];
  };
  return { ...made, scores: mapValues(made.summaries, (summaries) => summaries.map(touched)) };
}

async function answers({ glosa, folder, systems, peers }) {
  const [scores, budget] = [{}, { ratio: 0.02 }];
  const unablated = systems.filter((system) => !SYSTEMS[system].options?.without);
  for (const { text, questions } of readQuestions(folder, 16)) {
    const score = (system, asked, summary) => append(scores, system, [asked.isAnsweredBy(summary) ? 100 : 0]);
    const sentences = await withEachSystem(glosa, text, unablated, async (system, summarize) => {
      for (const asked of questions) score(system, asked, await summarize({ ...budget, query: asked.question }));
    });
    const rank = bm25(sentences);
    for (const asked of peers ? questions : []) score("BM25", asked, fill(rank(asked.question), budget, text));
  }
  return { scores };
}

export const COLUMNS = [...Object.keys(SUMMARY_CORPORA), "topics", "answers"];

/** `run` is `{glosa, folder, systems, peers}`. */
export async function measure(run, name) {
  return { name, ...(await ({ topics, answers }[name] ?? rouge)(run, name)) };
}
