// The worker's side of a Thread.
import { messageOf, toFailure, toGlosaError } from "../errors.js";
import { node } from "../platform.js";
import type { FromWorker, Outcome, ToWorker } from "./protocol.js";

const parent = node?.("node:worker_threads").parentPort;
const post = (message: FromWorker) => (parent ? parent.postMessage(message) : postMessage(message));

const isTrap = (thrown: unknown) => thrown instanceof WebAssembly.RuntimeError && /unreachable/.test(thrown.message);

/** Takes a lock and never lets go, so that the page can tell when this worker is gone. */
function holdLock(): Promise<string | undefined> {
  if (parent || !navigator.locks) return Promise.resolve(undefined);
  const name = `glosa-worker-${crypto.randomUUID()}`;
  return new Promise((resolve) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
  });
}

/** Answers calls with the methods of `service`. `explainTrap` may know better than the engine why wasm trapped. */
export async function expose(service: object, explainTrap?: () => string): Promise<void> {
  const running = new Map<number, AbortController>();
  const awaited = new Map<number, (outcome: Outcome) => void>();
  let nextTicket = 0;
  // After a trap the module's state is unknown, so the whole worker is given up.
  const crash = (thrown: unknown) =>
    post({ type: "crash", cause: explainTrap && isTrap(thrown) ? explainTrap() : messageOf(thrown) });

  const callBack = (id: number, name: string, args: unknown[]) =>
    new Promise((resolve, reject) => {
      const ticket = nextTicket++;
      awaited.set(ticket, (outcome) =>
        "failure" in outcome ? reject(toGlosaError(outcome.failure)) : resolve(outcome.value),
      );
      post({ type: "callback", id, ticket, name, args });
    });

  async function answer({ id, method, args, callbacks: names }: Extract<ToWorker, { type: "call" }>) {
    const stop = new AbortController();
    running.set(id, stop);
    const callbacks = Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => callBack(id, name, args)]));
    try {
      const value = await Reflect.apply(Reflect.get(service, method), service, [
        { signal: stop.signal, callbacks },
        ...args,
      ]);
      post({ type: "result", id, value });
    } catch (thrown) {
      if (thrown instanceof WebAssembly.RuntimeError) crash(thrown);
      else post({ type: "result", id, failure: toFailure(thrown) });
    } finally {
      running.delete(id);
    }
  }

  function receive(message: ToWorker) {
    if (message.type === "call") void answer(message);
    else if (message.type === "abort") running.get(message.id)?.abort();
    else {
      awaited.get(message.ticket)?.(message);
      awaited.delete(message.ticket);
    }
  }

  // A trap in an async Rust function surfaces outside any call.
  if (parent) {
    parent.on("message", receive);
    process.on("uncaughtException", crash);
  } else {
    addEventListener("message", ({ data }) => receive(data));
    addEventListener("unhandledrejection", ({ reason }) => crash(reason));
    addEventListener("error", (event) => {
      event.preventDefault();
      crash(event.error);
    });
  }
  post({ type: "ready", lock: await holdLock() });
}
