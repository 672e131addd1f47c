// The shipped core wasm in this thread, with encoder vectors kept on disk, so that an experiment takes seconds.
// Only for evaluation on public corpora: the product itself never writes a vector.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as core from "../../build/wasm/core.js";
import { Glosa } from "../../dist/lib/index.js";
import { manifest, modelFolder } from "../../scripts/setup/model.mjs";
import { cache, inRoot } from "../../scripts/shell.mjs";
import { enableRelaxedSimd } from "./relaxed-simd.mjs";

const KEY_BYTES = 16;
const DIMENSIONS = 384;
const RECORD_BYTES = KEY_BYTES + 4 * DIMENSIONS;

/** An append-only file of (hash of the text, vector) records. Delete it after a change to the encoder's arithmetic. */
function openVectorStore() {
  const file = join(cache, `vectors-${manifest.name}.bin`);
  mkdirSync(cache, { recursive: true });
  const vectors = new Map();
  const { buffer, byteLength } = new Uint8Array(existsSync(file) ? readFileSync(file) : 0);
  for (let at = 0; at + RECORD_BYTES <= byteLength; at += RECORD_BYTES) {
    vectors.set(
      Buffer.from(buffer, at, KEY_BYTES).toString("hex"),
      new Float32Array(buffer, at + KEY_BYTES, DIMENSIONS),
    );
  }
  const keyOf = (text) => createHash("md5").update(text).digest("hex");
  return {
    get: (text) => vectors.get(keyOf(text)),
    add(texts, rows) {
      const records = texts.flatMap((text, index) => {
        vectors.set(keyOf(text), rows[index]);
        return [Buffer.from(keyOf(text), "hex"), Buffer.from(rows[index].buffer)];
      });
      appendFileSync(file, Buffer.concat(records));
    },
  };
}

/**
 * `analyze(text or sources, options)` gives `{ text, view(name, ...args), summary(options), dispose() }`, where `name` is
 * any method of `CoreAnalysis`. `embed(texts)` is cached too.
 */
export async function loadInProcess({ workers } = {}) {
  enableRelaxedSimd();
  await core.default({ module_or_path: readFileSync(inRoot("build/wasm/core_bg.wasm")) });
  const read = (name) => readFileSync(join(modelFolder, name));
  const engine = new core.CoreEngine(read("tokenizer.json").toString(), read("table.bin"), false, false);
  const glosa = await Glosa.load({ workers });
  let store;

  async function embed(texts) {
    store ??= openVectorStore();
    const missing = [...new Set(texts.filter((text) => !store.get(text)))];
    if (missing.length > 0) store.add(missing, await glosa.embed(missing));
    return texts.map(store.get);
  }

  const host = {
    async encode(texts) {
      const values = new Float32Array(texts.length * DIMENSIONS);
      for (const [row, vector] of (await embed(texts)).entries()) values.set(vector, row * DIMENSIONS);
      return values;
    },
    checkpoint() {},
    countTokens() {},
  };

  async function analyze(input, options = {}) {
    const document = await core.CoreDocument.read(host, typeof input === "string" ? [{ text: input }] : input, options);
    const [text, analysis] = [document.text(), await engine.analyze(host, document, options)];
    document.free();
    const view = (name, ...args) => analysis[name](host, ...args);
    return { text, view, summary: (options = {}) => view("summary", options), dispose: () => analysis.free() };
  }

  return { core, analyze, embed, dispose: () => glosa.dispose() };
}
