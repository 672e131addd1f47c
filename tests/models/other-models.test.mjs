// Outside `npm test`, as it needs PyTorch and 2 GB of downloads and exports. See docs/models.md.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Glosa } from "../../dist/lib/index.js";
import { cache, inRoot, run } from "../../scripts/shell.mjs";
import { agreement, dot, sentences } from "../support/encoder.mjs";
import { runCli } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2";
/** The least mean cosine to PyTorch that each file of a model must reach. */
const FILES = { "onnx/model_quantized.onnx": 0.98, "onnx/model.onnx": 0.99999 };

function exported(name) {
  const folder = join(cache, "exports", name);
  if (!existsSync(join(folder, "reference.json"))) {
    run(process.env.PYTHON ?? "python3", [inRoot("tests/models/export.py"), `sentence-transformers/${name}`, folder]);
  }
  return folder;
}

async function embed(model, texts) {
  const glosa = await Glosa.load({ model, workers: 1 });
  try {
    return { vectors: await glosa.embed(texts), kernel: glosa.stats.kernel };
  } finally {
    glosa.dispose();
  }
}

for (const name of [MULTILINGUAL, "all-mpnet-base-v2"]) {
  for (const [file, floor] of Object.entries(FILES)) {
    test(`${name}, ${file}, runs fused and agrees with PyTorch`, async (context) => {
      const source = exported(name);
      const { vectors, kernel } = await embed({ source, file }, sentences);
      const { mean, least } = agreement(vectors, JSON.parse(readFileSync(join(source, "reference.json"), "utf8")));
      context.diagnostic(`mean cosine ${mean.toFixed(5)}, least ${least.toFixed(5)}`);
      assert.notEqual(kernel, "stock");
      assert.ok(mean >= floor);
    });
  }

  test(`${name} summarizes from the command line`, () => {
    const { status, stdout, stderr } = runCli(
      ["--model", exported(name), "--sentences", "3", "--format", "json"],
      report(30),
    );
    assert.equal(status, 0, stderr);
    const summary = JSON.parse(stdout);
    assert.deepEqual([summary.sentences.length, summary.stats.encodedShare], [3, 1]);
  });
}

test("the multilingual model puts a sentence beside its translations", async () => {
  const [english, ...others] = (await embed(exported(MULTILINGUAL), sentences)).vectors;
  const cosines = others.map((vector) => dot(english, vector));
  assert.ok(Math.min(...cosines.slice(0, 3)) > 0.85 && Math.max(...cosines.slice(3)) < 0.5, String(cosines));
});
