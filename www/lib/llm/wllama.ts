// A model inside the page. The caller brings wllama, so that none of it is in this package.
import { invalidOption } from "../errors.js";
import { type Client, FaultError, identify } from "./client.js";
import { type Completion, CompletionReader, completionRequest } from "./completion.js";
import type { PageLlm, WllamaLike } from "./options.js";

/** What each instance has loaded, or is loading. */
const loads = new WeakMap<WllamaLike, { file: Blob; done: Promise<unknown> }>();

async function load(wllama: WllamaLike, files: Blob[], window: number): Promise<void> {
  for (const file of files) {
    if ((await file.slice(0, 4).text()) !== "GGUF")
      throw new FaultError("unavailable", "the weights are not a GGUF file");
  }
  await wllama.exit();
  await wllama.loadModel(files, { n_ctx: window, n_parallel: 1 });
}

export function wllamaClient({ wllama, weights = [] }: PageLlm, window: number): Client {
  if (typeof wllama?.createChatCompletion !== "function")
    throw invalidOption("llm.wllama", "must be a Wllama of version 3");
  const files = [weights].flat();
  const [file] = files;
  if (!files.every((it) => it instanceof Blob))
    throw invalidOption("llm.weights", "must be a file, or an array of them");
  if (!file && !wllama.isModelLoaded()) throw invalidOption("llm.weights", "is needed, as wllama has no model");
  return {
    id: identify(file ?? wllama),
    onDevice: true,
    contextWindow: file ? undefined : wllama.getLoadedContextInfo().n_ctx,
    async prepare() {
      if (!file) return;
      const earlier = loads.get(wllama);
      await earlier?.done.catch(() => {});
      if (earlier?.file === file && wllama.isModelLoaded()) return;
      const done = load(wllama, files, window);
      loads.set(wllama, { file, done });
      await done.catch((thrown) => {
        loads.delete(wllama);
        throw thrown;
      });
    },
    async send(exchange) {
      const reader = new CompletionReader(exchange);
      const onData = (chunk: Completion) => reader.read(chunk);
      // Reports of progress through the prompt keep a slow device from timing out.
      const request = { ...completionRequest(exchange), return_progress: true, abortSignal: exchange.signal, onData };
      await wllama.createChatCompletion(request as never);
      return reader.ending;
    },
  };
}
