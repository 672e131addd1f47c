// What the Rust core may ask of its surroundings during one call.
import type { CallHost, LlmReply, LlmRequest, Progress, TextRole } from "../../../build/wasm/core.js";
import { abortError } from "../errors.js";
import { nextTask } from "../platform.js";
import type { Incoming } from "../threads/protocol.js";

const PAUSE_EVERY_MS = 25;

/** What the page does for the worker. */
export interface HostCallbacks {
  encode(texts: string[], role: TextRole): Promise<Float32Array>;
  progress?: ((progress: Progress) => void) | undefined;
  countTokens?: ((texts: string[]) => Promise<Uint32Array>) | undefined;
  generate?: ((request: LlmRequest) => Promise<LlmReply>) | undefined;
}

export function hostFor({ signal, callbacks }: Incoming<HostCallbacks>): CallHost {
  let lastPause = performance.now();
  let lastStage: Progress["stage"] | undefined;
  return {
    encode: callbacks.encode,
    countTokens: (texts) => callbacks.countTokens?.(texts),
    generate: async (request) => (await callbacks.generate?.(request)) ?? {},
    checkpoint(progress) {
      if (signal.aborted) throw abortError(signal);
      const due = performance.now() - lastPause >= PAUSE_EVERY_MS;
      if (due || progress.stage !== lastStage) callbacks.progress?.(progress).catch(() => {});
      lastStage = progress.stage;
      if (!due) return undefined;
      return nextTask().then(() => {
        lastPause = performance.now();
      });
    },
  };
}
