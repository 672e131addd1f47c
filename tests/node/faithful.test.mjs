// True sentences can make a false summary. Each test is one way in which they do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadGlosa } from "../support/node.mjs";

const glosa = await loadGlosa({ workers: 1 });
const open = (name) => glosa.analyze(readFileSync(new URL(`../fixtures/summaries/${name}`, import.meta.url), "utf8"));
const [allergy, remote, committee, audit] = [
  await open("allergy.txt"),
  await open("remote.txt"),
  await open("committee.txt"),
  await open("audit.md"),
];

async function idOf(doc, words) {
  const { sentences } = await doc.outline();
  return sentences.findIndex(({ start, end }) => doc.text.slice(start, end).includes(words));
}

async function everyLength(doc, options) {
  const summaries = [];
  for (let words = 30; words <= 240; words += 7) summaries.push(await doc.summary({ ...options, words }));
  return summaries;
}

/** At every length, with and without the query, `first` is never there without `second`; and it is there sometimes. */
async function neverWithout(doc, first, second, query) {
  const summaries = [...(await everyLength(doc)), ...(await everyLength(doc, { query }))];
  const quoting = summaries.filter(({ text }) => text.includes(first));
  assert.ok(quoting.length > 0, `no summary holds "${first}"`);
  for (const { text } of quoting) assert.ok(text.includes(second), text);
}

test("a myth comes with its correction", async () => {
  await neverWithout(allergy, "keep peanuts away", "shows the opposite", "Should parents keep peanuts from babies?");
});

test("a claim comes with the sentence that limits it", async () => {
  await neverWithout(allergy, "Skin tests can tell", "not reliable", "What can skin tests tell?");
});

test("a myth gives way when its correction is excluded", async () => {
  for (const { text } of await everyLength(allergy, { exclude: [await idOf(allergy, "the opposite")] })) {
    assert.doesNotMatch(text, /keep peanuts away/);
  }
});

test("a myth that is pinned where its correction cannot fit is shown with a warning", async () => {
  const summary = await allergy.summary({ sentences: 1, pin: [0] });
  assert.match(summary.notices.join(), /take back/);
  assert.deepEqual((await allergy.summary({ sentences: 2, pin: [0] })).notices, []);
});

test("a correction need not open on a stock phrase", async () => {
  const pairs = [
    "Many people believe that cracking knuckles causes arthritis. A long study of hand X-rays found no connection.",
    "Sugar makes children hyperactive, say generations of parents. Twelve controlled trials say it does not.",
    "The warranty covers the motor for ten years. This excludes damage caused by commercial use.",
    "Goldfish remember for three seconds. Goldfish do not remember for three seconds, but for months.",
  ];
  const doc = await glosa.analyze(pairs.join("\n\n"));
  for (const [place, pair] of pairs.entries()) {
    assert.equal((await doc.summary({ sentences: 2, pin: [2 * place] })).text, pair);
  }
});

test("a correction is not said twice, but each motion keeps a verdict in the same words", async () => {
  const correction = "In reality, carrots do nothing for the night vision of a healthy adult.";
  const beliefs = [
    "Many people believe that pilots ate them to see bombers.",
    "Children were told to eat them for their eyes.",
  ];
  const { text } = await glosa.summarize(beliefs.map((belief) => `${belief} ${correction}`).join("\n\n"), {
    words: 99,
  });
  assert.equal(text.split(correction).length - 1, 1);
  assert.ok(text.endsWith(correction), text);

  const talk = "Ada: I propose a rubber case.\nBen: Agreed.\nAda: I suggest yellow buttons.\nBen: Agreed.";
  assert.equal((await glosa.summarize(talk, { words: 99 })).text, talk);
});

test("what could not be read is told in the notices, and in every export", async () => {
  const source = (name) => ({ name, text: `Tides turn at ${name}.`, reading: { warnings: ["A page is missing."] } });
  const doc = await glosa.analyze(["a", "b", "c", "d", "e", "f", "g"].map(source));
  const { notices } = await doc.summary();
  assert.deepEqual([notices.length, notices[0]], [6, "a: A page is missing."]);
  assert.match(notices[5], /2 more/);
  for (const format of ["text", "markdown", "grouped"])
    assert.match(await doc.exportSummary(format), /page is missing/);
});

test("corrections are followed in other languages", async () => {
  const texts = {
    de: "Lange glaubte man, dass Spinat besonders viel Eisen enthält. Das Gegenteil ist richtig. Linsen und Hirse liefern dem Körper deutlich mehr. Frisches Gemüse sollte man nur kurz in der Pfanne garen.",
    ru: "Долгое время считалось, что шпинат особенно богат железом. На самом деле железа в нём немного. Чечевица и пшено дают организму гораздо больше. Свежие овощи лучше готовить недолго.",
    zh: "长期以来人们认为菠菜含铁特别丰富。事实恰恰相反。扁豆和小米能提供更多营养。新鲜蔬菜不宜久煮。",
  };
  for (const [language, text] of Object.entries(texts)) {
    const { sentences, stats } = await glosa.summarize(text, { sentences: 2, pin: [0] });
    assert.equal(stats.language, language);
    assert.deepEqual([sentences[1].id, sentences[1].role], [1, "context"], language);
  }
});

test("the last word on a matter wins", async () => {
  const query = "Will the remote have a screen?";
  await neverWithout(remote, "will have a colour screen", "we drop the screen", query);
  assert.match((await remote.summary({ query, sentences: 1 })).text, /we drop the screen/);
});

test("a new date or a new choice overtakes the old one, though nobody says so", async () => {
  const doc = await glosa.analyze(`Maya: I think we should launch on March 3 with the full feature set.
Leo: Works for me.
Maya: Great, so the launch is March 3.
Sam: For the database, let's use Postgres since the team knows it.
Leo: Agreed.
Sam: The security audit found two critical bugs in the payment flow.
Leo: Fixing the bugs takes at least three weeks.
Maya: We'll launch on April 14.
Sam: About the database, hosting quotes came in really high for Postgres.
Leo: Then let's go with SQLite for now.`);
  const answerTo = async (query) => (await doc.summary({ query, sentences: 1 })).text;
  assert.match(await answerTo("When is the launch?"), /April 14/);
  assert.match(await answerTo("which database will we use"), /SQLite/);
  assert.match(await answerTo("What did Leo say?"), /^Leo:/);
  await neverWithout(doc, "March 3", "April 14", "When is the launch?");
});

test("the last word wins in minutes too", async () => {
  const minutes = `The board approved the move of the archive to the old brewery. Membership rose to nine hundred.
The roof fund stands at twelve thousand. Volunteers catalogued the maps in spring.
In October the board cancelled the move to the brewery. The next meeting is in January.`;
  const summary = await glosa.summarize(minutes, { query: "Where is the archive going?", words: 30 });
  assert.match(summary.text, /cancelled the move/);
});

test("a proposal never appears without its outcome", async () => {
  await neverWithout(remote, "I propose a rubber case", "go with the rubber case", "What was proposed for the case?");
  await neverWithout(remote, "add speech recognition", "needs a licence", "speech recognition");
});

test("each motion keeps its own vote", async () => {
  await neverWithout(committee, "I move amendment 3", "amendment 3 is not agreed", "cap on rent deposits");
  await neverWithout(committee, "I move amendment 4", "amendment 4 is agreed", "damp inspection");
  const { text } = await committee.summary({ sentences: 2, pin: [await idOf(committee, "I move amendment 3")] });
  assert.doesNotMatch(text, /amendment 4/);
});

test("a decision brings the turns that led to it, each with its speaker and time", async () => {
  const summary = await remote.summary({ sentences: 3, pin: [await idOf(remote, "go with the rubber")] });
  assert.deepEqual(summary.text.split("\n"), [
    "[10:04] Tomas: I propose a rubber case in yellow, which survives a fall and is easy to spot.",
    "[10:05] Ruth: Rubber is cheaper than titanium because the mould already exists.",
    "[10:06] Ines: Then we'll go with the rubber case.",
  ]);
  for (const { text } of await everyLength(remote)) assert.doesNotMatch(text, /: (Yeah|Okay|Mm-hmm|Right, yeah)\./);
});

test("every gap is marked, in the text and in each export", async () => {
  const pin = [await idOf(committee, "I move amendment 3"), await idOf(committee, "amendment 4 is agreed")];
  for (const method of ["default", "published"]) {
    const options = { sentences: 2, pin, method };
    const texts = [(await committee.summary(options)).text];
    for (const format of ["text", "markdown", "grouped"]) texts.push(await committee.exportSummary(format, options));
    for (const text of texts) assert.match(text, /private tenancy\. \[…\]\s.*Six voted/s);
  }
  for (const { text, sentences } of await everyLength(allergy)) {
    const gaps = sentences.filter(({ id }, place) => place > 0 && id !== sentences[place - 1].id + 1);
    assert.equal(text.split("[…]").length - 1, gaps.length);
    assert.deepEqual(
      gaps,
      sentences.filter(({ gapBefore }) => gapBefore),
    );
  }
});

test("a list item keeps its lead-in, and a cut list says so", async () => {
  await neverWithout(audit, "open a training school", "We recommend that", "training school for pilots");
  const [first, second, third] = [
    await idOf(audit, "publish a"),
    await idOf(audit, "replace the"),
    await idOf(audit, "open a"),
  ];
  assert.match(
    (await audit.summary({ sentences: 2, pin: [second] })).text,
    /harbour master:.*cranes.*\(1 of 3 items\)$/s,
  );
  assert.doesNotMatch((await audit.summary({ sentences: 4, pin: [first, second, third] })).text, /of 3/);
  for (const { text } of await everyLength(audit)) assert.doesNotMatch(text, /harbour master:(?!\s+(\[…\]\s+)?- )/);
});

test("an opening that leans on another sentence brings it, or is flagged", async () => {
  await neverWithout(allergy, "She expects results", "Imke Sandoval", "When are results on egg allergy expected?");
  const pin = [await idOf(audit, "This sum")];
  const [context, leaning] = (await audit.summary({ sentences: 2, pin })).sentences;
  assert.deepEqual([context.role, leaning.dangling, leaning.needs], ["context", false, [context.id]]);
  assert.equal((await audit.summary({ sentences: 1, pin })).sentences[0].dangling, true);
});

test("an opening that only seems to lean brings nothing", async () => {
  const text = `Ferries cross the strait hourly. This report examines ferry safety. Lifeboats are old.
It is important to replace the lifeboats. Crews drill monthly. Those who fail the drill are retrained.`;
  for (const id of [1, 3, 5]) {
    assert.equal((await glosa.summarize(text, { sentences: 1, pin: [id] })).sentences[0].dangling, false, `${id}`);
  }
});

test("a question that the text does not answer is told so, with the words that it lacks", async () => {
  const query = "What did the Department of Agriculture find?";
  const summary = await audit.summary({ query });
  assert.deepEqual(summary.answer, { found: false, missingWords: ["Agriculture"] });
  assert.match(summary.text, /^\[No good match/);
  assert.match(await audit.exportSummary("markdown", { query }), /No good match.*Agriculture/);
  assert.equal((await audit.summary({ query: "how do volcanoes erupt" })).answer.found, false);
  const answered = await audit.summary({ query: "What did the Department of Transport find?" });
  assert.equal(answered.answer.found, true);
  assert.match(answered.text, /corroded cables/);
});

test("a question in other words than the text's is answered", async () => {
  const summary = await audit.summary({ query: "How many dock employees were hurt?", sentences: 1 });
  assert.match(summary.text, /eleven injuries/);
  assert.equal(summary.answer.found, true);
});

test("a slip of spelling is no missing word", async () => {
  const { answer } = await allergy.summary({ query: "What does Professor Sandovál study?" });
  assert.deepEqual(answer, { found: true, missingWords: [] });
  const spelled = "Ana: The L_C_D_ is too dim in sunlight.\nBo: We can order a brighter panel.\nAna: Please do.";
  assert.deepEqual((await glosa.summarize(spelled, { query: "Is the LCD dim in sunlihgt?" })).answer, answer);
});

test("the sections that gave nothing are listed, each with a sentence that would cover it", async () => {
  const options = { sentences: 1, pin: [await idOf(audit, "Night crews")] };
  const { omittedSections } = await audit.summary(options);
  assert.deepEqual(
    omittedSections.map(({ title }) => title),
    ["Findings", "The seal colony", "Recommendations"],
  );
  assert.match(omittedSections[1].best.text, /seals|animals/);
  assert.match(await audit.exportSummary("text", options), /Not covered: Findings; The seal colony; Recommendations/);
});
