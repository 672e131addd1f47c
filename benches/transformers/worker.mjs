const ORT = "/benches/node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded";

const extractor = import("../node_modules/@huggingface/transformers/dist/transformers.min.js").then(
  ({ env, pipeline }) => {
    Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: "/models/" });
    // Storing the files would only slow its first start.
    Object.assign(env, { useBrowserCache: false, useWasmCache: false });
    // The CPU-only runtime, which is smaller and starts sooner than its default.
    Object.assign(env.backends.onnx.wasm, { numThreads: 1, wasmPaths: { mjs: `${ORT}.mjs`, wasm: `${ORT}.wasm` } });
    return pipeline("feature-extraction", "all-MiniLM-L6-v2", { dtype: "q8", device: "wasm" });
  },
);

addEventListener("message", async ({ data: texts }) => {
  try {
    const { data } = await (await extractor)(texts, { pooling: "mean", normalize: true });
    postMessage({ values: data });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
