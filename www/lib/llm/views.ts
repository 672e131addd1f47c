// The little of rewording that the library holds before any LLM is named.
import type { LlmReport, RewordedText } from "../../../build/wasm/core.js";
import { type CallOptions, checkCallback, ownOptions } from "../calls.js";
import { GlosaError } from "../errors.js";
import type { LlmOptions } from "./options.js";

/** The options of a view that an LLM may reword. */
export type MaybeLlm = CallOptions & { [Name in keyof LlmOptions]?: LlmOptions[Name] | undefined };

/** A view that returns text has no other place for the report. */
export type MaybeLlmText = MaybeLlm & { onReport?: ((report: LlmReport) => void) | undefined };

export const namesLlm = <Options extends MaybeLlm>(options: Options): options is Options & LlmOptions =>
  options?.llm !== undefined;

/** A view's options, without those of all calls and of the LLM. */
export function viewOptions<Options extends MaybeLlmText>(options: Options): Omit<Options, keyof MaybeLlmText> {
  const { llm: _llm, verify: _verify, retries: _retries, onReport, ...own } = ownOptions(options) as Options;
  checkCallback("onReport", onReport);
  return own as Omit<Options, keyof MaybeLlmText>;
}

/** A text cannot say that the LLM failed, so the call rejects, with the text as the error's `fallback`. */
export function textOrFailure({ text, llm }: RewordedText, { onReport }: MaybeLlmText): string {
  onReport?.(llm);
  if (llm.failure) throw Object.assign(new GlosaError("llm-failed", llm.failure.message), { fallback: text });
  return text;
}
