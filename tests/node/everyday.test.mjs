// Short texts as people type them: letters, lists of questions, mail threads, tables and commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGlosa } from "../support/node.mjs";

const glosa = await loadGlosa({ workers: 1 });
const answer = async (doc, query, options) => (await doc.summary({ query, ...options })).text;
const verdict = async (doc, sentence) => (await doc.verify([sentence]))[0].verdict;
const page = (body) => glosa.analyze(new File([`<article>${body}</article>`], "page.html"));

const faq = await glosa.analyze(`# Allotment questions

**Can I keep a cockerel?**
No. Hens are allowed in runs of up to six.

**Is the water free?**
Only from April to September. A hose costs £9 a year.

## Rents

| Plot | Rent | Shed |
| --- | --- | --- |
| Half | £28 | No |
| Full | £52 | Yes |

## Action items

| Task | Owner | Due |
| --- | --- | --- |
| Mend the north gate | Imke | 15 Mar |`);

const tool = await glosa.analyze(`# Tern

Tern copies databases between servers.

## macOS

\`\`\`sh
brew install tern
\`\`\`

## Windows

Download the installer from the releases page.

## Quick start

1. Describe the servers:

   \`\`\`sh
   tern init servers.toml
   \`\`\`

2. Copy the data:

   \`\`\`sh
   tern copy --all
   \`\`\``);

test("what the next sentence takes back comes with it, in an answer and in the mind map", async () => {
  for (const [statement, undoing, query] of [
    ["We wrote that the concert would be on 4 May.", "It has been moved to 11 May.", "When is the concert?"],
    ["A fracture was suspected at first.", "The scan ruled this out.", "Was there a fracture?"],
    ["The new router was initially blamed.", "It was unrelated.", "Was the router at fault?"],
  ]) {
    const doc = await glosa.analyze(`The office opens at nine. ${statement} ${undoing} Parking is behind the hall.`);
    assert.ok((await answer(doc, query)).includes(`${statement} ${undoing}`), query);
    assert.ok((await doc.exportMindMap("markdown")).includes(`${statement} ${undoing}`), query);
  }
});

test("a bare reply comes with its question", async () => {
  assert.match(await answer(faq, "April to September", { words: 14 }), /Is the water free\? Only from April/);
  const map = await faq.exportMindMap("markdown");
  assert.match(map, /Can I keep a cockerel\? No\./);
  assert.match(map, /Is the water free\? Only from April/);
});

test("a table's row answers a question, with its columns named, and stays out of a plain summary", async () => {
  assert.match(await answer(faq, "What is the rent of a full plot?"), /Plot: Full; Rent: £52; Shed: Yes/);
  assert.doesNotMatch((await faq.summary()).text, /£52/);
  for (let words = 3; words <= 20; words++)
    assert.ok((await faq.summary({ query: "rent of a full plot", words })).stats.words <= words);
  const [{ owner, due }] = (await faq.knowledgeMap()).actions;
  assert.deepEqual([owner, due], ["Imke", "15 Mar"]);
});

test("a table of names and values is given no header", async () => {
  const rows = "<tr><td>Founded</td><td>By fishermen</td></tr><tr><td>Berths</td><td>140</td></tr>";
  const doc = await page(
    `<p>The harbour lies at the mouth of the river and is open all year.</p><table>${rows}</table>`,
  );
  assert.match(await answer(doc, "How many berths?"), /Berths \| 140/);
});

test("a command answers a question under its heading, and completes the step that announces it", async () => {
  assert.match(await answer(tool, "How do I install it on macOS?"), /^macOS: brew install tern/m);
  assert.match(await answer(tool, "Where is the installer?"), /^Windows: Download/m);
  assert.match((await tool.summary({ ratio: 1 })).text, /- Describe the servers: tern init servers\.toml\n/);
  assert.match(await tool.skillDraft(), /^2\. Copy the data: tern copy --all/m);
});

test("an answer's heading is not put before later paragraphs, which may be about anything", async () => {
  const doc = await glosa.analyze(`The harvest fair raised a record sum for the school library this year.

Swimming
Lessons start on Monday, and every child must bring a towel and a cap.

Head lice have been reported in two classes, so please check your child's hair.`);
  assert.match(await answer(doc, "When do lessons start?"), /^Swimming: Lessons/m);
  assert.match(await answer(doc, "head lice"), /^Head lice/m);
});

test("items under a bare label belong to the heading above it", async () => {
  const doc = await glosa.analyze(`## Heron K2\n\n**Pros**\n- Light at 16 kg\n- Five-year warranty\n
## Otter Max\n\n**Pros**\n- Stable in waves\n- One-year warranty`);
  assert.match((await doc.summary({ words: 40 })).text, /Heron K2: Pros.*Five-year.*Otter Max: Pros/s);
  assert.equal(await verdict(doc, "The Heron K2 has a five-year warranty."), "supported");
  assert.equal(await verdict(doc, "The Otter Max has a five-year warranty."), "unsupported");
});

test("in a thread of mail, the newest word stands", async () => {
  const thread = `Subject: RE: Venue

Scrap the Lakeside idea, it's over budget. We're going with the Old Mill on 19 June.

On Tue, 5 May 2026 at 09:03, Office <office@example.org> wrote:
> We have decided to hold the retreat at Lakeside Hotel on 12 June.`;
  const doc = await glosa.analyze(thread);
  assert.match(await answer(doc, "Where is the retreat?"), /Old Mill.*12 June\. \(in an earlier mail\)/s);
  assert.match((await doc.knowledgeMap()).decisions.at(-1).overturnedBy.text, /^Scrap/);
});

test("a defeated motion brings the one made instead, and German minutes pair theirs too", async () => {
  const english = await glosa.analyze(`The treasurer proposed that the rent be raised to £55. The motion was defeated.
The secretary proposed that it be raised to £45 instead. Carried unanimously.`);
  assert.match(await answer(english, "£55"), /defeated.*£45 instead\. Carried/s);
  assert.equal(await verdict(english, "The rent was raised to £55."), "unsupported");
  assert.equal(await verdict(english, "The motion to raise the rent to £55 was carried."), "unsupported");
  assert.equal(await verdict(english, "The treasurer proposed raising the rent to £55."), "supported");
  const german = await glosa.analyze(`Der Beirat beantragte, einen Aufzug für 120.000 € einzubauen. Das erschien \
vielen zu teuer. Der Antrag wurde mit 3 zu 7 Stimmen abgelehnt. Die Verwaltung beantragte, die Fa. Nord mit dem Dach zu \
beauftragen. Der Antrag wurde angenommen.`);
  assert.match(await answer(german, "Aufzug"), /einzubauen.*abgelehnt/s);
  assert.match(await answer(german, "Dach"), /die Fa\. Nord mit dem Dach zu beauftragen\. Der Antrag wurde angenommen/);
});

test("the check vouches for nothing that the text only asks, reports or rejects", async () => {
  const doc = await glosa.analyze(`Rumours spread that the reservoir had been poisoned. Tests showed that it is safe.

An earlier version of this story said that 21 firefighters were injured.

## Options we rejected

- Turn off the pumps at night.
- Drain the reservoir.`);
  assert.equal(await verdict(faq, "You can keep a cockerel."), "unverified");
  assert.equal(await verdict(doc, "The reservoir was poisoned."), "unverified");
  assert.equal(await verdict(doc, "Rumours spread that the reservoir was poisoned."), "supported");
  assert.equal(await verdict(doc, "21 firefighters were injured."), "unverified");
  assert.equal(await verdict(doc, "We will turn off the pumps at night."), "unsupported");
  assert.doesNotMatch(await doc.skillDraft(), /## Advice/);
});

test("a date or a time may be written another way", async () => {
  const doc = await glosa.analyze("The pool stays closed until Oct. 19. The next meeting is at 7.30 pm.");
  assert.equal(await verdict(doc, "The pool stays closed until October 19."), "supported");
  assert.equal(await verdict(doc, "The next meeting is at 7:30 pm."), "supported");
  assert.equal(await verdict(doc, "The next meeting is at 7:45 pm."), "unsupported");
});

test("a page's list that was typed with line breaks is a list", async () => {
  const doc = await page(`<p>The report compared ten wealthy countries on poverty and on mobility.</p>
<p>The ranking was as follows:<br>1. Finland<br>2. Norway<br>3. Australia</p>`);
  assert.match(await doc.exportMindMap("markdown"), /as follows: Finland, Norway, Australia/);
});

test("a leaf names its speaker", async () => {
  const doc = await glosa.analyze(`Ana: I cannot bake the cake, because my oven has died.
Bo: Then I will order one from the bakery today.
Ana: Please ask for lemon icing and seventy candles.`);
  assert.match(await doc.exportMindMap("markdown"), /Bo: Then I will order/);
});

test("no question or answer drops out of the mind map", async () => {
  const doc = await glosa.analyze(`Can I return sale items? Only if they are unworn and tagged.

Is car parking free? Yes, for club members.

Is the pool heated? Yes, for club members.`);
  assert.match(await doc.exportMindMap("markdown"), /sale items\? Only if.*parking free\? Yes.*heated\? Yes/s);
});

test("each of two tables has its own header", async () => {
  const tables = ["| Plan | Price |\n|---|---|\n| Basic | £25 |", "| City | Staff |\n|---|---|\n| Leeds | 40 |"];
  const text = `We sell two plans.\n\n${tables.join("\n\n")}`;
  for (const input of [text, new File([text], "a.md"), [`We sell two plans.\n\n${tables[0]}`, tables[1]]])
    assert.match(await answer(await glosa.analyze(input), "staff in Leeds"), /City: Leeds; Staff: 40/);
});

test("numbers that run on under a new heading take that heading", async () => {
  const doc = await glosa.analyze(`# Security

## Do

1. Lock your screen at lunch.
2. Report lost badges.

## Do not

3. Share your password with colleagues.
4. Plug in unknown drives.`);
  assert.match(await answer(doc, "share password"), /^Do not:\n- Share/m);
  assert.equal(await verdict(doc, "Share your password with colleagues."), "unsupported");
});

test("a condition, a note or an adjective turns nothing round", async () => {
  const doc = await glosa.analyze(`# Handbook

If your card is rejected:

- Call your bank.
- Try another card.

Note: Smoking is prohibited indoors. Guests may smoke on the terrace.

## Exams

Postponed exams must be taken by 30 June.`);
  for (const sentence of ["Call your bank.", "Guests may smoke on the terrace."])
    assert.equal(await verdict(doc, sentence), "supported", sentence);
  const { deadlines, recommendations } = await doc.knowledgeMap();
  assert.match(deadlines[0].text, /^Postponed exams/);
  assert.ok(!recommendations.some(({ forbids }) => forbids));
});

test("nothing ties one document to the next", async () => {
  for (const texts of [
    ["The hall is booked. The chair proposed a new roof.", "Rejected. The parcel went back to its sender."],
    ["The hall is booked for the vote. Any questions?", "Only members may vote at the meeting."],
    ["The hall is booked. To start the server, type:", "```\nrm cache\n```\n\nThat clears the old files."],
  ]) {
    const doc = await glosa.analyze(texts);
    const { sentences } = await doc.summary({ ratio: 1, pin: [0, 1], stretch: true });
    const { needs, display, text } = sentences.find(({ id }) => id === 1);
    assert.deepEqual([needs.filter((id) => id > 1), display], [[], text]);
    assert.ok(sentences.every(({ id, needs }) => id < 2 || needs.every((other) => other > 1)));
  }
});

test("an excluded lead-in, verdict or command reaches neither the result nor an LLM", async () => {
  const doc = await glosa.analyze(`# Rules

Staff at Zqx must not:

- Share a password with anyone.
- Leave the safe open overnight.

The chair proposed a new roof for the depot. The motion was defeated by Zqx.

Log in with this:

\`\`\`
mysql -pZqx
\`\`\``);
  const { sentences } = await doc.outline();
  const ids = (words) => sentences.flatMap(({ start, end }, id) => (doc.text.slice(start, end).match(words) ? id : []));
  for (const pin of [[], ids(/Share a|proposed/)]) {
    const options = { exclude: ids("Zqx"), pin, words: 60 };
    assert.doesNotMatch(await doc.exportSummary("markdown", options), /Zqx/);
    for (const strategy of pin.length > 0 ? ["hybrid", "recursive"] : []) {
      const prompts = [];
      const llm = (prompt) => prompts.push(prompt) && "Share a password with anyone. The depot got a new roof.";
      const { text } = await doc.rewrite({ ...options, strategy, llm });
      assert.ok(prompts.length > 0);
      assert.doesNotMatch([text, ...prompts].join("\n"), /Zqx/);
    }
  }
});

test("groups of lines are the same with any line ending", async () => {
  const letter = `He went home on Monday and is well.

STOPPED MEDICINES
Aspirin 75 mg daily
Codeine as needed

Foods to offer:
Thickened vegetable soup
Porridge with banana

The clinic will see him in June`;
  for (const ending of ["\n", "\r\n", "\r"]) {
    const doc = await glosa.analyze(letter.replaceAll("\n", ending));
    assert.match(await answer(doc, "aspirin"), /STOPPED MEDICINES:\n- Aspirin/);
    assert.match(await answer(doc, "clinic"), /^The clinic/m);
  }
});
