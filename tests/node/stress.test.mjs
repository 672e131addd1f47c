import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../../scripts/shell.mjs";
import { loadGlosa } from "../support/node.mjs";
import { countWords } from "../support/texts.mjs";

const glosa = await loadGlosa({ workers: 1 });
const MB = 2 ** 20;
const filled = (unit, bytes) => unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)));

const MONOTONY = {
  "one word": "a",
  "one line": "alpha beta gamma delta ",
  "one sentence": "The river rose two metres overnight. ",
  emoji: "Party 🎉🎉🎉🎉",
  "lone surrogates": "A cut \ud83d pair stays here. ",
  "digits and dots": "1.2.3.",
  headings: "# Harbour\n\nOne line of text follows it.\n\n",
  turns: "Ann: We should add a screen.\nBob: No, we drop the screen.\n",
};

for (const [name, unit] of Object.entries(MONOTONY)) {
  test(`${name}, repeated: every view holds to the text`, async () => {
    const doc = await glosa.analyze(filled(unit, MB / 2));
    for (const options of [{}, { method: "published" }, { query: "river screen" }]) {
      const { sentences, text } = await doc.summary({ ...options, words: 80 });
      assert.ok(sentences.length > 0 && countWords(text) <= 80);
      for (const { display, start, end } of sentences)
        assert.ok(display !== "" && start < end && end <= doc.text.length);
    }
    assert.notEqual((await doc.mindMap()).root.label, "");
    doc.dispose();
  });
}

test("the limit on text is exact", async () => {
  const atLimit = filled("The tide rose 2m", 20 * MB);
  assert.equal(atLimit.length, 20 * MB);
  assert.equal((await glosa.summarize(atLimit, { sentences: 1, effort: "fast" })).sentences.length, 1);
  for (const past of [`${atLimit}.`, `${atLimit.slice(1)}é`, [atLimit, "More."], new Blob([atLimit, "."])]) {
    await assert.rejects(glosa.summarize(past), { code: "too-large", message: /20 MB/ });
  }
});

/** Runs a script whose wasm memories may each grow to `megabytes`, and returns the lines that it prints. */
function runWithMemoryCap(megabytes, body) {
  const script = `import { Glosa } from "glosa";
    import { report } from "./tests/support/texts.mjs";
    const glosa = await Glosa.load({ workers: 1 });
    ${body}`;
  const args = [`--wasm-max-mem-pages=${megabytes * 16}`, "--expose-gc", "--input-type=module", "-e", script];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, {
    cwd: root,
    encoding: "utf8",
    timeout: 300_000,
  });
  assert.equal(status, 0, stderr);
  return stdout.trim().split("\n");
}

for (const name of ["one word", "one line", "one sentence"]) {
  test(`20 MB that is ${name} is summarized and mapped within 1 GB`, () => {
    const unit = MONOTONY[name];
    const body = `const doc = await glosa.analyze(${JSON.stringify(unit)}.repeat(${Math.floor((20 * MB) / unit.length)}));
      const views = [await doc.summary(), await doc.summary({ query: "river" }), (await doc.mindMap()).root];
      console.log(views.every((view) => view.sentences.length > 0 || view.children.length > 0));
      console.log((await doc.knowledgeMap()).chunks.length > 0);`;
    assert.deepEqual(runWithMemoryCap(1024, body), ["true", "true"]);
  });
}

test("a thousand documents in a row fit in the memory of one", () => {
  // Kept, their text alone would fill the cap.
  const body = `let kept = 0;
    for (let seed = 1; seed <= 1000; seed++) {
      kept += (await glosa.summarize(report(20, seed) + " ".repeat(50_000), { effort: "fast", sentences: 2 })).sentences.length;
    }
    console.log(kept);`;
  assert.deepEqual(runWithMemoryCap(48, body), ["2000"]);
});

test("documents that are dropped without dispose are freed", () => {
  // A worker that ran out would be replaced, but the call that filled it would fail.
  const body = `for (let seed = 1; seed <= 60; seed++) {
      await glosa.analyze(report(20, seed) + " ".repeat(1_000_000), { effort: "fast" });
      gc();
    }
    console.log("done");`;
  assert.deepEqual(runWithMemoryCap(48, body), ["done"]);
});

test("the encoder loads in less memory than two copies of its model", () => {
  assert.deepEqual(runWithMemoryCap(40, `console.log((await glosa.embed([report(30)]))[0].length);`), ["384"]);
});

test("running out of memory is said, and earlier documents and the next call still work", () => {
  const body = `const doc = await glosa.analyze(report(30), { effort: "fast" });
    await glosa.analyze(report(150_000), { effort: "fast" }).catch((error) => console.log(error.code));
    console.log((await doc.summary({ sentences: 3 })).sentences.length);
    console.log((await glosa.summarize(report(9), { effort: "fast", sentences: 2 })).sentences.length);`;
  assert.deepEqual(runWithMemoryCap(64, body), ["out-of-memory", "3", "2"]);
});
