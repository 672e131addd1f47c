import type { Failure } from "../../../build/wasm/core.js";

/** The caller's functions that a worker may call back during one call. */
export type Callbacks = Record<string, ((...args: never[]) => unknown) | undefined>;

/** What a worker's method gets before its arguments. */
export interface Incoming<C> {
  signal: AbortSignal;
  callbacks: Remote<C>;
}

export type Remote<C> = {
  [Name in keyof C]: NonNullable<C[Name]> extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export type Outcome = { value: unknown } | { failure: Failure };

export type ToWorker =
  | { type: "call"; id: number; method: string; args: unknown[]; callbacks: string[] }
  | { type: "abort"; id: number }
  | ({ type: "reply"; ticket: number } & Outcome);

export type FromWorker =
  /** `lock` names a Web Lock that the worker holds for as long as it lives. */
  | { type: "ready"; lock?: string | undefined }
  | ({ type: "result"; id: number } & Outcome)
  | { type: "callback"; id: number; ticket: number; name: string; args: unknown[] }
  | { type: "crash"; cause: string };
