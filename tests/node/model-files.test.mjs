import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Glosa } from "../../dist/lib/index.js";
import { serve } from "../../scripts/server.mjs";
import { manifest, modelFolder } from "../../scripts/setup/model.mjs";
import { report } from "../support/texts.mjs";

function copyOfModel(context) {
  const folder = mkdtempSync(join(tmpdir(), "glosa-model-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(modelFolder, folder, { recursive: true });
  return folder;
}

async function encodedShare(model) {
  const glosa = await Glosa.load({ model });
  return glosa
    .summarize(report(200))
    .then(({ stats }) => stats.encodedShare)
    .finally(() => glosa.dispose());
}

test("a model from a URL uses its table, and one without a table runs in full", async (context) => {
  const folder = copyOfModel(context);
  const server = await serve(folder);
  context.after(server.close);
  assert.ok((await encodedShare(server.url)) < 1);
  rmSync(join(folder, "table.bin"));
  assert.equal(await encodedShare(folder), 1);
});

test("a missing or damaged model is named as such", async (context) => {
  const folder = copyOfModel(context);
  const damage = (path) => writeFileSync(join(folder, path), readFileSync(join(folder, path)).subarray(0, 100_000));
  assert.ok(!existsSync(join(folder, "absent")));
  await assert.rejects(Glosa.load({ model: join(folder, "absent") }), { code: "model-unavailable", message: /absent/ });
  damage("table.bin");
  await assert.rejects(encodedShare(folder), { code: "invalid-model", message: /table\.bin/ });
  damage(manifest.onnx.path);
  await assert.rejects(Glosa.load({ model: folder }), { code: "invalid-model" });
  damage(manifest.tokenizer.path);
  await assert.rejects(Glosa.load({ model: folder }), { code: "invalid-model" });
});
