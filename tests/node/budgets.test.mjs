import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadGlosa } from "../support/node.mjs";
import { countWords, report } from "../support/texts.mjs";

const glosa = await loadGlosa({ workers: 1 });
const fixture = (name) => readFileSync(new URL(`../fixtures/summaries/${name}`, import.meta.url), "utf8");
const names = ["allergy.txt", "remote.txt", "audit.md"];
const docs = [];
for (const name of names) docs.push(await glosa.analyze(fixture(name)));
docs.push(await glosa.analyze(names.map((name) => ({ name, text: fixture(name) }))));
const [allergy, remote, audit, several] = docs;

const SETTINGS = [{}, { method: "published" }, { query: "what does it cost?" }, { query: "zebra migration" }];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function forEachSetting(check) {
  for (const doc of docs) for (const setting of SETTINGS) await check(doc, setting);
}

test("neither the sentences nor the text exceed a budget of words, and neither is ever empty", async () => {
  await forEachSetting(async (doc, setting) => {
    for (const words of [1, 2, 5, 11, 23, 30, 47, 90, 160, 260, 1000]) {
      const { text, sentences, stats } = await doc.summary({ ...setting, words });
      assert.ok(countWords(text) >= 1 && countWords(text) <= words, `${words}: ${text}`);
      assert.ok(sum(sentences.map((sentence) => countWords(sentence.text))) <= words);
      assert.equal(stats.words, countWords(text));
      for (const { text, start, end } of sentences) assert.equal(text, doc.text.slice(start, end));
    }
    const { text } = await doc.summary({ ...setting, ratio: 0.25 });
    assert.ok(countWords(text) <= 0.25 * countWords(doc.text));
  });
});

test("a count of sentences is met exactly", async () => {
  await forEachSetting(async (doc, setting) => {
    for (const sentences of [1, 2, 3, 5, 8, 15]) {
      assert.equal((await doc.summary({ ...setting, sentences })).sentences.length, sentences);
    }
  });
  assert.equal((await allergy.summary({ sentences: 500 })).sentences.length, 16);
});

test("the caller's counter holds for the whole text, even if it is not additive", async () => {
  const counters = [(text) => text.length, (text) => Math.ceil((text.length / 20) ** 1.5)];
  await forEachSetting(async (doc, setting) => {
    for (const countTokens of counters) {
      for (const tokens of [3, 40, 300]) {
        const { text } = await doc.summary({ ...setting, tokens, countTokens });
        assert.ok(text && countTokens(text) <= tokens, `${tokens}: ${text}`);
      }
    }
  });
});

test("without a counter, a budget of tokens errs on the short side but is used", async () => {
  const words = countWords((await allergy.summary({ tokens: 200 })).text);
  assert.ok(words >= 80 && words <= 200 / 1.4, `${words}`);
});

test("when no sentence fits, the best is cut at a word and the summary says so", async () => {
  for (const [input, text] of [
    ["The 🦭 colony on the northern breakwater doubled in size.", "The 🦭 colony on…"],
    ["北方防波堤上的海豹数量翻了一番。", "北方防…"],
  ]) {
    const summary = await glosa.summarize(input, { words: 3 });
    assert.equal(summary.text, text);
    assert.equal(summary.sentences[0].text, input.slice(0, summary.sentences[0].end));
    assert.ok(summary.stats.truncated && /cut short/.test(summary.notices[0]));
  }
});

test("a cut sentence ends alike under every kind of budget, and shows no markup", async () => {
  const doc = await glosa.analyze(
    "# Seals\n\nThe **grey seals** of [the breakwater](https://example.org) doubled in number.",
  );
  const countTokens = (text) => text.length;
  for (const options of [{ words: 4 }, { ratio: 0.5 }, { tokens: 2 }, { tokens: 7 }, { tokens: 25, countTokens }]) {
    const { text, sentences } = await doc.summary(options);
    assert.match(text, /^The[a-z ]*…$/);
    assert.equal(sentences[0].display, text);
  }
});

test("with `stretch`, the length grows to hold the pins and what they need, and no further", async () => {
  for (const length of [{ words: 3 }, { sentences: 1 }, { tokens: 5 }]) {
    const { sentences, notices } = await allergy.summary({ ...length, pin: [0], stretch: true });
    assert.deepEqual([sentences.map(({ id }) => id), notices], [[0, 1], []]);
  }
  const roomy = { words: 120, pin: [0] };
  assert.deepEqual(await allergy.summary({ ...roomy, stretch: true }), await allergy.summary(roomy));
});

test("every long view of a long text can be stopped midway", async () => {
  const doc = await glosa.analyze(report(3000), { effort: "fast" });
  await doc.summary();
  for (const view of [
    (call) => doc.summary({ ratio: 1, ...call }),
    (call) => doc.summary({ sentences: 2900, query: "barley", ...call }),
    (call) => doc.exportSummary("grouped", { ratio: 1, ...call }),
    (call) => doc.levels(call),
  ]) {
    const stop = new AbortController();
    await assert.rejects(view({ signal: stop.signal, onProgress: () => stop.abort() }), { code: "aborted" });
  }
});

test("with no length given, the length follows the document", async () => {
  const lengthOf = async (text) => (await glosa.summarize(text, { effort: "fast" })).stats.words;
  const [short, long] = [await lengthOf(report(40)), await lengthOf(report(700))];
  assert.ok(short >= 50 && short <= 120 && long > short, `${short}, ${long}`);
});

test("a bad option is named", async () => {
  for (const [options, message] of [
    [{ words: 0 }, /`words`.*at least 1/],
    [{ sentences: 2.5 }, /`sentences`.*whole number/],
    [{ tokens: -4 }, /`tokens`/],
    [{ ratio: 30 }, /`ratio`.*at most 1/],
    [{ words: 50, ratio: 0.2 }, /`words`.*`ratio`/],
    [{ pin: [999] }, /`pin`.*999/],
    [{ pin: [2], exclude: [2] }, /`pin`.*`exclude`/],
    [{ excludeSections: [0] }, /`excludeSections`.*no sentence/],
    [{ query: "why ".repeat(2000) }, /`query`.*limit/],
  ]) {
    await assert.rejects(audit.summary(options), { code: "invalid-option", message });
  }
});

test("a bad option is refused before the text is read", async () => {
  const options = [
    { words: 0 },
    { wrods: 9 },
    { countTokens: 1 },
    { pin: [1], exclude: [1] },
    { query: "?".repeat(5000) },
  ];
  for (const bad of options) {
    const stages = [];
    const onProgress = ({ stage }) => stages.push(stage);
    await assert.rejects(glosa.summarize(report(4000), { ...bad, onProgress }), { code: "invalid-option" });
    assert.deepEqual(stages, []);
  }
});

test("an empty document beside another adds no labels", async () => {
  const [alone, beside] = [await glosa.analyze(report(9)), await glosa.analyze([report(9), ""])];
  assert.equal((await beside.summary()).text, (await alone.summary()).text);
  assert.doesNotMatch(await beside.exportSummary("markdown"), /Document/);
});

test("pins are kept in the order given until the budget ends, and exclusions hold", async () => {
  const summary = await allergy.summary({ sentences: 2, pin: [11, 9, 15] });
  assert.deepEqual(
    summary.sentences.map(({ id }) => id),
    [9, 11],
  );
  assert.deepEqual(summary.notices, ["A pinned sentence does not fit this length."]);
  const exclude = (await allergy.summary({ words: 60 })).sentences.map(({ id }) => id);
  assert.ok((await allergy.summary({ ratio: 1, exclude })).sentences.every(({ id }) => !exclude.includes(id)));
  const staff = (await audit.outline()).sections.findIndex(({ title }) => title === "Staff");
  assert.doesNotMatch((await audit.summary({ ratio: 1, excludeSections: [staff] })).text, /Pilots retire|Night crews/);
});

test("what two documents both say is said once, but a different figure is no repeat", async () => {
  const { text } = await glosa.summarize(
    [
      {
        name: "a.txt",
        text: "The river bridge closed on Monday after engineers found cracks. Repairs will cost 4 million.",
      },
      {
        name: "b.txt",
        text: "Engineers found cracks, and the river bridge was closed on Monday. Repairs will cost 9 million.",
      },
    ],
    { words: 100 },
  );
  assert.equal(text.match(/cracks/g).length, 1);
  assert.match(text, /\[a\.txt\].*4 million.*\[b\.txt\].*9 million/s);
});

test("each line of an export keeps its source, page, or speaker and time", async () => {
  const paged = await glosa.analyze({
    blocks: [
      {
        text: "Tides turn twice a day. Spring tides follow the full moon.",
        marks: [
          { offset: 0, page: 4 },
          { offset: 24, page: 5 },
        ],
      },
    ],
  });
  for (const format of ["text", "markdown", "grouped"]) {
    assert.match(await paged.exportSummary(format), /a day\. \(p\. 4\).*full moon\. \(p\. 5\)/s);
    assert.match(await remote.exportSummary(format, { ratio: 1 }), /10:\d\d\\?\] (\*\*)?Ruth:/);
    const lines = (await several.exportSummary(format, { words: 150 })).split("\n");
    for (const { display, locator } of (await several.summary({ words: 150 })).sentences) {
      assert.ok(
        lines.some((line) => line.includes(display) && line.includes(`(${locator.source})`)),
        display,
      );
    }
  }
});

test("grouping does not part a claim from its correction", async () => {
  const grouped = await allergy.exportSummary("grouped", { words: 120, pin: [0] });
  assert.match(grouped, /^## Summary \(\d+ of 16 sentences, \d+% shorter\)/m);
  assert.match(grouped, /a peanut allergy\. Newer research shows the opposite\./);
});

test("the user's text stays text in Markdown", async () => {
  const text = "Click <img src=x> or ![pixel](https://example.com/p.png) for *free* offers.";
  const doc = await glosa.analyze({ title: "# [Sale](x)", blocks: [{ kind: "turn", speaker: "<b>Eve", text }] });
  for (const format of ["markdown", "grouped"]) {
    assert.doesNotMatch(await doc.exportSummary(format), /(?<!\\)(<|\[(?!…)|\*free|:\/\/)/);
  }
});
