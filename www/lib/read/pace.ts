import { abortError } from "../errors.js";
import { nextTask } from "../platform.js";

const PAGE_SLICE_MS = 12;
/** A worker draws nothing, and only has to hear an abort. */
export const WORKER_SLICE_MS = 45;

/** Cuts long work into short tasks, so that the page stays responsive and an abort is heard. */
export class Pace {
  readonly #signal: AbortSignal | undefined;
  readonly #sliceMs: number;
  #until: number;

  constructor(signal?: AbortSignal, sliceMs = PAGE_SLICE_MS) {
    this.#signal = signal;
    this.#sliceMs = sliceMs;
    this.#until = performance.now() + sliceMs;
  }

  get due(): boolean {
    return performance.now() > this.#until;
  }

  async rest(): Promise<void> {
    if (this.due) {
      await nextTask();
      this.#until = performance.now() + this.#sliceMs;
    }
    if (this.#signal?.aborted) throw abortError(this.#signal);
  }
}
