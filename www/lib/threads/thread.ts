import { untilAborted } from "../calls.js";
import { GlosaError, messageOf, toFailure, toGlosaError } from "../errors.js";
import type { Callbacks, FromWorker, Outcome, ToWorker } from "./protocol.js";
import { spawn, type WorkerHandle } from "./spawn.js";

type Arguments<Method> = Method extends (call: never, ...args: infer Args) => unknown ? Args : never;
type Returned<Method> = Method extends (...args: never[]) => infer Result ? Awaited<Result> : never;

interface PendingCall {
  resolve(value: never): void;
  reject(error: GlosaError): void;
  callbacks: Callbacks;
}

interface CallSettings {
  signal?: AbortSignal | undefined;
  callbacks?: Callbacks;
  /** Buffers among the arguments that move to the worker instead of being copied. */
  transfer?: ArrayBuffer[];
}

function deathError(cause: string): GlosaError {
  return /memory|allocation/i.test(cause)
    ? new GlosaError("out-of-memory", "Glosa ran out of memory. Dispose of other documents, or pass a shorter text.")
    : new GlosaError("worker-failed", `Glosa's worker stopped: ${cause}. Call again to start a new one.`);
}

/** A worker that serves `Service`. Every call settles: with its result, on abort, or when the worker dies. */
export class Thread<Service> {
  readonly #worker: WorkerHandle;
  readonly #pending = new Map<number, PendingCall>();
  /** Messages held until the worker listens. */
  #outbox: [ToWorker, ArrayBuffer[]][] | undefined = [];
  #nextId = 0;
  #ended: GlosaError | undefined;

  constructor(url: string) {
    this.#worker = spawn(url, {
      message: (message) => this.#receive(message),
      died: (cause) => this.end(deathError(cause)),
    });
    this.#worker.keepAlive(false);
  }

  get alive(): boolean {
    return this.#ended === undefined;
  }

  async call<Name extends keyof Service & string>(
    method: Name,
    args: Arguments<Service[Name]>,
    { signal, callbacks = {}, transfer }: CallSettings = {},
  ): Promise<Returned<Service[Name]>> {
    if (this.#ended) throw this.#ended;
    const id = this.#nextId++;
    const result = new Promise<Returned<Service[Name]>>((resolve, reject) => {
      this.#pending.set(id, { resolve, reject, callbacks });
    });
    this.#worker.keepAlive(true);
    const names = Object.keys(callbacks).filter((name) => callbacks[name]);
    this.#post({ type: "call", id, method, args, callbacks: names }, transfer);
    try {
      return await untilAborted(result, signal);
    } finally {
      if (signal?.aborted) this.#post({ type: "abort", id });
      this.#pending.delete(id);
      this.#worker.keepAlive(this.#pending.size > 0);
    }
  }

  /** Stops the worker, and fails its calls with `reason`. */
  end(reason: GlosaError): void {
    if (this.#ended) return;
    this.#ended = reason;
    this.#worker.terminate();
    for (const call of this.#pending.values()) call.reject(reason);
  }

  #post(message: ToWorker, transfer: ArrayBuffer[] = []): void {
    if (this.#outbox) return void this.#outbox.push([message, transfer]);
    try {
      this.#worker.post(message, transfer);
    } catch (cause) {
      if (message.type !== "call") throw cause;
      const problem = `Options must be plain data: ${messageOf(cause)}`;
      this.#pending.get(message.id)?.reject(new GlosaError("invalid-option", problem));
    }
  }

  #receive(message: FromWorker): void {
    if (message.type === "ready") {
      const held = this.#outbox ?? [];
      this.#outbox = undefined;
      for (const waiting of held) this.#post(...waiting);
    } else if (message.type === "crash") {
      this.end(deathError(message.cause));
    } else if (message.type === "callback") {
      void this.#callBack(message).then((outcome) => this.#post({ type: "reply", ticket: message.ticket, ...outcome }));
    } else if ("failure" in message) {
      this.#pending.get(message.id)?.reject(toGlosaError(message.failure));
    } else {
      this.#pending.get(message.id)?.resolve(message.value as never);
    }
  }

  async #callBack({ id, name, args }: Extract<FromWorker, { type: "callback" }>): Promise<Outcome> {
    const callback = this.#pending.get(id)?.callbacks[name];
    if (!callback) return { failure: { code: "aborted", message: "The call has ended." } };
    try {
      return { value: await callback(...(args as never[])) };
    } catch (thrown) {
      return { failure: toFailure(thrown) };
    }
  }
}
