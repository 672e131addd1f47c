import assert from "node:assert/strict";
import { test } from "node:test";
import { Summarizer } from "../../dist/lib/summarizer.js";
import { countWords, report } from "../support/texts.mjs";

const text = report(24).replace(/^## .*\n\n/, "");
const summarize = async (options, input = text) => (await Summarizer.create(options)).summarize(input);

test("create reports progress from 0 to 1 and keeps its options", async () => {
  const shares = [];
  const monitor = (events) => events.addEventListener("downloadprogress", ({ loaded }) => shares.push(loaded));
  const summarizer = await Summarizer.create({
    monitor,
    sharedContext: "Minutes",
    expectedInputLanguages: ["EN-gb", "en-GB"],
  });
  assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
  const { type, format, length, sharedContext, expectedInputLanguages, outputLanguage } = summarizer;
  assert.deepEqual(
    [type, format, length, sharedContext, expectedInputLanguages, outputLanguage],
    ["key-points", "markdown", "short", "Minutes", ["en-GB"], null],
  );
});

test("each type has the API's lengths", async () => {
  for (const [index, length] of ["short", "medium", "long"].entries()) {
    assert.equal((await summarize({ length })).match(/^\* \S/gm).length, [3, 5, 7][index]);
    for (const type of ["tldr", "teaser"])
      assert.equal((await summarize({ type, length })).match(/crowns/g).length, [1, 3, 5][index]);
    const words = countWords(await summarize({ type: "headline", length }));
    assert.ok(words >= 10 && words <= [12, 17, 22][index], String(words));
  }
});

test("the input stays text in Markdown, and is unchanged in plain text", async () => {
  const input = "The tag <img src=x> breaks the page when 2*3*4 is typed.";
  assert.equal(await summarize({ type: "tldr", format: "plain-text" }, { toString: () => input }), input);
  assert.match(await summarize({ type: "tldr" }, input), /\\<img src=x\\>/);
});

test("the stream adds up to the summary, and an empty input gives an empty one", async () => {
  const summarizer = await Summarizer.create();
  const chunks = [];
  for await (const chunk of summarizer.summarizeStreaming(text)) chunks.push(chunk);
  assert.equal(chunks.join(""), await summarizer.summarize(text));
  assert.equal(await summarizer.summarize(" \n"), "");
});

test("errors are the API's", async () => {
  await assert.rejects(Summarizer.create({ type: "poem" }), TypeError);
  await assert.rejects(Summarizer.availability({ outputLanguage: "not a tag" }), RangeError);
  const translation = { expectedInputLanguages: ["de"], outputLanguage: "en" };
  assert.equal(await Summarizer.availability(translation), "unavailable");
  await assert.rejects(Summarizer.create(translation), { name: "NotSupportedError" });
  await assert.rejects(summarize({ outputLanguage: "ja" }), { name: "NotSupportedError" });

  const summarizer = await Summarizer.create();
  const huge = "é".repeat(summarizer.inputQuota / 2 + 1);
  await assert.rejects(summarizer.summarize(huge), {
    name: "QuotaExceededError",
    requested: await summarizer.measureInputUsage(huge),
  });
  const reason = new Error("changed my mind");
  await assert.rejects(summarizer.summarize(text, { signal: AbortSignal.abort(reason) }), reason);
  const running = summarizer.summarize(report(400));
  summarizer.destroy();
  await assert.rejects(running, { name: "AbortError" });
  assert.throws(() => summarizer.summarizeStreaming(text), { name: "AbortError" });
});
