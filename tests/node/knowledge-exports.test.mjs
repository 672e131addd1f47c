import assert from "node:assert/strict";
import { test } from "node:test";
import { parse as parseCsv } from "csv-parse/sync";
import { parse as parseYaml } from "yaml";
import { checkedMap, MINUTES, shown } from "../support/knowledge.mjs";
import { loadGlosa, runCli } from "../support/node.mjs";

const glosa = await loadGlosa();
const analyze = (input, options) => glosa.analyze(input, { effort: "fast", ...options });
const minutes = await analyze(MINUTES);

const AWKWARD = [
  '=HYPERLINK("http://example.org","x") must cost $5, the "tenant": says.',
  "+1 guests must pay 10% more;=1+1 of it.",
  "@all staff must read <img src=x> [this](http://example.org) 合同 \\ 'now' # \u0085\u2028\u007f\ufffe 🙂.",
  "-5% is what the seller must accept.",
].join("\n\n");
const awkward = await analyze(AWKWARD, { title: '--- yes: <b>"Café" rules</b>\n# no', format: "plain" });

test("JSON and YAML read back as the map", async () => {
  for (const doc of [minutes, awkward]) {
    const map = await checkedMap(doc);
    assert.deepEqual(JSON.parse(await doc.exportKnowledgeMap("json")), map);
    const yaml = await doc.exportKnowledgeMap("yaml");
    for (const version of ["1.1", "1.2"]) assert.deepEqual(parseYaml(yaml, { version }), map);
    assert.doesNotMatch(yaml, /[\u007f-\u009f\u2028\ufffe]/);
  }
});

test("the CSV has a row for each item of the lists asked for", async () => {
  const rows = parseCsv(await minutes.exportKnowledgeMap("csv", { lists: ["actions"] }), { columns: true });
  const { actions } = await minutes.knowledgeMap();
  assert.deepEqual(
    rows.map(({ text, owner, start }) => [text, owner, Number(start)]),
    actions.map((action, index) => [shown(actions)[index], action.owner, action.start]),
  );
  await assert.rejects(minutes.exportKnowledgeMap("csv", { lists: ["wishes"] }), { code: "invalid-option" });
  await assert.rejects(minutes.exportKnowledgeMap("yaml", { lists: ["actions"] }), { code: "invalid-option" });
});

test("no cell can become a formula, even where a semicolon parts cells", async () => {
  const cells = parseCsv(await awkward.exportKnowledgeMap("csv")).flat();
  for (const opening of ["'=HYPERLINK", "'+1 guests", "'@all", "'-5%"]) {
    assert.ok(
      cells.some((cell) => cell.startsWith(opening)),
      opening,
    );
  }
  for (const part of cells.flatMap((cell) => cell.split(";"))) assert.doesNotMatch(part, /^\s*[=+\-@]/);
});

test("the indexed summary has the overview, the concepts and the index, and quotes as text", async () => {
  const summary = await minutes.exportKnowledgeMap("markdown");
  assert.match(summary, /## Overview\n[\s\S]+## Key concepts \(1\)\n\n- \*\*layover\*\*: A layover[\s\S]+## Index\n/);
  assert.match(
    summary,
    /- We recommend that .*:\n {2}- Publish the timetable online\. \*\(Recommendations, chunk 0\)\*/,
  );
  assert.doesNotMatch(await awkward.exportKnowledgeMap("markdown"), /(?<!\\)(<img|<b>|\[this)/);
});

function readSkill(skill) {
  const [, header, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(skill);
  const { name, description, ...rest } = parseYaml(header);
  assert.match(name, /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/);
  assert.match(description, /^[^<>]{1,1024}$/);
  assert.deepEqual(rest, {});
  assert.ok(skill.split("\n").length < 500);
  return { name, section: (title) => body.split(`## ${title}\n`)[1].split("\n## ")[0] };
}

test("the skill draft has procedures, decision points and anti-patterns, each with its source", async () => {
  const { name, section } = readSkill(await minutes.skillDraft());
  assert.equal(name, "harbour-ferry-project-minutes-of-3-march");
  assert.match(section("Procedures"), /1\. Stop both engines\. \*\(Refuelling procedure, chunk 0\)\*\n2\. Connect/);
  assert.match(section("Decision points"), /If the wind exceeds .* \*\(Rules for the operator, chunk 0\)\*/);
  assert.doesNotMatch(section("Decision points"), /decided to lease/);
  assert.match(section("Anti-patterns"), /must not board passengers/);
});

test("any text gives a valid skill", async () => {
  assert.equal(readSkill(await awkward.skillDraft()).name, "yes-b-cafe-rules-b-no");
  const rules = Array.from({ length: 900 }, (_, n) => `Drivers must not park in bay ${n}.`).join("\n\n");
  for (const [text, title] of [["合同规定租户按时付款。"], ["Word"], [rules, "Very long title ".repeat(200)]]) {
    readSkill(await (await analyze(text, { title })).skillDraft());
  }
});

test("the CLI prints what the API returns", async () => {
  const printed = (...args) => runCli([...args, "--effort", "fast"], MINUTES).stdout;
  assert.equal(printed("knowledge"), await minutes.exportKnowledgeMap("markdown"));
  assert.deepEqual(JSON.parse(printed("knowledge", "--format", "json")), await minutes.knowledgeMap());
  const lists = ["deadlines", "amounts"];
  assert.equal(
    printed("knowledge", "--format", "csv", "--lists", lists.join()),
    await minutes.exportKnowledgeMap("csv", { lists }),
  );
  assert.equal(printed("skill"), await minutes.skillDraft());
});
