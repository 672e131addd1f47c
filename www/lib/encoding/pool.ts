import type { TextRole } from "../../../build/wasm/encoder.js";
import { assets } from "../assets.js";
import { type CallOptions, Shared, untilAborted } from "../calls.js";
import { compileWasm, together } from "../download.js";
import { GlosaError, toGlosaError } from "../errors.js";
import type { Model } from "../model/model.js";
import { Thread } from "../threads/thread.js";
import { BATCH_CHARACTERS, batchesOf, joined } from "./batches.js";
import { hasRelaxedSimd } from "./relaxed-simd.js";
import type { EncoderInfo, EncoderService, EncoderSetup, Kernel } from "./service.js";

const BATCH_TOKENS = 64;
/** Each worker has its next batch waiting, so that it never idles while a message travels. */
const LANES_PER_WORKER = 2;
/** Less work than this is done before another worker could start. */
const BATCHES_WORTH_A_WORKER = 6;
/** A batch that has killed this many workers will kill the next one too. */
const MOST_ATTEMPTS = 3;
/** A worker cannot be interrupted, and a text this long takes more time than starting another worker does. */
const LONG_TEXT_CHARACTERS = 20 * BATCH_CHARACTERS;
/** The shortlist of a long text is never too little for this many workers. */
const MOST_WARMED_WORKERS = 2;

interface Work<T> {
  run(thread: Thread<EncoderService>): Promise<T>;
  isLong?: boolean;
}

interface Batch {
  run(thread: Thread<EncoderService>): Promise<void>;
  fail(error: GlosaError): void;
  attempts: number;
}

interface Member {
  thread: Thread<EncoderService>;
  /** It is `waiting` for the download, and `loading` once it has the weights. */
  state: "empty" | "waiting" | "loading" | "ready";
  busy: number;
}

const hasWeights = ({ thread, state }: Member) => thread.alive && (state === "loading" || state === "ready");

/** Plain workers that share the encoding. They start when there is work for them, and a dead one is replaced. */
export class EncoderPool {
  kernel: Kernel = hasRelaxedSimd() ? "relaxed-simd" : "simd128";
  readonly #download: Shared<EncoderSetup>;
  #size: number;
  #members: Member[] = [];
  /** One queue a call, served in turn, so that a question does not wait behind a book. */
  readonly #queues = new Set<Batch[]>();
  #failedStarts = 0;
  #ended: GlosaError | undefined;

  constructor(model: Model, size: number) {
    this.#size = size;
    this.#download = new Shared(async (call) => {
      const part = together(call);
      const prepared = Promise.all([
        compileWasm(hasRelaxedSimd() ? assets.relaxedEncoder : assets.encoder, part()),
        model.tokenizer.get(part()),
      ]).then(([module, tokenizer]) => {
        // `start` reports the same failure again.
        for (const { thread } of this.#members) thread.call("prepare", [{ module, tokenizer }]).catch(() => {});
        return { module, tokenizer };
      });
      const [code, weights] = await Promise.all([prepared, model.weights(part())]);
      return { ...code, weights, settings: model.files.settings };
    });
  }

  /** Loads the model, if that is still to do. */
  async describe(call: CallOptions): Promise<EncoderInfo> {
    const [info] = await this.#runAll([{ run: (thread) => thread.call("describe", []) }], call);
    return info as EncoderInfo;
  }

  /** Starts the first workers for a text that is about to need them. A failure is left for `encode` to meet. */
  warm(characters: number, signal: AbortSignal | undefined): void {
    // With one worker, only one thread may compute at a time.
    if (this.#members.length > 0 || this.#size === 1) return;
    const batches = Math.min(characters / BATCH_CHARACTERS, MOST_WARMED_WORKERS * BATCHES_WORTH_A_WORKER);
    this.#prepare(batches, { signal }).then(
      () => this.#dispatch(),
      () => {},
    );
  }

  /** The texts' unit vectors, one after another. */
  async encode(texts: readonly string[], role: TextRole, call: CallOptions): Promise<Float32Array> {
    const works = Array.from(
      batchesOf(texts),
      (batch): Work<Float32Array> => ({
        run: (thread) => thread.call("encode", [batch, role]),
        isLong: batch.some((text) => text.length > LONG_TEXT_CHARACTERS),
      }),
    );
    return joined(await this.#runAll(works, call));
  }

  /** The vector of each vocabulary token by itself. */
  async encodeVocabulary(size: number, call: CallOptions): Promise<Float32Array> {
    const works = Array.from({ length: Math.ceil(size / BATCH_TOKENS) }, (_, index): Work<Float32Array> => {
      const first = index * BATCH_TOKENS;
      return { run: (thread) => thread.call("encodeTokens", [first, Math.min(BATCH_TOKENS, size - first)]) };
    });
    return joined(await this.#runAll(works, call));
  }

  end(reason: GlosaError): void {
    this.#ended = reason;
    this.#failAll(reason);
    this.#download.reset();
    for (const { thread } of this.#members) thread.end(reason);
  }

  async #runAll<T>(works: Work<T>[], call: CallOptions): Promise<T[]> {
    if (works.length === 0) return [];
    await this.#prepare(works.length, call);

    const queue: Batch[] = [];
    const underWay = new Map<Work<T>, Thread<EncoderService>>();
    const results = new Promise<T[]>((resolve, reject) => {
      const values: T[] = [];
      let done = 0;
      for (const [index, work] of works.entries()) {
        const run: Batch["run"] = async (thread) => {
          underWay.set(work, thread);
          values[index] = await work.run(thread).finally(() => underWay.delete(work));
          if (!this.#queues.has(queue)) return;
          done++;
          call.onProgress?.({ stage: "encode", done, total: works.length });
          if (done === works.length) resolve(values);
        };
        queue.push({ run, fail: reject, attempts: 0 });
      }
    });
    this.#queues.add(queue.reverse());
    this.#dispatch();
    return untilAborted(results, call.signal).finally(() => {
      this.#queues.delete(queue);
      const reason = new GlosaError("worker-failed", "Glosa's worker was stopped with an aborted call. Call again.");
      for (const [{ isLong }, thread] of underWay) if (isLong) thread.end(reason);
    });
  }

  /** Boots workers while the model downloads, unless one of them has it already. */
  async #prepare(batches: number, call: CallOptions): Promise<void> {
    if (this.#ended) throw this.#ended;
    this.#grow(batches);
    if (!this.#members.some(hasWeights)) await this.#download.get(call);
    if (this.#ended) throw this.#ended;
  }

  #grow(batches: number): void {
    this.#members = this.#members.filter(({ thread }) => thread.alive);
    while (this.#members.length < Math.min(this.#size, Math.ceil(batches / BATCHES_WORTH_A_WORKER))) {
      this.#members.push({ thread: new Thread(assets.encoderWorker), state: "empty", busy: 0 });
    }
  }

  #dispatch(): void {
    if (this.#ended) return;
    this.#grow([...this.#queues].reduce((batches, queue) => batches + queue.length, 0));
    for (const member of this.#members) if (member.state === "empty") void this.#load(member);
    for (let lane = 0; lane < LANES_PER_WORKER; lane++) {
      for (const member of this.#members) if (member.state === "ready" && member.busy <= lane) void this.#feed(member);
    }
  }

  async #load(member: Member): Promise<void> {
    member.state = "waiting";
    try {
      const setup = await this.#download.get();
      member.state = "loading";
      // The last worker takes the file itself, so that no idle copy stays here. Replacing one fetches it again.
      const isLast = this.#members.length >= this.#size && this.#members.every(hasWeights);
      if (isLast) this.#download.reset();
      const weights = isLast ? setup.weights : new Uint8Array(setup.weights);
      const { kernel } = await member.thread.call("start", [{ ...setup, weights }], { transfer: [weights.buffer] });
      [this.kernel, member.state, this.#failedStarts] = [kernel, "ready", 0];
    } catch (thrown) {
      const error = toGlosaError(thrown);
      member.thread.end(error);
      if (error.code !== "worker-failed" || ++this.#failedStarts >= MOST_ATTEMPTS) this.#stopGrowing(error);
    }
    this.#dispatch();
  }

  /** Carries on with the workers that did start; with none, the next call fetches the model again. */
  #stopGrowing(error: GlosaError): void {
    const ready = this.#members.filter(({ thread, state }) => thread.alive && state === "ready").length;
    this.#failedStarts = 0;
    this.#download.reset();
    if (ready > 0) this.#size = ready;
    else this.#failAll(error);
  }

  async #feed(member: Member): Promise<void> {
    const queue = [...this.#queues].find((queue) => queue.length > 0);
    const batch = queue?.pop();
    if (!queue || !batch) return;
    this.#queues.delete(queue);
    this.#queues.add(queue);
    member.busy++;
    try {
      await batch.run(member.thread);
    } catch (thrown) {
      if (member.thread.alive || this.#ended || ++batch.attempts >= MOST_ATTEMPTS) batch.fail(toGlosaError(thrown));
      else queue.push(batch);
    }
    member.busy--;
    this.#dispatch();
  }

  #failAll(error: GlosaError): void {
    for (const queue of this.#queues) for (const batch of queue.splice(0)) batch.fail(error);
  }
}
