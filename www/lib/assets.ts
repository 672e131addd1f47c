// Every file that is loaded at run time. Bundlers copy a file only if they see this literal `new URL` form.
export const assets = {
  analysisWorker: new URL("./analysis-worker.js", import.meta.url).href,
  encoderWorker: new URL("./encoder-worker.js", import.meta.url).href,
  core: new URL("./core.wasm", import.meta.url).href,
  encoder: new URL("./encoder.wasm", import.meta.url).href,
  relaxedEncoder: new URL("./encoder-relaxed.wasm", import.meta.url).href,
  model: new URL("./model.onnx", import.meta.url).href,
  tokenizer: new URL("./tokenizer.json", import.meta.url).href,
  table: new URL("./table.bin", import.meta.url).href,
  llm: new URL("./llm.js", import.meta.url).href,
  readers: {
    archive: new URL("./reader-archive.js", import.meta.url).href,
    cmaps: new URL("./reader-cmaps.js", import.meta.url).href,
    dom: new URL("./reader-dom.js", import.meta.url).href,
    html: new URL("./reader-html.js", import.meta.url).href,
    pdf: new URL("./reader-pdf.js", import.meta.url).href,
  },
};
