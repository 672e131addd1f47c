// What the default summary picks, and the structure and levels that come with it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../scripts/shell.mjs";
import { loadGlosa } from "../support/node.mjs";
import { countWords, report } from "../support/texts.mjs";

const glosa = await loadGlosa();
const fixture = (name) => readFileSync(inRoot("tests/fixtures/ranking", name), "utf8");
const [digest, study] = [fixture("digest.txt"), fixture("study.md")];
const ids = ({ sentences }) => sentences.map(({ id }) => id);
const book = await glosa.analyze(report(4000), { effort: "fast" });

test("a short story is not lost beside a long one, joined or as sources", async () => {
  for (const input of [digest, digest.split("\n\n")]) {
    const { text } = await glosa.summarize(input, { words: 80 });
    for (const subject of [/bridge/, /violin/, /Rovers/, /comet/]) assert.match(text, subject);
  }
});

test("an article's summary starts with its news", async () => {
  const { sentences } = await glosa.summarize(digest.split("\n\n")[0], { sentences: 1 });
  assert.match(sentences[0].text, /^Flood waters closed/);
});

test("findings and the main recommendation come before method and thanks", async () => {
  const { text } = await glosa.summarize(study, { words: 90 });
  assert.match(text, /43 minutes longer/);
  assert.match(text, /We recommend/);
  assert.doesNotMatch(text, /calibrated|interviewed|mixed model|We thank/);
});

test("a section unlike the rest is covered when there is room", async () => {
  assert.match((await glosa.summarize(study, { words: 120 })).text, /Bus contracts/);
});

test("instructions keep every step, in each way of writing them, or say that they do not", async () => {
  const opening = "A puncture takes ten minutes to mend, and a patch costs far less than a new tube from the shop.";
  const steps = [
    "Remove the wheel from the frame.",
    "Lever one side of the tyre off the rim.",
    "Hold the tube under water to find the hole.",
    "Roughen the rubber with sandpaper.",
    "Press the patch on for a minute.",
    "Pump the tyre up until it is hard.",
  ];
  const advice = (place) =>
    `Most people who mend a puncture in a tube get part ${place + 1} of the repair wrong at first.`;
  for (const write of [
    (step, place) => `${place + 1}. ${step} ${advice(place)}`,
    (step, place) => `Step ${place + 1}: ${step} ${advice(place)}`,
    (step, place) => `## Step ${place + 1}\n\n${step} ${advice(place)}`,
  ]) {
    const doc = await glosa.analyze(["# Punctures", opening, ...steps.map(write)].join("\n\n"));
    const { text, notices } = await doc.summary();
    for (const step of steps) assert.ok(text.includes(step), text);
    assert.deepEqual(notices, []);
    assert.match((await doc.summary({ words: 25 })).notices.join(), /leaves out \d of the 6 steps/);
  }
});

test("a contract's summary has its main terms, and not its definitions", async () => {
  const { text } = await glosa.summarize(readFileSync(inRoot("tests/fixtures/summaries/lease.txt"), "utf8"));
  for (const term of [/five years/, /900 crowns/, /ninety days/, /liable for boats/]) assert.match(text, term);
  assert.doesNotMatch(text, / means /);
});

test("a recommendation in other words is said once, but not one to somebody else", async () => {
  const to = (whom) =>
    `To shorten the wait for berths in winter, we recommend that the Director of ${whom} work with the ferry lines to publish a dredging schedule for the channel.`;
  const again = `The Audit Office recommends that the Director of Ports, together with ferry lines and pilots, draw up and publish a schedule of channel dredging, so that ships wait less for berths.`;
  const count = async (other) => {
    const text = [to("Ports"), "Silt has built up since the storm.", other].join("\n\n");
    return (await glosa.summarize(text, { words: 200 })).text.split("recommend").length - 1;
  };
  assert.deepEqual([await count(again), await count(to("Fisheries"))], [1, 2]);
});

test("speech is shown without hesitations, and quoted as it stands", async () => {
  const said = "Um, the the case is, uh, too heavy for for children.";
  const talk = `Ada: ${said}\nBen: Yeah.\nAda: Okay.\nBen: Right.`;
  const { text, sentences } = await glosa.summarize(talk, { sentences: 1 });
  assert.deepEqual([text, sentences[0].text], ["Ada: The case is too heavy for children.", said]);
});

test("filler is never quoted, however much room there is", async () => {
  const talk = [
    "Ada: Okay, yeah, right.",
    "Ben: The supplier has raised the price of the aluminium case by a fifth.",
    "Cy: Yeah. Yeah, right. Mm, I think so, yeah.",
    "Ada: A plastic case would bring the unit cost back under twelve euros.",
    "Ben: Um, well, you know, I mean, sure.",
    "Cy: Okay, great, thanks.",
  ];
  const { sentences } = await glosa.summarize(talk.join("\n"), { ratio: 1 });
  assert.deepEqual(
    sentences.map(({ text }) => text.split(" ")[1]),
    ["supplier", "plastic"],
  );
});

test("text with nothing worth quoting still gives a summary", async () => {
  for (const text of ["Yes.", "# Only a heading", "Ada: Yeah.\nBen: Okay.\nAda: Right.\nBen: Mm.", "the of and"]) {
    assert.notEqual((await glosa.summarize(text)).sentences.length, 0, text);
  }
});

test("a book's summary covers its whole length", async () => {
  const { sentences } = await book.summary();
  const tenths = new Set(sentences.map(({ start }) => Math.floor((10 * start) / book.text.length)));
  assert.equal(tenths.size, 10);
});

test("a longer summary keeps nearly all of a shorter one", async () => {
  const shorter = ids(await book.summary({ words: 400 }));
  const longer = ids(await book.summary({ words: 800 }));
  assert.ok(shorter.filter((id) => longer.includes(id)).length >= 0.85 * shorter.length);
});

test("a budget beyond the shortlist is filled from the first pass", async () => {
  const { stats } = await book.summary({ ratio: 0.75 });
  assert.ok(stats.words > 0.7 * stats.sourceWords, `${stats.words} of ${stats.sourceWords}`);
});

test("a loop is kept whole, and the parts of the method can be switched off", async () => {
  const doc = await glosa.analyze(report(120), { effort: "fast" });
  const roles = ({ sentences }) => new Set(sentences.map(({ role }) => role));
  const summary = await doc.summary({ ratio: 0.8 });
  assert.ok(roles(summary).has("theme") && roles(summary).has("loop"));
  const whole = summary.loops.filter(({ kept }) => kept).flatMap(({ sentences }) => sentences);
  for (const { id, role } of summary.sentences) assert.ok(role !== "loop" || whole.includes(id));

  const plain = roles(await doc.summary({ ratio: 0.8, without: ["themes", "loops"] }));
  assert.ok(!plain.has("theme") && !plain.has("loop"));
});

test("a loop through a passage and its copy does not say it twice", async () => {
  const once = readFileSync(inRoot("www/site/sample.md"), "utf8");
  const doc = await glosa.analyze(`${once}\n\n${once}`, { effort: "fast" });
  for (const words of [200, 400, 600, 800, 1000]) {
    const texts = (await doc.summary({ words })).sentences.map(({ text }) => text);
    assert.equal(new Set(texts).size, texts.length, `at ${words} words`);
  }
});

test("the structure is bounded, its themes are distinct, and its loops run along its edges", async () => {
  const { sentences, edges, themes, loops } = await book.structure();
  assert.ok(sentences.length <= 600 && themes.length > 1 && loops.length > 0);
  assert.equal(new Set(themes.map(({ label }) => label)).size, themes.length);
  const salience = new Map(sentences.map(({ id, salience }) => [id, salience]));
  for (const theme of themes) {
    assert.equal(Math.max(...theme.sentences.map((id) => salience.get(id))), salience.get(theme.peak));
  }
  const joined = new Set(edges.flatMap(({ a, b }) => [`${a} ${b}`, `${b} ${a}`]));
  for (const { sentences: cycle } of loops) {
    assert.ok(cycle.length >= 4 && cycle.every((id, step) => joined.has(`${id} ${cycle.at(step - 1)}`)));
  }
});

test("levels nest, quote only their own part, and merge upward", async () => {
  const chapter = (number) => `# Part ${number}\n\n${report(75, number)}`;
  const doc = await glosa.analyze([1, 2, 3].map(chapter).join("\n\n"), { effort: "fast" });
  const root = await doc.levels({ words: 60 });
  assert.deepEqual(
    root.children.map(({ kind, title, children }) => [kind, title, children.length]),
    [1, 2, 3].map((number) => ["chapter", `Part ${number}`, 3]),
  );
  for (const level of [root, ...root.children, ...root.children.flatMap(({ children }) => children)]) {
    assert.ok(level.sentences.length > 0 && countWords(level.text) <= 60);
    assert.ok(level.sentences.every(({ start, end }) => level.start <= start && end <= level.end));
  }
  for (const part of root.children) {
    assert.ok(ids(part).every((id) => part.children.flatMap(ids).includes(id)));
  }
  for (const { text } of (await doc.levels({ words: 3 })).children) assert.equal(countWords(text), 3);
  await assert.rejects(doc.levels({ words: 0 }), { code: "invalid-option" });
});
