import assert from "node:assert/strict";
import { test } from "node:test";
import { judgeCases } from "../../benches/support/rewordings.mjs";
import { Glosa } from "../../dist/lib/index.js";
import { inRoot } from "../../scripts/shell.mjs";
import { BRIDGE } from "../support/llm.mjs";
import { loadGlosa } from "../support/node.mjs";

const glosa = await loadGlosa();

/** `cases` maps each sentence to its verdict, or to a pattern for the problem of an unsupported one. */
async function assertVerdicts(text, cases) {
  const doc = await glosa.analyze(text);
  const checks = await doc.verify(Object.keys(cases));
  for (const { text, verdict, problem } of checks) {
    const wanted = cases[text];
    assert.equal(verdict, wanted instanceof RegExp ? "unsupported" : wanted, `${text} ${problem}`);
    if (wanted instanceof RegExp) assert.match(problem, wanted);
    assert.equal(problem === undefined, verdict === "supported");
  }
  return checks;
}

test("nine in ten faults are caught, and nine in ten faithful rewordings pass", async () => {
  const results = await judgeCases(glosa, inRoot("tests/fixtures/rewordings.txt"));
  const share = (cases, wanted) => cases.filter(({ verdict }) => verdict === wanted).length / cases.length;
  const [faithful, faults] = [true, false].map((is) => results.filter(({ label }) => (label === "faithful") === is));
  assert.ok(share(faults, "unsupported") >= 0.9);
  assert.ok(share(faithful, "supported") >= 0.9);
});

test("each kind of fault is named in a reader's words", () =>
  assertVerdicts(`${BRIDGE} Ada Quill thanked Ben Marsh for the survey.`, {
    "Repairs will take twelve months.": /has “nine” here, not “twelve”/,
    "Buses now make a detour through Westbury.": /has “Eastfield” here, not “Westbury”/,
    "The council will charge the shopkeepers rent until the bridge reopens.": /says “not charge them rent/,
    "The county has not agreed to pay half of the cost.": /says “not agreed.*does not deny/,
    "The takings of Mill Lane's shopkeepers have risen by a third.": /“risen” where the source says “fallen”/,
    "Ben Marsh thanked Ada Quill for the survey.": /traded places/,
    "Ben Marsh was thanked for the survey by Ada Quill.": "supported",
    "A temporary footbridge will open in May with a brass band, fireworks and speeches.": /nothing of “brass band/,
  }));

test("faults made of the text's own words are caught, and rewordings of like shape pass", async () => {
  const results = await judgeCases(glosa, inRoot("tests/fixtures/subtle-rewordings.txt"));
  const flagged = (is) => results.filter(({ label, verdict }) => is(label) && verdict === "unsupported").length;
  for (const kind of ["term", "joined", "certainty", "unit"]) {
    assert.ok(2 * flagged((label) => label === kind) >= results.filter(({ label }) => label === kind).length, kind);
  }
  assert.ok(flagged((label) => label === "faithful") <= 2);
});

test("a swapped noun, a lost doubt, a wider claim, a made-up cause and another unit are named", () =>
  assertVerdicts(`${BRIDGE} Some buses run late. The piers may collapse.`, {
    "Shopkeepers may use the footbridge if they dismount.": /“Cyclists” here, not “Shopkeepers”/,
    "The piers will collapse.": /only “may collapse”/,
    "All buses run late.": /“All” where the source says “Some”/,
    "A temporary footbridge will open because the county agreed to pay half.": /not that one causes/,
    "Repairs will cost €240,000 and take nine months.": /in pounds, not in euros/,
    "Repairs will cost £240,000 and take nine months.": "supported",
    "The piers could fall down.": "supported",
    "The piers are liable to collapse.": "supported",
  }));

test("a check of a document read at `fast` leaves the encoder alone", async () => {
  const own = await Glosa.load();
  const doc = await own.analyze(BRIDGE, { effort: "fast" });
  const stages = new Set();
  const checks = await doc.verify(["The council shut the bridge on 4 March.", "Penguins adore jazz."], {
    onProgress: ({ stage }) => stages.add(stage),
  });
  own.dispose();
  assert.deepEqual(
    checks.map(({ verdict }) => verdict),
    ["supported", "unsupported"],
  );
  assert.deepEqual([...stages], ["select"]);
});

test("a number keeps its minus and its bound, and a denial in other words is one", () =>
  assertVerdicts(
    `The low was -4.5 degrees. The fund's balance was −€60k. Its result was $(2.4) million. Lead was <7 ppb. Rooms 10-12 are shut.
The fee is no more than 30 euros. She denies any dizziness. The scan ruled out a fracture.`,
    {
      "The low was 4.5 degrees.": /is negative/,
      "The low was minus 4.5 degrees.": "supported",
      "The fund's balance was €60k.": /is negative/,
      "Its result was $2.4 million.": /is negative/,
      "Its result was a loss of $2.4 million.": "supported",
      "Lead was >7 ppb.": /less than “7”/,
      "Lead was below 7 ppb.": "supported",
      "Rooms 10 to 12 are shut.": "supported",
      "The fee is at least 30 euros.": /less than “30”/,
      "She has dizziness.": /denial/,
      "She has no dizziness.": "supported",
      "The scan showed a fracture.": /denial/,
    },
  ));

test("thousands are the same number however they are grouped", async () => {
  const sentence = (sum) => `Cette année, la ville a dépensé ${sum} € pour les travaux du nouveau pont.`;
  const spellings = ["2 340 000", "2\u202f340\u202f000", "2.340.000", "2340000"];
  for (const source of spellings) {
    const doc = await glosa.analyze(`Le conseil municipal a présenté son budget hier soir. ${sentence(source)}`);
    const checks = await doc.verify([...spellings, "2 430 000"].map(sentence));
    assert.deepEqual(
      checks.map(({ verdict }) => verdict === "unsupported"),
      [false, false, false, false, true],
    );
  }
});

test("a negation elsewhere in the sentence excuses no other", () =>
  assertVerdicts("Mara Voss will join the panel but will have no vote. Guests may not swim without a permit.", {
    "Mara Voss will not join the panel.": /not join/,
    "Guests may swim without a permit.": /not swim/,
    "Guests need a permit to swim.": "supported",
  }));

test("a merged sentence cites each of its sources, a fault the one it distorts, and an invention none", async () => {
  const [merged, distorted, invented] = await assertVerdicts(BRIDGE, {
    "Repairs will take 9 months, and a temporary footbridge opens in May.": "supported",
    "Repairs will cost 420,000 pounds.": /240,000/,
    "Penguins adore volcanic jazz festivals.": /does not say this/,
  });
  const openings = ({ sources }) => sources.map(({ start }) => BRIDGE.slice(start, start + 7)).sort();
  assert.deepEqual([merged, distorted, invented].map(openings), [["A tempo", "Repairs"], ["Repairs"], []]);
});

test("support is found anywhere in a long text", async () => {
  const filler = Array.from(
    { length: 3000 },
    (_, day) => `On day ${day} the council paid for repairs to road ${day % 97}.`,
  );
  const text = [...filler.slice(0, 2000), BRIDGE, ...filler.slice(2000)].join("\n\n");
  const [{ sources }] = await assertVerdicts(text, {
    "The bus detour via Eastfield makes every trip 12 minutes longer.": "supported",
    "The bus detour via Eastfield makes every trip 45 minutes longer.": /“twelve”/,
  });
  assert.match(sources[0].text, /^Buses now/);
});

test("a transcript's words are held to their speaker", () =>
  assertVerdicts(
    `Nora: I will send the budget to the auditors on Friday.\nFelix: We should postpone the launch until the spring.
Nora: The warehouse is nearly full.\nFelix: I can rent a second warehouse near the port.`,
    {
      "Felix said they should postpone the launch until spring.": "supported",
      "Nora will send the auditors the budget on Friday.": "supported",
      "Nora said they should postpone the launch until spring.": /“Felix” here, not “Nora”/,
    },
  ));

test("what cannot be judged is unverified", async () => {
  await assertVerdicts(BRIDGE, { "": "unverified", "It is so.": "unverified", ["bridge ".repeat(1e5)]: "unverified" });
  const readings = (first) => `The gauge read ${Array.from({ length: 90 }, (_, day) => first + day).join(", ")}.`;
  await assertVerdicts(`${BRIDGE} ${readings(1)}`, { [readings(2)]: "unverified" });
  await assertVerdicts(
    "Die Brücke wurde im März gesperrt, weil sie Risse hat. Die Reparatur kostet 240.000 Euro und dauert neun Monate.",
    {
      "Die Brücke wurde im März gesperrt, weil sie Risse hat.": "supported",
      "Die Brücke wurde im März nicht gesperrt.": "unverified",
      "Die Reparatur kostet 420.000 Euro.": /420\.000/,
    },
  );
  await assertVerdicts("大桥因为出现裂缝而关闭。维修需要九个月。", { "大桥没有关闭。": "unverified" });
});

test("anything but a list of strings is refused", async () => {
  const doc = await glosa.analyze(BRIDGE);
  for (const wrong of ["A sentence.", [1], undefined])
    await assert.rejects(doc.verify(wrong), { code: "invalid-option" });
  await assert.rejects(doc.verify(Array(10_001).fill("")), { code: "too-large" });
  assert.deepEqual(await doc.verify([]), []);
});
