import type { NeighborBackend, Progress } from "../../build/wasm/core.js";
import type { HostCallbacks } from "./analysis/host.js";
import type { AnalysisService } from "./analysis/service.js";
import { assets } from "./assets.js";
import { type CallOptions, checkCall, Shared } from "./calls.js";
import { compileWasm, together } from "./download.js";
import { EncoderPool } from "./encoding/pool.js";
import { GlosaError, messageOf, toGlosaError } from "./errors.js";
import type { Model } from "./model/model.js";
import type { Callbacks } from "./threads/protocol.js";
import { Thread } from "./threads/thread.js";

export type AnalysisThread = Thread<AnalysisService>;

/** One instance's workers. Each starts when it is first needed, and again if it has died. */
export class Runtime {
  readonly pool: EncoderPool;
  neighbors: NeighborBackend = "simd";
  readonly #model: Model;
  readonly #gpu: boolean | undefined;
  readonly #running = new Set<AbortController>();
  #disposed: GlosaError | undefined;
  #thread: AnalysisThread | undefined;
  #lastId = 0;

  readonly #core = new Shared(async (call) => {
    const thread = this.#thread?.alive ? this.#thread : new Thread<AnalysisService>(assets.analysisWorker);
    this.#thread = thread;
    await thread.call("start", [await compileWasm(assets.core, call), assets.readers]);
    return thread;
  });

  readonly #engine = new Shared(async (call) => {
    const part = together(call);
    const [thread, tokenizer, table] = await Promise.all([
      this.#core.get(part()),
      this.#model.tokenizer.get(part()),
      this.#model.table(part()),
    ]);
    const { multilingual = (await this.pool.describe({ signal: call.signal })).multilingual } = this.#model.files;
    const setup = { tokenizer: table && tokenizer, table, multilingual, gpu: this.#gpu };
    await thread.call("equip", [setup], { transfer: table ? [table.buffer] : [] });
    return thread;
  });

  constructor(model: Model, workers: number, gpu: boolean | undefined) {
    this.pool = new EncoderPool(model, workers);
    this.#model = model;
    this.#gpu = gpu;
  }

  /** The analysis worker, able to read. With `engine` it has the tokenizer and the table too, and can analyse. */
  thread(need: "core" | "engine", call: CallOptions): Promise<AnalysisThread> {
    if (this.#thread?.alive === false) {
      this.#thread = undefined;
      this.#core.reset();
      this.#engine.reset();
    }
    return (need === "core" ? this.#core : this.#engine).get(call);
  }

  newId(): number {
    return ++this.#lastId;
  }

  /** The options of a worker call that may encode and report progress. */
  hosting(call: CallOptions, more: Callbacks = {}): { signal: AbortSignal | undefined; callbacks: Callbacks } {
    const callbacks: HostCallbacks = {
      encode: (texts, role) => this.pool.encode(texts, role, call),
      progress: call.onProgress,
    };
    return { signal: call.signal, callbacks: { ...callbacks, ...more } };
  }

  /** Runs a public call: its options are checked, disposal ends it, and all that it throws is a GlosaError. */
  async run<T>(options: CallOptions, work: (call: CallOptions) => Promise<T>): Promise<T> {
    if (this.#disposed) throw this.#disposed;
    checkCall(options);
    const { signal, onProgress } = options;
    const stop = new AbortController();
    const abort = () => stop.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    this.#running.add(stop);
    let callbackFailure: GlosaError | undefined;
    // Neither what the callback returns nor what it throws may reach work that other calls share.
    const report = (progress: Progress) => {
      try {
        if (!stop.signal.aborted) onProgress?.(progress);
      } catch (cause) {
        callbackFailure = new GlosaError("internal", `\`onProgress\` threw an error: ${messageOf(cause)}`, { cause });
        stop.abort();
      }
    };
    try {
      return await work({ signal: stop.signal, onProgress: onProgress && report });
    } catch (thrown) {
      throw this.#disposed ?? callbackFailure ?? toGlosaError(thrown);
    } finally {
      // Whatever the call started and no longer waits for, such as a download, stops with it.
      stop.abort();
      this.#running.delete(stop);
      signal?.removeEventListener("abort", abort);
    }
  }

  dispose(): void {
    const reason = new GlosaError("disposed", "This Glosa instance has been disposed of. Load a new one.");
    this.#disposed = reason;
    for (const call of this.#running) call.abort(reason);
    this.#thread?.end(reason);
    this.pool.end(reason);
  }
}
