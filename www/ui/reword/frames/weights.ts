// Runs a weights file with wllama, under a policy that allows no connection at all.
import { Wllama } from "@wllama/wllama/esm/index.js";
import { answerParent } from "./protocol.js";

export type WeightsRequest = { wasm: Blob; files: Blob[]; config: object } | { completion: object };

// An extension's sandbox has no origin, and Chrome starts no module worker there. wllama's imports nothing.
globalThis.Worker = class extends Worker {
  constructor(url: string | URL) {
    super(url);
  }
};

let wllama: Wllama | undefined;

answerParent<WeightsRequest, unknown>(async (request, send, signal) => {
  if ("completion" in request) {
    return wllama?.createChatCompletion({ ...request.completion, abortSignal: signal, onData: send } as never);
  }
  // Its log would repeat the prompt.
  const logger = { debug() {}, log() {}, warn() {}, error() {} };
  wllama = new Wllama({ default: URL.createObjectURL(request.wasm) }, { logger, suppressNativeLog: true });
  wllama.setCompat(null);
  await wllama.loadModel(request.files, request.config);
  // wllama reports a file that it cannot read only by crashing at the first prompt.
  if (!wllama.getLoadedContextInfo().n_vocab) throw new Error("the file is damaged, or too large for this browser");
});
