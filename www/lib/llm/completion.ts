// OpenAI's chat completions, which servers and wllama both speak.
import { type Ending, type Exchange, FaultError } from "./client.js";

/** A chunk of a stream, or a whole reply. */
export interface Completion {
  choices?: { delta?: Message; message?: Message; finish_reason?: string | null }[];
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown } | null;
  error?: string | { message?: string; code?: unknown } | null;
}

interface Message {
  content?: unknown;
  refusal?: string | null;
}

export function completionRequest({ messages, maxTokens, temperature, schema }: Exchange): Record<string, unknown> {
  return {
    messages,
    max_tokens: maxTokens,
    temperature,
    stream: true,
    stream_options: { include_usage: true },
    response_format: schema && { type: "json_schema", json_schema: { name: "reply", strict: true, schema } },
  };
}

export function describeError(error: NonNullable<Completion["error"]>): string {
  if (typeof error === "string") return error;
  const message = error.message ?? JSON.stringify(error);
  return typeof error.code === "string" ? `${message} (${error.code})` : message;
}

const count = (tokens: unknown) => (tokens === Number(tokens) >>> 0 && tokens ? Number(tokens) : undefined);

/** Passes a reply's text on, and keeps how it ended. */
export class CompletionReader {
  readonly ending: Ending = {};
  finished = false;
  readonly #write: Exchange["write"];

  constructor({ write }: Exchange) {
    this.#write = write;
  }

  read({ choices, usage, error }: Completion): void {
    if (error) throw new FaultError("server-error", describeError(error));
    const { delta, message = delta, finish_reason: reason } = choices?.[0] ?? {};
    if (message?.refusal || reason === "content_filter") {
      throw new FaultError("rejected", message?.refusal ?? "its content filter stopped the reply");
    }
    this.#write(typeof message?.content === "string" ? message.content : "");
    this.finished ||= Boolean(reason);
    this.ending.capped ||= reason === "length";
    if (!usage) return;
    this.ending.inputTokens = count(usage.prompt_tokens);
    this.ending.outputTokens = count(usage.completion_tokens);
  }
}
