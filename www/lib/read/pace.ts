import { abortError } from "../errors.js";

const SLICE_MS = 12;

/** Cuts long work into short tasks, so that the page stays responsive and an abort is heard. */
export class Pace {
  readonly #signal: AbortSignal | undefined;
  #until = performance.now() + SLICE_MS;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  get due(): boolean {
    return performance.now() > this.#until;
  }

  async rest(): Promise<void> {
    if (this.due) {
      // Unlike a timer, a message is not throttled in a background tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      port1.close();
      this.#until = performance.now() + SLICE_MS;
    }
    if (this.#signal?.aborted) throw abortError(this.#signal);
  }
}
