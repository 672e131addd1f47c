// What every client is and shares. A client sends one request once: Rust decides what follows a fault.
import type { Cause, Fault, LlmReply } from "../../../build/wasm/core.js";
import type { Generation } from "./options.js";

export interface Exchange extends Generation {
  /** Adds to the reply. Any call, even with nothing, shows that the model is alive. */
  write(text: string): void;
}

export type Ending = Pick<LlmReply, "capped" | "inputTokens" | "outputTokens">;

export interface Client {
  /** Tells this model's cached replies from another's. It never holds a key. */
  id: string;
  /** A model on the device takes one request at a time. */
  onDevice?: boolean;
  contextWindow?: number | undefined;
  /** Loads the model, for as long as that takes. */
  prepare?(signal: AbortSignal): Promise<unknown>;
  send(exchange: Exchange): Promise<Ending>;
}

export class FaultError extends Error {
  readonly fault: Fault;

  constructor(cause: Cause, detail = "", more: Pick<Fault, "status" | "retryAfter"> = {}) {
    super(detail);
    this.fault = { cause, detail, ...more };
  }
}

const identities = new WeakMap<object, string>();
let lastIdentity = 0;

export function identify(model: object): string {
  const id = identities.get(model) ?? `object ${++lastIdentity}`;
  identities.set(model, id);
  return id;
}
