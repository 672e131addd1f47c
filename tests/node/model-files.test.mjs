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

/** A mirror of the hub that holds the default model as `example/mini`, unless `fault` answers. */
async function mirror(context, fault = () => false) {
  const server = await serve(modelFolder, {
    intercept(request, response) {
      if (fault(request, response)) return true;
      const [, path] = request.url.match(/^\/example\/mini\/resolve\/v1(\/.*)/) ?? [];
      if (path) request.url = path;
      else response.writeHead(401).end();
      return !path;
    },
  });
  const { HF_ENDPOINT } = process.env;
  process.env.HF_ENDPOINT = server.url;
  context.after(() => {
    server.close();
    if (HF_ENDPOINT === undefined) delete process.env.HF_ENDPOINT;
    else process.env.HF_ENDPOINT = HF_ENDPOINT;
  });
}

test("a hub name loads at its revision, and an unknown one is named", async (context) => {
  await mirror(context);
  assert.ok((await encodedShare({ source: "example/mini", revision: "v1" })) < 1);
  await assert.rejects(Glosa.load({ model: "example/other" }), {
    code: "model-unavailable",
    message: /example\/other/,
  });
});

test("a busy hub is not taken to lack the model's settings", async (context) => {
  await mirror(context, (request, response) => request.url.includes("Pooling") && response.writeHead(429).end());
  const model = { source: "example/mini", revision: "v1" };
  await assert.rejects(Glosa.load({ model }), { code: "model-unavailable", message: /429/ });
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
  writeFileSync(join(folder, manifest.onnx.path), "");
  await assert.rejects(Glosa.load({ model: folder }), { code: "invalid-model" });
  damage(manifest.tokenizer.path);
  await assert.rejects(Glosa.load({ model: folder }), { code: "invalid-model" });
});
