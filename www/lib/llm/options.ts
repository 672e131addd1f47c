// The shapes of the `llm` option.
import type { CallOptions } from "../calls.js";

export interface LlmLimits {
  /** The tokens that a prompt and its reply may hold together. By default 4,096. */
  contextWindow?: number | undefined;
  /** The most requests at once. By default 2 for a server or a function; a model on the device takes one. */
  concurrency?: number | undefined;
  /** The longest silence, in milliseconds, before and within a reply. By default 120,000. */
  timeout?: number | undefined;
}

/** Any server with OpenAI's `/chat/completions`. */
export interface ServerLlm extends LlmLimits {
  /** Such as `http://127.0.0.1:8080/v1`. */
  url: string | URL;
  model?: string | undefined;
  apiKey?: string | undefined;
  /** Sends every request to this server, in place of the global `fetch`. */
  fetch?: typeof fetch | undefined;
}

/** The browser's own model, through the Prompt API. */
export interface ChromeLlm extends LlmLimits {
  chrome: true;
}

/** What Glosa uses of a `Wllama` from `@wllama/wllama`. */
export interface WllamaLike {
  isModelLoaded(): boolean;
  getLoadedContextInfo(): { n_ctx: number };
  exit(): Promise<void>;
  loadModel(files: Blob[], config: { n_ctx: number; n_parallel: number }): Promise<unknown>;
  createChatCompletion(options: never): Promise<unknown>;
}

/** A model inside the page. */
export interface PageLlm extends LlmLimits {
  wllama: WllamaLike;
  /** A GGUF file, or its shards, for `wllama` to load once. Without it, the model that it has is used. */
  weights?: Blob | Blob[] | undefined;
}

export interface Generation {
  /** The prompt, with the instructions apart from the document's text. */
  messages: { role: "system" | "user"; content: string }[];
  maxTokens: number;
  temperature: number;
  /** A JSON Schema that the reply must follow. */
  schema: object | undefined;
  signal: AbortSignal;
}

/** Returns the reply whole, or piece by piece. */
export type Generate = (
  prompt: string,
  generation: Generation,
) => string | AsyncIterable<string> | Promise<string | AsyncIterable<string>>;

export interface FunctionLlm extends LlmLimits {
  generate: Generate;
}

/** A string is `"chrome"` or a server's address. */
export type OneLlm = string | URL | Generate | ServerLlm | ChromeLlm | PageLlm | FunctionLlm;

/** The cheap model reads the chunks, and the strong one writes what the reader sees. */
export type Llm = OneLlm | { cheap: OneLlm; strong: OneLlm };

export interface LlmOptions extends CallOptions {
  llm: Llm;
  /** `false` leaves every sentence `unverified`. */
  verify?: boolean | undefined;
  /** Further tries of a request that failed for a passing reason. By default 2. */
  retries?: number | undefined;
}
