// Queries: whether the answer survives, how meeting queries fare, and whether "No good match" is said when it should be.
import { loadInProcess } from "../../tests/support/in-process.mjs";
import { corpusFolder, readCorpus } from "../support/corpus.mjs";
import { readQuestions } from "./corpora.mjs";
import { bm25, fill, peerSentences } from "./peers.mjs";
import { callPython } from "./python.mjs";
import { mean, printTable } from "./report.mjs";

const folder = corpusFolder("node benches/eval/queries.mjs CORPUS_DIR [EFFORT...]");
const efforts = process.argv.length > 3 ? process.argv.slice(3) : ["auto", "full", "fast"];
const glosa = await loadInProcess();
/** For each measure and system, one value a query. */
const results = {};

function record(measure, system, value) {
  results[measure] ??= {};
  results[measure][system] ??= [];
  results[measure][system].push(value);
}

/** Calls `judge(system, ask)` for each effort, and for BM25, which gives no verdict. */
async function withEachSystem(text, judge) {
  let sentences;
  for (const effort of efforts) {
    const doc = await glosa.analyze(text, { effort });
    sentences ??= peerSentences(text, doc.view("outline"));
    await judge(effort, (query, budget) => doc.summary({ ...budget, query }));
    doc.dispose();
  }
  const rank = bm25(sentences);
  await judge("BM25", (query, budget) => fill(rank(query), budget, text));
}

function recordAlarm(measure, system, { answer }) {
  if (answer) record(measure, system, answer.found ? 0 : 100);
}

async function askOfArticles(articles) {
  for (const [index, { text, questions }] of articles.entries()) {
    const others = articles.filter((_, other) => other !== index);
    const strangers = others.map((other) => other.questions[(4 * index) % other.questions.length].question);
    await glosa.embed([...questions.map(({ question }) => question), ...strangers]);
    await withEachSystem(text, async (system, ask) => {
      for (const { question, isAnsweredBy } of questions) {
        const summary = await ask(question, { ratio: 0.02 });
        record("squad: answer kept at 2%", system, isAnsweredBy(summary) ? 100 : 0);
        recordAlarm("squad: false alarms", system, summary);
      }
      for (const question of strangers) recordAlarm("squad: misses caught", system, await ask(question, { words: 60 }));
    });
  }
}

async function askOfMeetings(meetings) {
  // The design teams all discuss one product, so a query of one may well be answered by another.
  const series = ({ id }) => (/^[A-Z]{2}\d/.test(id) ? "design" : /^B/.test(id) ? "research" : "parliament");
  const pairs = {};
  for (const [index, meeting] of meetings.entries()) {
    const others = meetings.filter((other) => series(other) !== series(meeting));
    const turnAt = (offset) => meeting.text.slice(0, offset).split("\n").length - 1;
    await withEachSystem(meeting.text, async (system, ask) => {
      for (const { query, answer, relevant_turns: spans } of meeting.queries) {
        const summary = await ask(query, { words: 120 });
        const relevant = (turn) => spans.some(([first, last]) => first <= turn && turn <= last);
        const shares = summary.sentences.map(({ start }) => (relevant(turnAt(start)) ? 100 : 0));
        record("qmsum: sentences from the marked turns", system, mean(shares));
        recordAlarm("qmsum: false alarms", system, summary);
        pairs[system] ??= [];
        pairs[system].push([answer, summary.text]);
      }
      for (const { query } of others[index % others.length]?.queries ?? []) {
        recordAlarm("qmsum: misses caught", system, await ask(query, { words: 120 }));
      }
    });
  }
  for (const system of Object.keys(pairs)) {
    for (const [one, two] of await callPython("rouge.py", { input: { language: "english", pairs: pairs[system] } })) {
      record("qmsum: ROUGE-1 at 120 words", system, one);
      record("qmsum: ROUGE-2 at 120 words", system, two);
    }
  }
}

try {
  await askOfArticles(readQuestions(folder, 1));
  await askOfMeetings(readCorpus(folder, "qmsum"));
} finally {
  glosa.dispose();
}
const rows = Object.entries(results).map(([measure, systems]) => [
  `${measure} (${systems[efforts[0]].length})`,
  ({ name }) => systems[name] && mean(systems[name]).toFixed(1),
]);
const columns = [...efforts, "BM25"].map((name) => ({ name }));
printTable("In percent, with the number of queries", columns, Object.fromEntries(rows));
