import type { ErrorCode, Failure } from "../../build/wasm/core.js";

/** Every failure of a Glosa call. `code` is stable; the message names the cause and the remedy. */
export class GlosaError extends Error {
  override readonly name = "GlosaError";
  readonly code: ErrorCode;
  /** With `llm-failed`, the text that the call has without the LLM's missing work. */
  declare readonly fallback?: string;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Matches by shape, as errors also come from Rust, from other threads and from separately bundled readers. */
function isFailure(thrown: unknown): thrown is Failure {
  const { code, message } = Object(thrown) as Record<string, unknown>;
  return typeof code === "string" && /^[a-z-]+$/.test(code) && typeof message === "string";
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function toGlosaError(thrown: unknown): GlosaError {
  if (thrown instanceof GlosaError) return thrown;
  if (isFailure(thrown)) return new GlosaError(thrown.code, thrown.message);
  return new GlosaError("internal", `Glosa failed unexpectedly: ${messageOf(thrown)}. Try again.`, { cause: thrown });
}

/** The form of an error that survives `postMessage` and that Rust can read. */
export function toFailure(thrown: unknown): Failure {
  const { code, message } = toGlosaError(thrown);
  return { code, message };
}

export function abortError(signal: AbortSignal): GlosaError {
  return new GlosaError("aborted", "The call was aborted.", { cause: signal.reason });
}

export function invalidOption(name: string, problem: string): GlosaError {
  return new GlosaError("invalid-option", `Option \`${name}\` ${problem}.`);
}

export function disposedDocument(): GlosaError {
  return new GlosaError("disposed", "This document has been disposed of. Analyse it again.");
}
