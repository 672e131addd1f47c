// The two shipped encoder modules themselves, below the library.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openLibraryPage } from "../support/browser.mjs";
import { agreement, reference, rowsOf, sentences } from "../support/encoder.mjs";

const BUILDS = { encoder: "simd128", "encoder-relaxed": "relaxed-simd" };
const { page, close } = await openLibraryPage();
after(close);

/** Encodes the sentences in batches of `size` with a fresh instance of a build. */
function encode(page, build, { size = sentences.length, settings = {} } = {}) {
  return page.evaluate(
    async ({ build, size, settings, sentences }) => {
      const { default: init, Encoder, Tokenizer } = await import(`/build/wasm/encoder.js?${crypto.randomUUID()}`);
      await init({ module_or_path: `/build/wasm/${build}_bg.wasm` });
      const [onnx, tokenizer] = await Promise.all([fetch("/dist/lib/model.onnx"), fetch("/dist/lib/tokenizer.json")]);
      const encoder = new Encoder(
        new Uint8Array(await onnx.arrayBuffer()),
        new Tokenizer(await tokenizer.text()),
        settings,
      );
      const values = [];
      while (sentences.length > 0) values.push(...encoder.encode(sentences.splice(0, size), "passage"));
      return { kernel: encoder.kernel, values };
    },
    { build, size, settings, sentences },
  );
}

const baseline = await encode(page, "encoder");

test("the fused vectors are those of ONNX Runtime on the unquantized model", () => {
  const { mean, least } = agreement(rowsOf(baseline.values), reference);
  assert.ok(mean >= 0.995 && least >= 0.985, `mean ${mean}, least ${least}`);
});

for (const [build, kernel] of Object.entries(BUILDS)) {
  test(`${kernel}: the fused operators agree with tract's own`, async () => {
    const fused = await encode(page, build);
    const stock = await encode(page, build, { settings: { fuse: false } });
    assert.deepEqual([fused.kernel, stock.kernel], [kernel, "stock"]);
    // Stock operators round a whole text's activations to one scale, so most of this gap is their error.
    const { mean, least } = agreement(rowsOf(fused.values), rowsOf(stock.values));
    assert.ok(mean >= 0.99 && least >= 0.97, `mean ${mean}, least ${least}`);
  });

  test(`${kernel}: a text has the same bits in any batch and in either build`, async () => {
    for (const size of [1, 5]) assert.deepEqual((await encode(page, build, { size })).values, baseline.values);
  });
}

test("the kernel for x86 without VNNI gives the same bits", async (context) => {
  const older = await openLibraryPage({ args: ["--js-flags=--no-enable-avx-vnni"] });
  context.after(older.close);
  assert.deepEqual(await encode(older.page, "encoder-relaxed"), { kernel: "relaxed-simd", values: baseline.values });
});
