// Any server with OpenAI's `/chat/completions`.
import { createParser } from "eventsource-parser";
import { checkCallback } from "../calls.js";
import { invalidOption, messageOf } from "../errors.js";
import { node } from "../platform.js";
import { type Client, type Ending, type Exchange, FaultError, identify } from "./client.js";
import { type Completion, CompletionReader, completionRequest, describeError } from "./completion.js";
import type { ServerLlm } from "./options.js";

function endpointOf(address: string | URL): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalidOption("llm", 'needs an address such as "http://127.0.0.1:8080/v1"');
  }
  if (url.username || url.password) throw invalidOption("llm", "takes a key as `apiKey`, not within its address");
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1"}/chat/completions`;
  return url;
}

/** Retry-After holds seconds or a date. */
function secondsToWait(header: string | null): number | undefined {
  const seconds = /^\d+(\.\d+)?$/.test(header ?? "") ? Number(header) : (Date.parse(header ?? "") - Date.now()) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
}

function parse(json: string): Completion | undefined {
  try {
    return Object(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function parseOrFail(json: string): Completion {
  const completion = parse(json);
  if (!completion) throw new FaultError("malformed", "it is not JSON");
  return completion;
}

/** A page cannot tell a CORS refusal from a dead server, but a request that needs no permission reaches only the first. */
async function whyUnreached(
  url: URL,
  thrown: unknown,
  signal: AbortSignal,
  fetch: typeof globalThis.fetch,
): Promise<FaultError> {
  const probe = () => fetch(new URL("../models", url), { mode: "no-cors", signal });
  if (!node && (await probe().then(Boolean, () => false))) return new FaultError("cors", url.origin);
  return new FaultError("unreachable", `${url.origin}, ${messageOf(Object(thrown).cause ?? thrown)}`);
}

async function readReply(response: Response, exchange: Exchange): Promise<Ending> {
  const reader = new CompletionReader(exchange);
  if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
    // Some servers ignore `stream`.
    const whole = parseOrFail(await response.text());
    reader.read(whole);
    if (!whole.choices) throw new FaultError("malformed", "it is not a chat completion");
    return reader.ending;
  }
  let done = false;
  const parser = createParser({
    onEvent({ data }) {
      if (data.trim() === "[DONE]") done = true;
      else if (data) reader.read(parseOrFail(data));
    },
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).getReader();
  while (!done) {
    const { value } = await text.read();
    if (value === undefined) break;
    parser.feed(value);
  }
  if (!done && !reader.finished) throw new FaultError("cut-stream");
  return reader.ending;
}

export function serverClient({ url: address, model, apiKey, fetch = globalThis.fetch }: ServerLlm): Client {
  checkCallback("llm.fetch", fetch);
  const url = endpointOf(address);
  if (model !== undefined && typeof model !== "string") throw invalidOption("llm.model", "must be a string");
  const key = typeof apiKey === "string" ? apiKey.trim() : apiKey;
  // `fetch` would quote a key that is no valid header.
  if (key !== undefined && (typeof key !== "string" || /[^ -~]/.test(key))) {
    throw invalidOption("llm.apiKey", "must be a string of ASCII on one line");
  }
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  /** OpenAI's reasoning models refuse some fields, and say which. */
  const refused = new Set<string>();

  async function send(exchange: Exchange): Promise<Ending> {
    const { signal } = exchange;
    const fields: Record<string, unknown> = { model, ...completionRequest(exchange) };
    if (refused.has("max_tokens")) fields.max_completion_tokens = fields.max_tokens;
    for (const name of refused) delete fields[name];
    // A redirect would take the document to an address that the caller did not name.
    const request = { method: "POST", headers, body: JSON.stringify(fields), signal, redirect: "manual" } as const;
    const response = await fetch(url, request).catch(async (thrown) => {
      throw await whyUnreached(url, thrown, signal, fetch);
    });
    if (response.ok) return readReply(response, exchange);
    if (response.status < 400) throw new FaultError("rejected", "it redirects to another address");

    const body = await response.text().catch(() => "");
    const detail = describeError(parse(body)?.error ?? body);
    const unsupported = /unsupported|unrecognized|unknown|not permitted/i.test(detail);
    const field = ["max_tokens", "temperature", "stream_options"].find((it) => it in fields && detail.includes(it));
    if (response.status < 500 && unsupported && field) {
      refused.add(field);
      return send(exchange);
    }
    const retryAfter = secondsToWait(response.headers.get("retry-after"));
    throw new FaultError("rejected", detail, { status: response.status, retryAfter });
  }

  return {
    id: `${url.origin}${url.pathname} ${model ?? ""} ${identify(fetch)}`,
    send: (exchange) =>
      send(exchange).catch((thrown) => {
        const error = thrown instanceof FaultError ? thrown : new FaultError("cut-stream", messageOf(thrown));
        // Some servers repeat the key that they refuse.
        const detail = key ? error.fault.detail.replaceAll(key, "[key]") : error.fault.detail;
        throw new FaultError(error.fault.cause, detail, {
          status: error.fault.status,
          retryAfter: error.fault.retryAfter,
        });
      }),
  };
}
