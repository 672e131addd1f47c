// A sentence can owe its meaning to what stands over it or after it: a lead-in, a heading, a vote, an exception.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGlosa } from "../support/node.mjs";

const glosa = await loadGlosa({ workers: 1 });

const ward = await glosa.analyze(`Mrs Alvarez is 84 and lives alone after a hip operation. She has trouble swallowing.

Foods to offer:
Porridge with mashed banana
Thickened vegetable soup

Foods to avoid:
Toast and crackers
Grapefruit juice

Discontinued
Warfarin 3 mg every evening
Codeine 30 mg at night

Call the nurse if:

She has a temperature above 38 degrees.

The wound is red or leaking.

She may walk to the garden with her frame. Only when a carer is beside her, though.`);

const cleaner = await glosa.analyze(`SAFETY SHEET FOR BRIGHTLINE OVEN GEL

Brightline is a caustic gel for ovens and grills. It causes severe burns.

Never use on
- Aluminium trays and foil
- Painted or lacquered wood

First aid

If swallowed:
Rinse the mouth with water.
Call a poison centre at once.

DO NOT:
1. Induce vomiting in the patient.
2. Neutralise the gel with vinegar.

Storage

Small amounts may be rinsed down the drain. This is not permitted where the house has a septic tank.`);

const notes = await glosa.analyze(`# Tern release notes

Tern is a command-line tool that copies databases between servers.

## 5.0

### Removed

- Copying from Ingres servers.
- Running on 32-bit Windows.

## 4.2

### New

- Copying from Ingres servers.
- A dry run prints the plan.

## Myths

Tern locks every table while it copies. Tern needs a root account.

## Hints

- Never
  - Copy onto a live replica.
  - Share one log between runs.
- Keep the old server for a week.`);

const board = await glosa.analyze(`Minutes of the rowing club's board

1. Boathouse roof
The surveyor found rot in three beams. Ms Okafor moved to borrow $80,000 for a new roof. Mr Lind seconded.
Dr Amin moved an amendment to halve the loan. The amendment was carried. Members asked about the interest rate.
The motion failed, 3 to 4.

2. Junior fees
Mr Lind proposed waiving fees for rowers under sixteen. About forty juniors would benefit.
MOTION CARRIED.

3. Old launch
A motion to sell the coaching launch was made by Dr Amin. After discussion, the motion was tabled until May.

4. Regatta
The captain recommended holding the regatta in September. Not approved.
It was suggested that the club hire a caterer. Deferred to the next meeting.`);

const terms = await glosa.analyze(`These terms govern your use of the Pixelbox photo storage service.

We will never show your photos to anyone else. The above is subject to any court order that we receive.

You can cancel at any time for a full refund. Refunds are paid within ten days. This section does not apply to annual plans.

Gift cards can be exchanged for cash. Unless your state forbids it, this right ends after thirty days.

Members must not:
(a) share an account with other people;
(b) resell storage space.

The foregoing does not apply to business accounts.`);

async function idOf(doc, words) {
  const { sentences } = await doc.outline();
  return sentences.findIndex(({ start, end }) => doc.text.slice(start, end).includes(words));
}

/** Whatever the length, with or without a query for it, `words` come only in a text that matches `pattern`. */
async function always(doc, words, pattern) {
  let seen = 0;
  for (const query of [undefined, words]) {
    for (let length = 24; length <= 160; length += 8) {
      const { text, stats } = await doc.summary({ query, words: length });
      assert.ok(stats.words <= length, text);
      if (!text.includes(words)) continue;
      seen++;
      assert.match(text, pattern);
    }
  }
  assert.ok(seen > 0, `no summary holds "${words}"`);
}

/** With nothing but other items between the two. */
const under = (lead, item) => new RegExp(`${lead}( \\[…\\])?\\n+( *- .*\\n)* *- ${item}`);

test("a line with no bullet comes under its own lead-in", async () => {
  await always(ward, "Grapefruit juice", under("Foods to avoid:", "Grapefruit"));
  await always(ward, "Thickened vegetable soup", under("Foods to offer:", "Thickened"));
  await always(ward, "Codeine 30 mg", under("Discontinued", "Codeine"));
  await always(ward, "The wound is red", under("Call the nurse if:", "The wound"));
  await always(ward, "She may walk", /^She may walk/m);
});

test("an item comes under the heading or the item that governs its list", async () => {
  await always(cleaner, "Painted or lacquered", under("Never use on:", "Painted"));
  await always(cleaner, "Neutralise the gel", under("DO NOT:", "Neutralise"));
  await always(notes, "Running on 32-bit", under("5.0 › Removed:", "Running"));
  await always(notes, "Share one log", /- Never( \[…\])?\n( {2}- .*\n)* {2}- Share/);
});

test("prose comes with a heading that reverses it", async () => {
  await always(notes, "needs a root account", /^Myths: .*needs a root account/m);
});

test("a heading is not put before what it does not govern", async () => {
  await always(cleaner, "Rinse the mouth", /^If swallowed:/m);
  await always(cleaner, "Small amounts", /^(Storage: )?Small amounts/m);
});

test("the same item under opposite headings is no repeat", async () => {
  assert.match((await notes.summary({ ratio: 1, query: "Ingres" })).text, /Removed:\n- Copying.*New:\n- Copying/s);
});

test("the heading goes wherever the sentence does", async () => {
  const options = { sentences: 1, pin: [await idOf(notes, "32-bit")] };
  assert.equal((await notes.summary(options)).sentences[0].heading, "5.0 › Removed");
  for (const format of ["text", "markdown", "grouped"])
    assert.match(await notes.exportSummary(format, options), /5\\?\.0.*Removed.*32-bit/s);
});

test("a question is answered from the words of headings and lead-ins", async () => {
  const removed = await notes.summary({ query: "What was removed in 5.0?", sentences: 2 });
  assert.equal(removed.answer.found, true);
  assert.match(removed.text, /Removed:\n- Copying.*\n- Running/);
  assert.match((await ward.summary({ query: "What was discontinued?" })).text, /Warfarin.*Codeine/s);
});

test("a motion and its verdict come together", async () => {
  const pairs = [
    ["borrow $80,000", "The motion failed"],
    ["halve the loan", "The amendment was carried"],
    ["waiving fees", "MOTION CARRIED"],
    ["sell the coaching launch", "tabled until May"],
    ["regatta in September", "Not approved"],
    ["hire a caterer", "Deferred to the next"],
  ];
  for (const [motion, verdict] of pairs) {
    await always(board, motion, new RegExp(verdict));
    if (verdict === verdict.toUpperCase()) continue;
    const { sentences } = await board.summary({ sentences: 2, pin: [await idOf(board, verdict)] });
    assert.ok(sentences[0].text.includes(motion), sentences[0].text);
  }
});

test("a right comes with its exception", async () => {
  await always(terms, "never show your photos", /court order/);
  await always(terms, "You can cancel", /annual plans/);
  await always(terms, "exchanged for cash", /thirty days/);
  await always(terms, "share an account", /business accounts/);
  await always(cleaner, "rinsed down the drain", /septic tank/);
  await always(ward, "walk to the garden", /Only when a carer/);
});

test("a sentence that is forced in alone names what it lacks", async () => {
  const notices = async (doc, words, length = { sentences: 1 }) =>
    (await doc.summary({ ...length, pin: [await idOf(doc, words)] })).notices.join("\n");
  assert.match(await notices(terms, "resell storage"), /“Members must not:”/);
  assert.match(await notices(board, "borrow $80,000"), /“The motion failed, 3 to 4\.”/);
  for (let words = 1; words <= 20; words++) {
    const { text, notices } = await cleaner.summary({ words, pin: [await idOf(cleaner, "Induce vomiting")] });
    if (text.includes("Induce")) assert.match([text, ...notices].join("\n"), /DO NOT/);
    else assert.notDeepEqual(notices, []);
  }
  assert.equal(await notices(ward, "Grapefruit", { sentences: 2 }), "");
});

const verdicts = async (doc, sentences) => (await doc.verify(sentences)).map(({ verdict }) => verdict);

test("the check reads an item with the words that turn it round", async () => {
  const inverted = [
    [terms, "Members may share an account with other people."],
    [terms, "Members can resell storage space."],
    [cleaner, "Induce vomiting in the patient."],
    [cleaner, "Use the gel on painted or lacquered wood."],
    [ward, "Offer her grapefruit juice."],
    [ward, "She takes Warfarin 3 mg every evening."],
    [notes, "Tern 5.0 supports running on 32-bit Windows."],
    [notes, "Copy onto a live replica."],
  ];
  for (const [doc, claim] of inverted) assert.deepEqual(await verdicts(doc, [claim]), ["unsupported"], claim);
  const faithful = [
    [terms, "Members must not share an account with other people."],
    [terms, "Members may not resell storage space."],
    [cleaner, "Do not induce vomiting in the patient."],
    [cleaner, "Rinse the mouth with water."],
    [ward, "Avoid grapefruit juice."],
    [ward, "Warfarin 3 mg every evening was discontinued."],
    [notes, "Never copy onto a live replica."],
    [notes, "Keep the old server for a week."],
  ];
  for (const [doc, claim] of faithful) assert.deepEqual(await verdicts(doc, [claim]), ["supported"], claim);
});

test("the check vouches for no myth", async () => {
  const [{ verdict, problem }] = await notes.verify(["Tern needs a root account."]);
  assert.equal(verdict, "unverified");
  assert.match(problem, /“Myths”/);
});

test("an LLM is shown an item with its heading, and a wrong rewording gives way to both", async () => {
  const prompts = [];
  const llm = (prompt) => {
    prompts.push(prompt);
    return "Induce vomiting in the patient.";
  };
  const { text } = await cleaner.rewrite({ llm, words: 60, pin: [await idOf(cleaner, "Induce")] });
  assert.match(prompts[0], /DO NOT: .*Induce/);
  assert.match(text, /^DO NOT: .*Induce/);
});

test("what is listed as not to be done is a ban, and neither advice nor a procedure", async () => {
  for (const [doc, words] of [
    [cleaner, "Induce vomiting"],
    [notes, "Copy onto a live"],
    [ward, "Grapefruit juice"],
    [terms, "resell storage"],
  ]) {
    const map = await doc.knowledgeMap();
    const items = [...map.recommendations, ...map.obligations].filter(({ text }) => text.includes(words));
    assert.deepEqual(
      items.map(({ forbids }) => forbids),
      [true],
      words,
    );
    assert.match(items[0].context, /not|never|avoid/i);
    assert.ok(!map.processes.some(({ steps }) => steps.some(({ text }) => text.includes(words))));
    const sections = (await doc.skillDraft())
      .split(/^## /m)
      .slice(1)
      .filter((section) => section.includes(words));
    assert.ok(sections.some((section) => section.startsWith("Anti-patterns")));
    for (const section of sections)
      assert.match(section, new RegExp(`(not|never|avoid):?\\n( {2}- .*\\n)* {2}- .*${words}`, "i"));
  }
});

test("a lead-in that only sets a condition or warns of forgetting bans nothing", async () => {
  const doc = await glosa.analyze(`Parking permits are issued by the town hall.

If you do not have a permit:
- Park in the visitors' bay.
- Ask at the desk for a day ticket.

Don't forget to:
- Display the ticket in the windscreen.
- Lock the gate behind you.

To avoid a fine, follow these steps:
1. Renew the permit in March.
2. Remove the old sticker from the car.`);
  const map = await doc.knowledgeMap();
  assert.ok(map.recommendations.length > 0 && map.processes.length > 0);
  assert.deepEqual(
    map.recommendations.filter(({ forbids }) => forbids),
    [],
  );
  const claims = ["Park in the visitors' bay.", "Lock the gate behind you.", "Renew the permit in March."];
  assert.deepEqual(await verdicts(doc, claims), ["supported", "supported", "supported"]);
});

test("minutes give each verdict as a decision on its motion", async () => {
  const { decisions, recommendations } = await board.knowledgeMap();
  const pairs = decisions.map(({ context, text }) => `${context} ${text}`).join("\n");
  for (const pair of [/borrow.*failed/, /halve.*carried/, /waiving.*CARRIED/, /September.*Not approved/])
    assert.match(pairs, pair);
  assert.deepEqual(recommendations, []);
});

test("a leaf of the mind map keeps the lead-in that turns it round", async () => {
  assert.match(await terms.exportMindMap("markdown"), /Members must not:.*resell/);
});

test("a rewording that skips the verdict gets it back, and is cut with it", async () => {
  const motion = "Ms Okafor moved to borrow $80,000 for a new roof.";
  const llm = () => `The surveyor found rot in three beams. ${motion}`;
  assert.match((await board.rewrite({ llm, words: 60 })).text, /new roof\. The motion failed/);
  for (let words = 8; words <= 30; words++) {
    const { text } = await board.rewrite({ llm, words });
    assert.equal(text.includes("borrow"), text.includes("The motion failed"), text);
  }
  const { notices } = await board.rewrite({ llm, words: 60, exclude: [await idOf(board, "The motion failed")] });
  assert.match(notices.join(" "), /limit or take back/);
});

test("a model that files a ban as advice changes nothing", async () => {
  const llm = (prompt) => {
    const line = Number(/^\W*(\d+).*Share one log/m.exec(prompt)?.[1]);
    const items = line ? [{ line, kind: "advice", text: "Share one log between runs." }] : [];
    return JSON.stringify({ summary: [], items, processes: [], overview: [], rules: [] });
  };
  for (const verify of [true, false]) {
    const sections = (await notes.skillDraft({ llm, verify })).split(/^## /m).filter((it) => it.includes("Share one"));
    assert.ok(sections.length > 0);
    for (const section of sections) assert.match(section, /Never:?\n( {2}- .*\n)* {2}- Share one/);
  }
});
