import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Glosa, GlosaError } from "../../dist/lib/index.js";
import { root } from "../../scripts/shell.mjs";
import { loadGlosa } from "../support/node.mjs";
import { countWords, report } from "../support/texts.mjs";

const glosa = await loadGlosa({ workers: 2 });
const text = report(60);

const failsWith = (call, code, message = /./) =>
  assert.rejects(call, (error) => {
    assert.ok(error instanceof GlosaError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });

/** The stages that a call reports, and whether the encoder ran. */
async function progressOf(call) {
  const events = [];
  const result = await call((progress) => events.push(progress));
  return { result, events, batches: events.findLast(({ stage }) => stage === "encode")?.total ?? 0 };
}

test("a summary quotes the text by UTF-16 offsets, in order and within its budget", async () => {
  const given = `Café 🎉 openings rose in \ud83d the old town this year.\r\n\r\n${text}`;
  const doc = await glosa.analyze(given);
  assert.equal(doc.text, given);
  const summary = await doc.summary({ words: 90, pin: [0] });
  assert.ok(summary.sentences.length > 1 && countWords(summary.text) <= 90);
  let position = 0;
  for (const { text, start, end, role } of summary.sentences) {
    assert.equal(text, given.slice(start, end));
    assert.ok(start >= position && ["theme", "loop", "detail", "context"].includes(role));
    position = end;
  }
  doc.dispose();
  await failsWith(doc.summary(), "disposed");
});

test("the same input gives the same summary, whatever the workers and the cache hold", async () => {
  const single = await Glosa.load({ workers: 1 });
  const long = report(300, 2);
  const [first, second] = [await glosa.summarize(long), await glosa.summarize(long)];
  assert.deepEqual(second, first);
  assert.deepEqual(await single.summarize(long), first);
  single.dispose();
});

test("embed gives unit vectors that follow meaning", async () => {
  const [cat, kitten, tax] = await glosa.embed([
    "A cat sleeps on the sofa.",
    "The kitten naps on a couch.",
    "Taxes rose.",
  ]);
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  assert.ok(cat instanceof Float32Array && cat.length === 384 && Math.abs(dot(cat, cat) - 1) < 1e-4);
  assert.ok(dot(cat, kitten) > dot(cat, tax) + 0.3);
  assert.deepEqual(await glosa.embed([]), []);
});

test("each mistake gets its own error, and the next call works", async () => {
  await failsWith(glosa.summarize(""), "empty-input");
  await failsWith(glosa.summarize(" \n\t"), "empty-input");
  await failsWith(glosa.summarize([]), "empty-input");
  await failsWith(glosa.summarize(42), "invalid-input");
  await failsWith(glosa.summarize({ text: 42 }), "invalid-input");
  await failsWith(glosa.embed("one string"), "invalid-input");
  await failsWith(glosa.summarize("word ".repeat(5_000_000)), "too-large", /20 MB/);
  for (const [name, value] of [
    ["words", -1],
    ["words", "ten"],
    ["words", Number.NaN],
    ["ratio", 2],
    ["wrods", 5],
    ["effort", "max"],
    ["method", "best"],
    ["signal", 1],
    ["countTokens", 1],
  ]) {
    await failsWith(glosa.summarize(text, { [name]: value }), "invalid-option", new RegExp(name));
  }
  await failsWith(glosa.summarize(text, null), "invalid-option");
  await failsWith(Glosa.load({ workers: 0 }), "invalid-option", /workers/);
  assert.equal((await glosa.summarize(text, { sentences: 3, words: undefined })).sentences.length, 3);
});

test("effort decides the share that the encoder sees", async () => {
  const share = async (input, effort) => (await glosa.summarize(input, { effort })).stats.encodedShare;
  const long = report(400, 3);
  assert.equal(await share(text, "auto"), 1);
  assert.equal(await share(long, "fast"), 0);
  const shortlisted = await share(long, "auto");
  assert.ok(shortlisted > 0 && shortlisted < 0.6, String(shortlisted));
  assert.equal(await share(long, "full"), 1);
});

test("an edited document encodes only what changed", async () => {
  const original = report(60, 4);
  const batches = async (input) => (await progressOf((onProgress) => glosa.summarize(input, { onProgress }))).batches;
  assert.ok((await batches(original)) > 3);
  assert.equal(await batches(original), 0);
  assert.equal(await batches(`${original} The council then closed the old bridge for repairs.`), 1);
});

test("a first summary comes before the encoder runs, and progress never passes its total", async () => {
  const order = [];
  const { result, events } = await progressOf((onProgress) =>
    glosa.summarize(report(200, 5), {
      onFirstPass: (summary) => order.push(summary.stats.encodedShare),
      onProgress(progress) {
        if (progress.stage === "encode") order.push("encode");
        onProgress(progress);
      },
    }),
  );
  assert.deepEqual(order.slice(0, 2), [0, "encode"]);
  assert.ok(result.stats.encodedShare > 0);
  assert.ok(events.every(({ done, total }) => done >= 0 && done <= total));
});

test("abort at each stage rejects, reports nothing more, and leaves the instance working", async () => {
  for (const [index, stage] of ["read", "skim", "neighbors", "encode"].entries()) {
    const stop = new AbortController();
    let late = 0;
    const onProgress = (progress) => {
      if (stop.signal.aborted) late++;
      if (progress.stage === stage) stop.abort();
    };
    await failsWith(glosa.summarize(report(4000, 10 + index), { signal: stop.signal, onProgress }), "aborted");
    assert.ok((await glosa.summarize(text)).sentences.length > 0);
    assert.equal(late, 0);
  }
  await failsWith(glosa.embed(["x"], { signal: AbortSignal.abort() }), "aborted");
});

test("a progress callback may return anything, and one that throws fails only its own call", async () => {
  const fresh = await Glosa.load({ workers: 1 });
  const mistake = new Error("no such bar");
  const throwingAt = (failing) => ({
    onProgress({ stage }) {
      if (stage === failing) throw mistake;
    },
  });
  const failures = ["read", "skim", "neighbors", "encode"].map((stage, index) =>
    assert.rejects(fresh.summarize(report(4000, 20 + index), throwingAt(stage)), { code: "internal", cause: mistake }),
  );
  const summary = await fresh.summarize(text, { onProgress: () => ({ update() {} }) });
  await Promise.all(failures);
  assert.deepEqual(summary, await glosa.summarize(text));
  fresh.dispose();
});

test("twenty calls at once each get their own result", async () => {
  const inputs = Array.from({ length: 20 }, (_, index) => report(12, 100 + index));
  const together = await Promise.all(inputs.map((input) => glosa.summarize(input, { sentences: 2 })));
  for (const [index, input] of inputs.entries())
    assert.deepEqual(together[index], await glosa.summarize(input, { sentences: 2 }));
});

test("dispose ends the calls under way and refuses later ones", async () => {
  const doomed = await Glosa.load();
  const running = doomed.summarize(report(500, 6), {
    onProgress: ({ stage }) => stage === "encode" && doomed.dispose(),
  });
  await failsWith(running, "disposed");
  await failsWith(doomed.embed(["x"]), "disposed");
});

test("a script that never calls dispose still exits", () => {
  const script = `import { Glosa } from "glosa";
    console.log((await (await Glosa.load()).summarize("The tide came in. The boats went out.", { sentences: 1 })).stats.sentences);`;
  const { stdout, status } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: root,
    encoding: "utf8",
    timeout: 120_000,
  });
  assert.deepEqual([stdout, status], ["1\n", 0]);
});
