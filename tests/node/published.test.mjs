import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGlosa } from "../support/node.mjs";
import { countWords, report } from "../support/texts.mjs";

const glosa = await loadGlosa();
const analyze = (text) => glosa.analyze(text, { effort: "fast" });
const publish = (doc, options) => doc.summary({ method: "published", ...options });
const ids = (summary) => summary.sentences.map((sentence) => sentence.id);
const doc = await analyze(report(300));

test("a count of sentences is met exactly and a count of words is never exceeded, at any length", async () => {
  for (const length of [1, 9, 10, 50, 51, 300, 4_000]) {
    const doc = await analyze(report(length));
    for (const sentences of [1, 7, Math.ceil(length * 0.9)].filter((count) => count <= length)) {
      assert.equal((await publish(doc, { sentences })).sentences.length, sentences, `${sentences} of ${length}`);
    }
    for (const words of [3, 40, 400]) {
      const used = countWords((await publish(doc, { words })).text);
      assert.ok(used > 0 && used <= words, `${used} words for ${words}`);
      assert.ok(length < 50 || used > words - 25, `only ${used} words for ${words}`);
    }
    doc.dispose();
  }
});

test("its own themes and loops are kept, marked and in the order of the text", async () => {
  const summary = await publish(doc, { ratio: 0.3 });
  const withRole = (role) => summary.sentences.filter((sentence) => sentence.role === role).map(({ id }) => id);
  const peaks = summary.themes.map((theme) => theme.peak);
  const steps = summary.loops.flatMap((loop) => loop.sentences).filter((id) => !peaks.includes(id));
  assert.deepEqual([peaks.length, summary.loops.length, summary.stats.method], [3, 2, "published"]);
  assert.deepEqual(new Set(withRole("theme")), new Set(peaks));
  assert.deepEqual(new Set(withRole("loop")), new Set(steps));
  assert.ok(summary.themes.every((theme) => theme.label !== "" && theme.sentences.includes(theme.peak)));
  assert.deepEqual(
    ids(summary),
    ids(summary).toSorted((a, b) => a - b),
  );
  assert.deepEqual(await publish(doc, { ratio: 0.3 }), summary);
});

test("pins and exclusions hold", async () => {
  const before = ids(await publish(doc, { sentences: 10 }));
  const pin = [5, 6, 7, 8].filter((id) => !before.includes(id));
  const summary = await publish(doc, { sentences: 10, pin, exclude: before });
  const named = [...summary.themes, ...summary.loops].flatMap((feature) => feature.sentences);
  assert.equal(summary.sentences.length, 10);
  assert.ok(pin.length > 0 && pin.every((id) => ids(summary).includes(id)));
  assert.ok([...ids(summary), ...named].every((id) => !before.includes(id)));
});

test("a query draws the summary towards its subject", async () => {
  const mentions = async (query) => (await publish(doc, { ratio: 0.3, query })).text.split("barley").length;
  assert.ok((await mentions("barley harvest")) > (await mentions(undefined)));
});

test("a log that repeats one line is sampled along its length", async () => {
  const log = await analyze("The pump ran without any fault today. ".repeat(400));
  assert.deepEqual(
    ids(await publish(log, { sentences: 4 })).map((id) => Math.floor(id / 100)),
    [0, 1, 2, 3],
  );
});
