import type { TextRole } from "../../../build/wasm/encoder.js";
import { assets } from "../assets.js";
import { type CallOptions, Shared, untilAborted } from "../calls.js";
import { compileWasm, together } from "../download.js";
import { type GlosaError, toGlosaError } from "../errors.js";
import type { Model } from "../model/model.js";
import { Thread } from "../threads/thread.js";
import { hasRelaxedSimd } from "./relaxed-simd.js";
import type { EncoderInfo, EncoderService, EncoderSetup, Kernel } from "./service.js";

/** About 40 ms of work: an aborted call frees its workers soon, and they all finish at about the same time. */
const BATCH_CHARACTERS = 800;
const BATCH_TOKENS = 64;
/** Each worker has its next batch waiting, so that it never idles while a message travels. */
const LANES_PER_WORKER = 2;
/** Less work than this is done before another worker could start. */
const BATCHES_WORTH_A_WORKER = 6;
/** A batch that has killed this many workers will kill the next one too. */
const MOST_ATTEMPTS = 3;

type Work<T> = (thread: Thread<EncoderService>) => Promise<T>;

interface Batch {
  run: Work<void>;
  fail(error: GlosaError): void;
  attempts: number;
}

interface Member {
  thread: Thread<EncoderService>;
  state: "empty" | "loading" | "ready";
  busy: number;
}

function* batchesOf(texts: string[]): Generator<string[]> {
  let [batch, characters]: [string[], number] = [[], 0];
  for (const text of texts) {
    batch.push(text);
    // Even an empty text costs its two special tokens.
    characters += text.length + 10;
    if (characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Plain workers that share the encoding. They start when there is work for them, and a dead one is replaced. */
export class EncoderPool {
  kernel: Kernel = hasRelaxedSimd() ? "relaxed-simd" : "simd128";
  readonly #download: Shared<EncoderSetup>;
  #setup: EncoderSetup | undefined;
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
    const [info] = await this.#runAll([(thread) => thread.call("describe", [])], call);
    return info as EncoderInfo;
  }

  /** The texts' unit vectors, one after another. */
  async encode(texts: string[], role: TextRole, call: CallOptions): Promise<Float32Array> {
    const works = Array.from(
      batchesOf(texts),
      (batch): Work<Float32Array> =>
        (thread) =>
          thread.call("encode", [batch, role]),
    );
    return joined(await this.#runAll(works, call));
  }

  /** The vector of each vocabulary token by itself. */
  async encodeVocabulary(size: number, call: CallOptions): Promise<Float32Array> {
    const works = Array.from({ length: Math.ceil(size / BATCH_TOKENS) }, (_, index): Work<Float32Array> => {
      const first = index * BATCH_TOKENS;
      return (thread) => thread.call("encodeTokens", [first, Math.min(BATCH_TOKENS, size - first)]);
    });
    return joined(await this.#runAll(works, call));
  }

  end(reason: GlosaError): void {
    this.#ended = reason;
    this.#failAll(reason);
    for (const { thread } of this.#members) thread.end(reason);
  }

  async #runAll<T>(works: Work<T>[], call: CallOptions): Promise<T[]> {
    if (this.#ended) throw this.#ended;
    if (works.length === 0) return [];
    // The workers boot while the model downloads.
    this.#grow(works.length);
    this.#setup = await this.#download.get(call);
    if (this.#ended) throw this.#ended;

    const queue: Batch[] = [];
    const results = new Promise<T[]>((resolve, reject) => {
      const values: T[] = [];
      let done = 0;
      for (const [index, work] of works.entries()) {
        const run: Work<void> = async (thread) => {
          values[index] = await work(thread);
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
    return untilAborted(results, call.signal).finally(() => this.#queues.delete(queue));
  }

  #grow(batches: number): void {
    this.#members = this.#members.filter(({ thread }) => thread.alive);
    while (this.#members.length < Math.min(this.#size, Math.ceil(batches / BATCHES_WORTH_A_WORKER))) {
      this.#members.push({ thread: new Thread(assets.encoderWorker), state: "empty", busy: 0 });
    }
  }

  #dispatch(): void {
    if (this.#ended || !this.#setup) return;
    this.#grow([...this.#queues].reduce((batches, queue) => batches + queue.length, 0));
    for (const member of this.#members) if (member.state === "empty") void this.#load(member, this.#setup);
    for (let lane = 0; lane < LANES_PER_WORKER; lane++) {
      for (const member of this.#members) if (member.state === "ready" && member.busy <= lane) void this.#feed(member);
    }
  }

  async #load(member: Member, setup: EncoderSetup): Promise<void> {
    member.state = "loading";
    try {
      this.kernel = (await member.thread.call("start", [setup])).kernel;
      member.state = "ready";
      this.#failedStarts = 0;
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
    if (ready > 0) {
      this.#size = ready;
    } else {
      this.#failAll(error);
      this.#download.reset();
      this.#setup = undefined;
    }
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
