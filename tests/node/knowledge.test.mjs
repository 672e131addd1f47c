import assert from "node:assert/strict";
import { test } from "node:test";
import { checkedMap, fitsSchema, MINUTES, shown } from "../support/knowledge.mjs";
import { docxParts, makeZip } from "../support/make-files.mjs";
import { loadGlosa } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const glosa = await loadGlosa();
const mapOf = async (input, options) => checkedMap(await glosa.analyze(input, { effort: "fast", ...options }));
const pick = (items, ...keys) => items.map((item) => keys.map((key) => item[key]));
const minutes = await mapOf(MINUTES);

const STORY = `She stood at the window until the lamps were lit. He had not come, and her sister was asleep.
“I must go before Friday, whatever my aunt may say,” she whispered. Her brother should have written to her.
He found her in the garden. She would not look at him. “You must not follow me,” she told him.
His horse was waiting at the gate. She watched him ride away. The road lay like a ribbon across the moor.`;
const GERMAN = `Der Mieter muss die Miete bis zum dritten Werktag zahlen. Die Kaution beträgt 1.500 € und wird verzinst.
Die Wohnung darf nicht ohne Erlaubnis untervermietet werden. Der Vermieter kümmert sich um die Heizung.
Schäden sind dem Vermieter sofort zu melden. Das Treppenhaus wird jede Woche gereinigt.`;

test("each list holds the sentences that belong in it, and no others", () => {
  const expected = {
    concepts: ["A layover is"],
    claims: ["Our survey found"],
    decisions: ["The committee decided", "If the wind", "If the gauge"],
    recommendations: ["Publish the timetable", "Add a shelter"],
    obligations: ["The operator must", "Crew members must not", "If the wind"],
    deadlines: ["Chloe will", "Ana to send", "The operator must"],
    amounts: ["The pilot carried", "Ridership rose"],
    failures: ["The winter timetable"],
    insights: ["It turns out"],
    metaphors: ["The pier is like"],
    changes: ["Ridership rose"],
    quotes: ["Ben said"],
    references: ["The rules are published"],
  };
  for (const [list, openings] of Object.entries(expected)) {
    const found = shown(minutes[list]).map((text, index) => text.slice(0, openings[index]?.length));
    assert.deepEqual(found, openings, list);
  }
  assert.deepEqual(minutes.notices, []);
});

test("actions have their owners and dates", () => {
  assert.deepEqual(pick(minutes.actions, "owner", "due"), [
    ["Chloe", "by Friday"],
    ["Ana", "by 14 March"],
    ["Ben", undefined],
    ["Chloe", undefined],
  ]);
});

test("a speaker owns what they take on, and a decision that is taken back says so", async () => {
  const { actions, decisions } = await mapOf(`Ana: We decided to ship the tablet version in June.
Ben: I'll send the supplier our forecast tomorrow.
Ana: Chloe, can you book the test lab by Friday?
Chloe: Sure. Should we send a survey as well?
Ben: The screens cost too much, so let's drop the tablet version.
Ana: Fine.`);
  assert.deepEqual(pick(actions, "owner", "due"), [
    ["Ben", "tomorrow"],
    ["Chloe", "by Friday"],
  ]);
  assert.match(decisions[0].overturnedBy.text, /drop the tablet/);
});

test("an entry keeps its lead-in, which is not counted itself", async () => {
  const { obligations } = await mapOf(
    "The Tenant shall not:\n\n(a) keep a dog;\n\n(b) sublet the flat; or\n\n(c) paint the walls.",
  );
  assert.deepEqual(
    pick(obligations, "context", "owner", "forbids"),
    Array(3).fill(["The Tenant shall not:", "The Tenant", true]),
  );
});

test("a lead-in that was set as a heading still speaks for its list", async () => {
  const leadIn = "To keep the harbour open in winter, we recommend that the port authority make efforts to";
  const { recommendations } = await mapOf(`## ${leadIn}\n\n- dredge the channel\n- light the buoys`);
  assert.deepEqual(pick(recommendations, "context").flat(), [leadIn, leadIn]);
});

test("words that only look like duties are left out", async () => {
  const map = await mapOf(`"Goods" shall mean the items in the order. Must the buyer inspect them?
The forms that must be signed are in the drawer. The delay should help the other side. It should be noted that prices vary.
By 2005 the firm had closed two plants. The parcel must have been lost.`);
  assert.deepEqual([map.obligations, map.recommendations, map.deadlines], [[], [], []]);
  assert.deepEqual(pick(map.concepts, "name"), [["Goods"]]);
});

test("a reason makes a claim of an argument, but not of an event", async () => {
  const rest = "The north quay is old. Container cranes stand on it. Gulls nest nearby. The channel is wide.";
  const claimsIn = async (opening) => (await mapOf(`${opening} ${rest}`)).claims.length;
  assert.equal(await claimsIn("The north quay is unsafe for container cranes because the channel is too deep."), 1);
  assert.equal(await claimsIn("The harbour master closed the north quay on Monday because a crane fell."), 0);
  assert.equal(await claimsIn("We believe that the evidence provides a reasonable basis for our findings."), 0);
});

test("lists are complete, however long", async () => {
  const text = Array.from({ length: 400 }, (_, n) => `The supplier must deliver lot ${n} for $${n + 1},000 by 3 May.`);
  const { counts, amounts } = await mapOf(text.join("\n\n"));
  assert.deepEqual([counts.obligations, counts.deadlines, counts.amounts], [400, 400, 400]);
  assert.deepEqual(amounts[399].values, ["$400,000"]);
});

test("a list that fills more than a map can hold is refused, and the document still works", async () => {
  const lots = Array.from({ length: 70_000 }, (_, n) => `You must pay $${n} by 3 May.`);
  const doc = await glosa.analyze(lots.join("\n\n"), { effort: "fast" });
  await assert.rejects(doc.knowledgeMap(), { code: "too-large", message: /200000 entries/ });
  assert.equal((await doc.summary({ sentences: 1 })).sentences.length, 1);
  doc.dispose();
});

test("a number that opens a sentence is an amount, unless it numbers a clause", async () => {
  const { amounts, obligations } = await mapOf(
    "3.5 million people use the ferry.\n\n2.5 percent of them cycle.\n\n4.2 Cyclists must dismount.",
  );
  assert.deepEqual(pick(amounts, "values").flat(2), ["3.5 million", "2.5 percent"]);
  assert.equal(obligations.length, 1);
});

test("an amount keeps its minus or its brackets, and a dash is no minus", async () => {
  const { amounts } = await mapOf(
    "The return was -2.5%. Cash moved by −€60k. The result was $(2.4) million. Fees are 3-4%. The balance is $-80.",
  );
  assert.deepEqual(pick(amounts, "values").flat(2), ["-2.5%", "−€60k", "$(2.4) million", "3-4%", "$-80"]);
});

test("a duty is laid on the party that bears it, and an exemption is none", async () => {
  const { obligations } = await mapOf(`The Seller shall not be obliged to replace goods damaged by the Buyer.
Under no circumstances shall the Seller open the crates. In no event shall the Seller be liable for delay.
The order must be signed and dated by the Buyer. Crates must be made of wood supplied by the Carrier.`);
  assert.deepEqual(pick(obligations, "owner", "forbids"), [
    ["the Seller", true],
    ["the Buyer", undefined],
    [undefined, undefined],
  ]);
});

test("each way to define a term or assign a task is read", async () => {
  const { concepts, actions } = await mapOf(`# Notes

A "berth" is a place where a ship lies. These floats are called fenders.

## Glossary

Draught: the depth of a hull below the water.

## Action items

- Repaint the buoys on Friday (Ana)
- ACTION: Ben to order rope`);
  assert.deepEqual(pick(concepts, "name").flat().sort(), ["Draught", "berth", "fenders"]);
  assert.deepEqual(pick(actions, "owner", "due"), [
    ["Ana", "on Friday"],
    ["Ben", undefined],
  ]);
});

test("a step shows no number of its own, and a topic says where each chunk first names it", async () => {
  const doc = await glosa.analyze(
    `Follow these steps:\n\n(1) Open the lid.\n\n(2) Press the button.\n\n${report(400)}`,
  );
  const [{ processes, index }, { sentences }] = [await checkedMap(doc), await doc.outline()];
  assert.deepEqual(shown(processes[0].steps), ["Open the lid.", "Press the button."]);
  const { chunks, firstMentions } = index.find(({ name }) => name === "north quay");
  assert.ok(chunks.length > 1 && firstMentions.length === chunks.length);
  for (const id of firstMentions) assert.match(doc.text.slice(sentences[id].start, sentences[id].end), /north quay/);
});

test("a process has its steps in order, and the choices among them", () => {
  const [{ name, steps, decisionPoints }] = minutes.processes;
  assert.equal(name, "Refuelling procedure");
  assert.deepEqual(
    shown(steps).map((step) => step.split(" ")[0]),
    ["Stop", "Connect", "If", "Open"],
  );
  assert.deepEqual(pick(decisionPoints, "condition"), [["If the gauge sticks"]]);
});

test("numbered instructions are steps in every format, and bulleted ones are advice", async () => {
  const steps = ["Open the valve on the tank.", "Drain the old oil.", "Close the valve again."];
  const intro = "The pump at the boathouse needs care twice a year.";
  const html = (tag) =>
    new File([`<p>${intro}</p><${tag}>${steps.map((step) => `<li>${step}</li>`).join("")}</${tag}>`], "a.html");
  const markdown = (mark) => new File([[`${intro}\n`, ...steps.map((step) => `${mark} ${step}`)].join("\n")], "a.md");
  const docx = (format) => {
    const list = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr></w:pPr>';
    const paragraph = (text, properties = "") => `<w:p>${properties}<w:r><w:t>${text}</w:t></w:r></w:p>`;
    const numbering = `<w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0"><w:numFmt w:val="${format}"/></w:lvl></w:abstractNum>
      <w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num>`;
    const body = paragraph(intro) + steps.map((step) => paragraph(step, list)).join("");
    return new File([makeZip(docxParts(body, { numbering }))], "a.docx");
  };
  for (const file of [html("ol"), markdown("1."), `# Pump\n\n${await markdown("1.").text()}`, docx("decimal")]) {
    assert.deepEqual(shown((await mapOf(file)).processes[0].steps), steps, file.name);
  }
  for (const file of [html("ul"), markdown("-"), docx("bullet")]) {
    const { processes, recommendations } = await mapOf(file);
    assert.deepEqual([processes, shown(recommendations)], [[], steps], file.name);
  }
});

test("a lead-in makes steps of bullets", async () => {
  const { processes, actions } = await mapOf(
    "To do so, follow these steps:\n\n- Open the lid.\n- Press the red button.",
  );
  assert.deepEqual([processes[0].steps.length, actions], [2, []]);
});

test("steps told in prose are a process, and a series of reasons is none", async () => {
  const told = await mapOf(
    "First, the grapes are crushed. The juice is then fermented in steel. Finally, the wine is bottled.",
  );
  assert.equal(told.processes[0].steps.length, 3);
  const argued = await mapOf("The plan has two faults. First, it is dear. Second, it is slow.");
  assert.deepEqual(argued.processes, []);
});

test("a concept is related to what shares its sentences", async () => {
  const { concepts } =
    await mapOf(`Latency is the time that a request takes. An error budget is a measure of allowed failure.
High latency eats into the error budget. Latency rises under load.`);
  const [{ name, mentions, related }] = concepts;
  assert.deepEqual([name, mentions], ["Latency", 3]);
  assert.equal(related.find((other) => other.name === "error budget").text, "High latency eats into the error budget.");
});

test("fiction binds nobody", async () => {
  const map = await mapOf(STORY);
  assert.deepEqual([map.kind, map.obligations, map.recommendations, map.deadlines], ["narrative", [], [], []]);
  assert.deepEqual(shown(map.metaphors), ["The road lay like a ribbon across the moor."]);
  assert.match(map.notices[0], /fiction/);
});

test("another language is said to be one, and its missing lists have no count", async () => {
  const map = await mapOf(GERMAN);
  assert.match(map.notices[0], /English only/);
  assert.deepEqual(map.counts, { amounts: 1, quotes: 0, references: 0 });
  assert.deepEqual(map.amounts[0].values, ["1.500 €"]);
});

test("each document of a collection is read in its own voice", async () => {
  const files = Object.entries({ "minutes.md": MINUTES, "story.txt": STORY, "miete.txt": GERMAN });
  const map = await mapOf(files.map(([name, text]) => new File([text], name)));
  assert.deepEqual(pick(map.chunks, "source"), [[0], [1], [2]]);
  assert.deepEqual(shown(map.obligations), shown(minutes.obligations));
  assert.ok(map.obligations.every(({ locator }) => locator.source === "minutes.md"));
  assert.match(map.notices.join(" "), /miete\.txt.*story\.txt/);
});

test("chunks cover the text, keep to their size and start at headings", async () => {
  const text = Array.from({ length: 8 }, (_, part) => `## Part ${part}\n\n${report(90).replace(/^#.*$/gm, "")}`).join(
    "\n\n",
  );
  const { chunks, index } = await mapOf(text);
  assert.ok(chunks.length > 2);
  for (const [id, { start, tokens }] of chunks.entries()) {
    assert.ok(tokens <= 4400 && text.startsWith("## Part", start));
    assert.equal(text.slice(chunks[id - 1]?.end ?? 0, start).trim(), "");
  }
  assert.ok(index.length > 0 && index.every((topic) => topic.chunks.includes(topic.chunk)));
});

test("tiny and repetitive texts give small maps", async () => {
  const rule = "Visitors must wear a helmet on the building site.";
  for (const text of [rule, `${rule} `.repeat(500)]) {
    const map = await mapOf(text);
    assert.deepEqual([shown(map.overview), shown(map.obligations)], [[rule], [rule]]);
    assert.ok(map.index.some(({ name }) => name === "building site"));
  }
  for (const text of [
    "Word",
    "# Only a heading",
    "İİİ must İ, if İ 🙂 must, shall.",
    "Step 1\n\nStep 2",
    "a. \n\nb. x",
  ])
    await mapOf(text);
});

test("the schema refuses a map that is not one", () => {
  assert.ok(!fitsSchema({ ...minutes, obligations: [{ text: "No span." }] }));
  assert.ok(!fitsSchema({ ...minutes, claims: [{ ...minutes.claims[0], extra: 1 }] }));
});
