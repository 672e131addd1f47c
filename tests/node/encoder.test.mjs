import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import init, { Encoder, Tokenizer } from "../../build/wasm/encoder.js";
import { Glosa } from "../../dist/lib/index.js";
import { manifest, modelFolder } from "../../scripts/setup/model.mjs";
import { inRoot } from "../../scripts/shell.mjs";
import { agreement, dot, reference, rowsOf, sentences } from "../support/encoder.mjs";
import { loadGlosa } from "../support/node.mjs";
import { enableRelaxedSimd } from "../support/relaxed-simd.mjs";

const glosa = await loadGlosa({ workers: 1 });
const vectors = await glosa.embed(sentences);
const onnx = readFileSync(join(modelFolder, manifest.onnx.path));

test("embed agrees with ONNX Runtime on the unquantized model", () => {
  assert.ok(agreement(vectors, reference).mean >= 0.995);
});

test("any text gets a unit vector", async () => {
  const texts = ["", " ", "\u0000", "\ud800", "[SEP] [PAD]", "x".repeat(100_000), "🙂".repeat(500)];
  for (const vector of await glosa.embed(texts)) assert.ok(Math.abs(dot(vector, vector) - 1) < 1e-5);
});

test("the end of a text counts as much as its start, far past the window", async () => {
  const [cooking, finance] = [sentences[11], sentences[21]].map((sentence) => `${sentence} `.repeat(30));
  const [both, start, end] = await glosa.embed([cooking + finance, cooking, finance]);
  assert.ok(dot(start, end) < 0.3);
  assert.ok(dot(both, start) > 0.55 && dot(both, end) > 0.55);
});

// Node 20 has relaxed SIMD behind a flag, and there one of its dot products is wrong: the check at load must avoid it.
test("the relaxed build gives the same bits on this engine", async () => {
  enableRelaxedSimd();
  await init({ module_or_path: readFileSync(inRoot("dist/lib/encoder-relaxed.wasm")) });
  const encoder = new Encoder(
    onnx,
    new Tokenizer(readFileSync(join(modelFolder, manifest.tokenizer.path), "utf8")),
    {},
  );
  assert.deepEqual(rowsOf(encoder.encode(sentences, "passage")), vectors);
});

test("a graph that tract cannot load is an invalid model, not a crash", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "glosa-encoder-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(modelFolder, folder, { recursive: true });
  // Each swap keeps the file's lengths, and gives an operator the wrong number of inputs or an unknown name.
  for (const [from, to] of [
    ["Slice", "Where"],
    ["Shape", "Slice"],
    ["Softmax", "Softmix"],
    ["Shape", "Range"],
  ]) {
    const damaged = onnx.toString("latin1").replaceAll(from, to);
    writeFileSync(join(folder, manifest.onnx.path), damaged, "latin1");
    await assert.rejects(Glosa.load({ model: folder }), { code: "invalid-model" }, `${from} as ${to}`);
  }
});
