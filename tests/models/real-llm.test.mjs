// Rewording with a real model, which takes minutes on a CPU and so is not part of `npm test`.
// LLM_URL names an OpenAI-compatible server (and LLM_MODEL its model); LLM_WEIGHTS names a GGUF file for wllama.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openLibraryPage } from "../support/browser.mjs";
import { BRIDGE } from "../support/llm.mjs";
import { loadGlosa } from "../support/node.mjs";
import { countWords } from "../support/texts.mjs";

const { LLM_URL: url, LLM_MODEL: model, LLM_WEIGHTS: weights } = process.env;
const llm = { url, model, concurrency: 1, timeout: 600_000 };
const withServer = { skip: !url && "LLM_URL is not set" };
const glosa = await loadGlosa();
const doc = await glosa.analyze(BRIDGE);

function assertReworded(t, { text, sentences, failure, usage }) {
  t.diagnostic(JSON.stringify({ sentences: sentences.map((sentence) => [sentence.status, sentence.text]), usage }));
  assert.equal(failure, undefined);
  assert.ok(usage.outputTokens > 0 && countWords(text) <= 40);
  assert.ok(sentences.some(({ status, sources }) => status !== "quoted" && sources.length > 0));
}

for (const plan of [
  { strategy: "hybrid" },
  { strategy: "recursive", chunkTokens: 110, overlapTokens: 20 },
  { strategy: "tree", chunkTokens: 100, branching: 2 },
]) {
  test(plan.strategy, withServer, async (t) => assertReworded(t, await doc.rewrite({ llm, words: 40, ...plan })));
}

const HANDBOOK = `Tempering is the reheating of hardened steel to make it tough. Beginners often quench the blade in water, which cracks it. You should always quench thin blades in warm oil. Experienced smiths judge the heat by the colour of the steel.`;

test("the three passes and the labels", withServer, async (t) => {
  const handbook = await glosa.analyze(HANDBOOK);
  const map = await handbook.knowledgeMap({ llm });
  let refinement;
  const skill = await handbook.skillDraft({ llm, onReport: (report) => (refinement = report) });
  const mind = await handbook.mindMap({ llm });
  const labels = (node) => (node.children.length > 0 ? node.children.flatMap(labels) : node.label);
  const worded = [];
  JSON.stringify(map, (_, value) => (value?.generated && worded.push([value.display, value.text])) || value);
  t.diagnostic(
    JSON.stringify({ worded, report: map.llm, refinement, skill, labels: labels(mind.root), mind: mind.llm }),
  );
  assert.deepEqual([map.llm.failure, mind.llm.failure], [undefined, undefined]);
  assert.deepEqual([refinement.usage.cached, refinement.usage.calls > 0], [2, true]);
  assert.ok(worded.every(([, evidence]) => HANDBOOK.includes(evidence)));
});

test("wllama in the page, with a file that the user picks", {
  skip: !weights && "LLM_WEIGHTS is not set",
}, async (t) => {
  const { page, close } = await openLibraryPage();
  t.after(close);
  await page.evaluate(() => document.body.append(Object.assign(document.createElement("input"), { type: "file" })));
  await page.setInputFiles("input", weights);
  const rewrite = await page.evaluate(async (text) => {
    const { Wllama } = await import("/node_modules/@wllama/wllama/esm/index.js");
    const wllama = new Wllama({ default: "/node_modules/@wllama/wllama/esm/wasm/wllama.wasm" });
    wllama.setCompat(null);
    const llm = { wllama, weights: document.querySelector("input").files[0], contextWindow: 1024, timeout: 600_000 };
    return (await (await Glosa.load()).analyze(text)).rewrite({ llm, words: 40 });
  }, BRIDGE.split("\n")[0]);
  assertReworded(t, rewrite);
});
