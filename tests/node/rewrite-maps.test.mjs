// The three passes and the mind map's labels, with a scripted model.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fitsSchema } from "../support/knowledge.mjs";
import { BRIDGE, fails, materialOf, says, scriptedServer } from "../support/llm.mjs";
import { loadGlosa } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const HANDBOOK = `# Blades

Tempering makes hardened steel tough. Beginners quench the blade in water, and the blade cracks. Experienced smiths quench the blade in warm oil. The colour of the steel shows its heat.

The smith heats the bar to orange. The smith hammers the bevels. The forge burns 12 kilos of charcoal a day.`;

const glosa = await loadGlosa();
const doc = await glosa.analyze(HANDBOOK);
const server = await scriptedServer();
after(server.close);

const linesOf = (prompt) =>
  [...materialOf(prompt).matchAll(/^\[(\d+)\] (.*)$/gm)].map(([, line, text]) => ({ line: Number(line), text }));
const passOf = (prompt) => prompt.match(/JSON only:\n\{"(\w+)"/)[1];

function smith(prompt) {
  const at = (pattern, text, more) => ({
    line: linesOf(prompt).find((it) => pattern.test(it.text))?.line,
    text,
    ...more,
  });
  const replies = {
    summary: {
      summary: [at(/Tempering/, "Hardened steel is made tough by tempering.")],
      items: [
        at(/water/, "The blade cracks when beginners quench it in water.", { kind: "failure" }),
        at(/oil/, "Experienced smiths quench a blade in warm oil.", { kind: "advice" }),
        at(/charcoal/, "The forge burns 90 kilos of charcoal a day.", { kind: "claim" }),
        at(/colour/, "Penguins from Antarctica won a chess tournament.", { kind: "insight" }),
        { line: 999, kind: "insight", text: "The steel's colour shows its heat." },
        null,
      ],
      processes: [
        {
          name: "Penguin chess",
          steps: [at(/orange/, "The smith heats a bar to orange."), at(/bevels/, "The smith hammers bevels.")],
        },
      ],
    },
    overview: {
      overview: [at(/tempering/i, "Tempering makes the hardened steel tough.")],
      concepts: [
        at(/tempering/i, "Tempering makes the hardened steel tough.", { name: "Tempering" }),
        at(/tempering/i, "Tempering makes the hardened steel tough.", { name: "Penguin" }),
      ],
      relations: [
        at(/tempering/i, "Hardened steel is made tough by tempering.", { from: "tempering", to: "hardened steel" }),
      ],
      patterns: [
        at(/oil/, "Experienced smiths quench a blade in warm oil.", {
          mistake: "Beginners quench a blade in water.",
          insight: "Penguins play chess.",
        }),
      ],
    },
    rules: { rules: [at(/oil/, "Quench the blade in warm oil.")] },
  };
  return `\`\`\`json\n${JSON.stringify(replies[passOf(prompt)])}\n\`\`\``;
}

test("extraction and synthesis fill the map, and each entry keeps its source", async () => {
  const passes = [];
  const model =
    (tier) =>
    (prompt, { schema }) =>
      passes.push([tier, schema.required[0]]) && smith(prompt);
  const map = await doc.knowledgeMap({ llm: { cheap: model("cheap"), strong: model("strong") } });
  assert.deepEqual(passes, [
    ["cheap", "summary"],
    ["strong", "overview"],
  ]);

  const failure = map.failures.find((item) => item.generated);
  assert.match(failure.display, /^The blade cracks when/);
  assert.equal(
    doc.text.slice(failure.start, failure.end),
    "Beginners quench the blade in water, and the blade cracks.",
  );
  assert.match(map.insights.find((item) => item.generated).text, /^The colour/, "a wrong line number is put right");
  assert.deepEqual(
    map.processes[0].steps.map((step) => step.generated),
    [true, true],
  );
  assert.ok(map.overview.some((item) => item.generated) && map.chunks[0].summary[0].generated);
  assert.ok(
    map.concepts
      .find(({ name }) => name === "Tempering")
      .related.some(({ name, generated }) => generated && name === "hardened steel"),
  );
  assert.deepEqual(
    [map.patterns[0].noviceMistake, map.patterns[0].insight],
    ["Beginners quench a blade in water.", undefined],
  );
  assert.deepEqual([map.counts.patterns, map.counts.failures], [1, map.failures.length]);

  assert.ok(fitsSchema(map), JSON.stringify(fitsSchema.errors));
  const { llm, ...shown } = map;
  assert.doesNotMatch(JSON.stringify(shown), /Penguin|90 kilos/);
  assert.ok(map.claims.some((item) => /12 kilos/.test(item.text) && !item.generated));
  assert.match(JSON.stringify(llm.rejected), /90 kilos/);
  assert.doesNotMatch(JSON.stringify(await doc.knowledgeMap()), /generated/);
});

test("a skill draft adds only the third pass to a map that was made", async () => {
  await doc.exportKnowledgeMap("yaml", { llm: smith });
  let usage;
  const skill = await doc.skillDraft({ llm: smith, onReport: (report) => ({ usage } = report) });
  assert.deepEqual([usage.cached, usage.calls], [2, 1]);
  assert.match(skill, /An LLM chose or worded.*Quench the blade in warm oil.*## Expertise patterns/s);
});

test("chunks overlap by about 500 tokens, and nothing is listed twice", async () => {
  const long = await glosa.analyze(report(200), { effort: "fast" });
  const chunks = [];
  const generate = (prompt) => {
    if (passOf(prompt) !== "summary") return '{"overview":[]}';
    chunks.push(linesOf(prompt));
    return JSON.stringify({
      items: chunks.at(-1).map(({ line, text }) => ({
        line,
        kind: chunks.length % 2 ? "metaphor" : "change",
        text: `${chunks.length}: ${text}`,
      })),
    });
  };
  const map = await long.knowledgeMap({ llm: { generate, concurrency: 1, contextWindow: 8192 }, verify: false });
  const shared = chunks[1].filter(({ text }) => chunks[0].some((line) => line.text === text));
  const characters = shared.map(({ text }) => text).join(" ").length;
  assert.ok(characters > 1000 && characters < 2200, `${characters} characters`);
  const ids = [...map.metaphors, ...map.changes].filter((item) => item.generated).map((item) => item.sentence);
  assert.ok(ids.length >= 200);
  assert.equal(new Set(ids).size, ids.length);

  let calls = 0;
  const spoilsOne = (prompt) => (++calls === 1 ? "No." : generate(prompt));
  const { llm } = await long.knowledgeMap({ llm: spoilsOne, verify: false, retries: 0 });
  assert.deepEqual([llm.failure, /malformed/.test(llm.notices.join())], [undefined, true]);
});

test("a server without structured output is asked in words, and broken JSON again", async () => {
  const plain = (response, { body, prompt }) =>
    (body.response_format ? fails(400, "no schemas") : says(smith(prompt)))(response);
  server.script(says('{"summary": [{"line'), plain);
  const map = await doc.knowledgeMap({ llm: server.url });
  assert.equal(server.requests[0].body.response_format.type, "json_schema");
  assert.deepEqual([map.patterns.length, map.llm.usage.retries], [1, 2]);
});

test("when the model fails, the extractive map and draft remain", async () => {
  const llm = () => "I cannot do that.";
  const [plain, map] = [await doc.knowledgeMap(), await doc.knowledgeMap({ llm })];
  assert.equal(map.llm.failure.cause, "malformed");
  assert.deepEqual([map.overview, map.counts], [plain.overview, plain.counts]);
  await assert.rejects(doc.skillDraft({ llm }), { code: "llm-failed", fallback: /## Procedures/ });
});

test("a leaf takes the model's label only if its sentence supports it", async () => {
  const bridge = await glosa.analyze(BRIDGE);
  const short = (text) =>
    /^Repairs/.test(text) ? "Repairs will cost 240,000 pounds" : "Penguins win chess tournament";
  const llm = (prompt) =>
    JSON.stringify({ labels: linesOf(prompt).map(({ line, text }) => ({ line, text: short(text) })) });
  const leaves = (node) => (node.children.length > 0 ? node.children.flatMap(leaves) : node);
  const expected = leaves((await bridge.mindMap()).root).map((leaf) =>
    leaf.best === 1 ? { ...leaf, label: short("Repairs") } : leaf,
  );
  assert.ok(expected.some((leaf) => leaf.best === 1));
  assert.deepEqual(leaves((await bridge.mindMap({ llm })).root), expected);
  assert.match(await bridge.exportMindMap("markdown", { llm }), /cost 240,000 pounds$/m);
});
