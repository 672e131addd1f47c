// What all long calls share: progress, abort, and work that is done once for all of them.
import type { Progress } from "../../build/wasm/core.js";
import { abortError, invalidOption } from "./errors.js";

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** `done` of `total` within the stage: bytes for `download`, else steps. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** Rejects anything but an options object, and the call itself if it is already aborted. */
export function checkCall(options: CallOptions): void {
  if (typeof options !== "object" || options === null) throw invalidOption("options", "must be an object");
  const { signal, onProgress } = options;
  if (signal !== undefined && typeof signal?.addEventListener !== "function") {
    throw invalidOption("signal", "must be an AbortSignal");
  }
  checkCallback("onProgress", onProgress);
  if (signal?.aborted) throw abortError(signal);
}

/** A call's options without those that all calls share. */
export function ownOptions<Options extends CallOptions>(options: Options): Omit<Options, keyof CallOptions> {
  checkCall(options);
  const { signal: _signal, onProgress: _onProgress, ...own } = options;
  return own;
}

export function checkCallback(name: string, callback: unknown): void {
  if (callback !== undefined && typeof callback !== "function") throw invalidOption(name, "must be a function");
}

export function refuseUnknown(rest: object): void {
  const [name] = Object.entries(rest).find(([, value]) => value !== undefined) ?? [];
  if (name) throw invalidOption(name, "is not known to this call");
}

/** Settles as `work` does, or rejects at once on abort. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(abortError(signal));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Work whose result many calls share. It stops when all of them have aborted, and starts again after a failure. */
export class Shared<T> {
  readonly #make: (call: CallOptions) => Promise<T>;
  #attempt: { result: Promise<T>; stop: AbortController; waiting: Set<CallOptions>; done: boolean } | undefined;

  constructor(make: (call: CallOptions) => Promise<T>) {
    this.#make = make;
  }

  async get({ signal, onProgress }: CallOptions = {}): Promise<T> {
    const attempt = this.#attempt ?? this.#start();
    const waiter = { onProgress };
    attempt.waiting.add(waiter);
    try {
      return await untilAborted(attempt.result, signal);
    } finally {
      attempt.waiting.delete(waiter);
      if (!attempt.done && attempt.waiting.size === 0 && this.#attempt === attempt) this.reset();
    }
  }

  reset(): void {
    if (!this.#attempt?.done) this.#attempt?.stop.abort();
    this.#attempt = undefined;
  }

  #start() {
    const stop = new AbortController();
    const waiting = new Set<CallOptions>();
    const onProgress = (progress: Progress) => {
      for (const waiter of waiting) waiter.onProgress?.(progress);
    };
    const result = this.#make({ signal: stop.signal, onProgress }).then((value) => {
      attempt.done = true;
      return value;
    });
    const attempt = { result, stop, waiting, done: false };
    this.#attempt = attempt;
    return attempt;
  }
}
