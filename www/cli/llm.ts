// The flags that name an LLM, and how its report reaches the user.
import { GlosaError, type LlmReport } from "../lib/index.js";
import { type Options, UsageError } from "./options.js";

/** The library's options for the `llm` flags. A key comes from the environment, as other users can see arguments. */
export function llmOptions(flags: Options): Options {
  const { llm: url, llmModel, cheapLlm, cheapLlmModel, contextWindow, concurrency, timeout, retries, noVerify } = flags;
  if (url === undefined) {
    if (Object.keys(flags).length > 0) throw new UsageError("The options of an LLM need --llm.");
    return {};
  }
  const { GLOSA_LLM_KEY, GLOSA_CHEAP_LLM_KEY } = process.env;
  const limits = {
    contextWindow,
    concurrency,
    timeout: typeof timeout === "number" ? Math.round(timeout * 1000) : undefined,
  };
  const strong = { url, model: llmModel, apiKey: GLOSA_LLM_KEY, ...limits };
  // One server's key never goes to another.
  const server = cheapLlm === undefined || cheapLlm === url ? strong : { url: cheapLlm, apiKey: GLOSA_CHEAP_LLM_KEY };
  const cheap = { ...limits, ...server, ...(cheapLlmModel !== undefined && { model: cheapLlmModel }) };
  return { llm: { cheap, strong }, retries, verify: !noVerify };
}

/** Passes the notices on. The result is still printed after a failure, but the exit status says so. */
export function tell({ notices, rejected, failure }: LlmReport, warn: (message: string) => void): void {
  notices.forEach(warn);
  if (rejected.length > 0) warn(`Unsupported, and corrected or left out: ${rejected.length} of the LLM's sentences.`);
  if (failure) process.exitCode = 1;
}

/** Runs a view that `options` may have an LLM reword. */
export async function reworded(
  options: Options,
  warn: (message: string) => void,
  view: (options: Options) => Promise<string | { llm?: LlmReport }>,
): Promise<unknown> {
  const onReport = (report: LlmReport) => tell(report, warn);
  const result = await view({ ...options, onReport }).catch((error) => {
    if (error instanceof GlosaError && error.fallback !== undefined) return error.fallback;
    throw error;
  });
  if (typeof result !== "string" && result.llm) onReport(result.llm);
  return result;
}
