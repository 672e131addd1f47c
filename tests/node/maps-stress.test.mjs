import assert from "node:assert/strict";
import { test } from "node:test";
import { checkedMap } from "../support/knowledge.mjs";
import { loadGlosa } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const glosa = await loadGlosa({ workers: 1 });
const many = (unit) => Array.from({ length: 2000 }, (_, n) => unit(n)).join("");
const llm = () => assert.fail("an estimate sends nothing");

const SHAPES = {
  "one sentence": many(() => "The tenant must pay $40 by Friday. "),
  "one word": many(() => "aaaaaaaaaaaaaaaa"),
  "one line": many((n) => `alpha must gamma${n} by 3 May `),
  "only headings": many((n) => `## Valve ${n}\n\n`),
  "one heading": many((n) => `## Notes\n\nValve ${n} must be shut. It costs $${n}.\n\n`),
  "one list": `Follow these steps:\n\n${many((n) => `1. Open valve ${n} if it sticks.\n`)}`,
  "one quotation": `Ann said: "${many((n) => `Valve ${n} is open. `)}"`,
  "one table": `Plots are let.\n\n| Plot | Rent | Shed |\n|---|---|---|\n${many((n) => `| P${n} | £${n} | No |\n`)}`,
  "nested bans": many((n) => `${"  ".repeat(n % 60)}- Never open valve ${n}:\n`),
  "only motions": many((n) => `It was proposed to buy boat ${n} instead. The motion was defeated. `),
  "only undoings": many((n) => `It has been moved to room ${n}. `),
  emoji: many((n) => `Party ${n} costs 5% more 🎉🎉. `),
  "lone surrogates": many((n) => `A cut \ud83d pair must stay in row ${n}. `),
};

for (const [name, text] of Object.entries(SHAPES)) {
  test(`${name}: every map, export and plan comes back`, async () => {
    const doc = await glosa.analyze(text, { effort: "fast" });
    await checkedMap(doc);
    for (const format of ["svg", "markdown", "mermaid", "dot"]) assert.ok(await doc.exportMindMap(format), format);
    for (const format of ["markdown", "yaml", "csv"]) assert.ok(await doc.exportKnowledgeMap(format), format);
    assert.ok((await doc.skillDraft()).split("\n").length < 500);
    assert.equal((await doc.verify(["Penguins adore volcanic jazz."]))[0].verdict, "unsupported");
    for (const strategy of ["hybrid", "recursive", "tree"]) {
      assert.ok((await doc.estimateRewrite({ llm, strategy })).calls > 0, strategy);
    }
    doc.dispose();
  });
}

test("each long step reports progress, stops at an abort and can be done again", async () => {
  const doc = await glosa.analyze(report(6000), { effort: "fast" });
  await doc.summary();
  const calls = [
    (options) => doc.mindMap(options),
    (options) => doc.exportMindMap("dot", options),
    (options) => doc.knowledgeMap(options),
    (options) => doc.exportKnowledgeMap("yaml", options),
    (options) => doc.estimateRewrite({ llm, strategy: "recursive", ...options }),
  ];
  for (const call of calls) {
    const stop = new AbortController();
    await assert.rejects(call({ signal: stop.signal, onProgress: () => stop.abort() }), { code: "aborted" });
    assert.ok(await call({}));
  }
});
