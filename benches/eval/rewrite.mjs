// Hybrid beside recursive and tree: the tokens that each sends and, with a real model, how good its summary is.
import { parseArgs } from "node:util";
import { Glosa } from "../../dist/lib/index.js";
import { parrot } from "../../tests/support/llm.mjs";
import { countWords } from "../../tests/support/texts.mjs";
import { corpusFolder, nearest, readCorpus } from "../support/corpus.mjs";
import { callPython } from "./python.mjs";

const folder = corpusFolder("node benches/eval/rewrite.mjs CORPUS_DIR [--llm URL] [--model NAME] [--sample N]");
const options = { llm: { type: "string" }, model: { type: "string" }, sample: { type: "string", default: "10" } };
const { values: flags } = parseArgs({ args: process.argv.slice(3), options });
const REPORTS = 5;
const WORDS = 60;
/** Articles this short keep a model on a CPU to minutes. Small chunks make recursion recur on them. */
const ARTICLE_WORDS = 250;
const PLANS = { hybrid: {}, recursive: { chunkTokens: 300, overlapTokens: 30 } };

const glosa = await Glosa.load();
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function countTokens() {
  const rows = [];
  for (const text of nearest(readCorpus(folder, "gao"), 10_000, REPORTS)) {
    const doc = await glosa.analyze(text);
    const row = { words: countWords(text) };
    for (const strategy of ["hybrid", "recursive", "tree"]) {
      const { usage, failure } = await doc.rewrite({ llm: (prompt) => parrot(prompt), strategy });
      if (failure) throw new Error(failure.message);
      Object.assign(row, { [strategy]: usage.inputTokens, [`${strategy} calls`]: usage.calls });
    }
    rows.push({ ...row, "hybrid / recursive": (row.hybrid / row.recursive).toFixed(3) });
    doc.dispose();
  }
  console.log("Estimated tokens sent, at the default length, to a scripted model that repeats its source");
  console.table(rows);
}

async function judge(llm) {
  const corpus = readCorpus(folder, "cnndm");
  const runs = { extractive: [], hybrid: [], recursive: [] };
  for (const text of nearest(corpus, ARTICLE_WORDS, Number(flags.sample))) {
    const { reference } = corpus.find((article) => article.text === text);
    const doc = await glosa.analyze(text);
    runs.extractive.push({
      reference,
      text: (await doc.summary({ words: WORDS })).text,
      written: 0,
      failed: 0,
      sent: 0,
    });
    for (const [strategy, plan] of Object.entries(PLANS)) {
      const asked = { llm, strategy, words: WORDS, ...plan };
      const { text: checked, usage, failure, rejected } = await doc.rewrite(asked);
      if (failure) throw new Error(failure.message);
      // The reply is cached, so the unchecked draft costs no call.
      const draft = (await doc.rewrite({ ...asked, verify: false })).sentences.map((sentence) => sentence.text);
      const failed = draft.filter((sentence) => rejected.some((rejection) => rejection.text === sentence));
      runs[strategy].push({
        reference,
        text: checked,
        written: draft.length,
        failed: failed.length,
        sent: usage.inputTokens,
      });
      console.error(JSON.stringify({ strategy, text, sentences: draft, failed, checked }));
    }
    doc.dispose();
  }
  const rows = {};
  for (const [system, results] of Object.entries(runs)) {
    const pairs = results.map(({ reference, text }) => [reference, text]);
    const scores = await callPython("rouge.py", { input: { language: "english", pairs } });
    const mean = (column) => (sum(scores.map((score) => score[column])) / scores.length).toFixed(1);
    const total = (field) => sum(results.map((result) => result[field]));
    rows[system] = {
      "ROUGE-1": mean(0),
      "ROUGE-2": mean(1),
      unsupported: `${total("failed")} of ${total("written")}`,
      "tokens sent": total("sent"),
    };
  }
  console.log(
    `${flags.sample} articles at ${WORDS} words: ROUGE F1 after the check, and the draft's sentences that failed it`,
  );
  console.table(rows);
}

await (flags.llm ? judge({ url: flags.llm, model: flags.model, concurrency: 1, timeout: 600_000 }) : countTokens());
glosa.dispose();
