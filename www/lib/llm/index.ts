// Connects the core to the models that a call names. It is loaded by the first such call.
import type { Fault, LlmProfile, LlmReply, LlmRequest, LlmSetup, Progress } from "../../../build/wasm/core.js";
import { refuseUnknown, untilAborted } from "../calls.js";
import { invalidOption, messageOf } from "../errors.js";
import { chromeClient } from "./chrome.js";
import { type Client, FaultError } from "./client.js";
import { functionClient } from "./function.js";
import type { ChromeLlm, FunctionLlm, LlmOptions, OneLlm, PageLlm, ServerLlm } from "./options.js";
import { serverClient } from "./server.js";
import { wllamaClient } from "./wllama.js";

/** What Ollama, LM Studio and Chrome give a model at least. Ollama cuts a longer prompt without a word. */
const CONTEXT_WINDOW = 4096;
const CONCURRENCY = 2;
const TIMEOUT_MS = 120_000;
/** A server that ignores `max_tokens` must not write for ever. */
const MAX_CHARACTERS_PER_TOKEN = 16;

export interface Surroundings {
  language: string;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onText: ((text: string) => void) | undefined;
}

interface Model {
  client: Client;
  profile: LlmProfile;
  timeout: number;
  prepared?: Promise<unknown> | undefined;
}

function clientFor(llm: Record<string, unknown>, window: number, { language, onProgress }: Surroundings): Client {
  const only = (...names: string[]) =>
    refuseUnknown(Object.fromEntries(Object.entries(llm).filter(([name]) => !names.includes(name))));
  if (llm.url !== undefined) {
    only("url", "model", "apiKey", "fetch");
    return serverClient(llm as unknown as ServerLlm);
  }
  if (llm.wllama !== undefined) {
    only("wllama", "weights");
    return wllamaClient(llm as unknown as PageLlm, window);
  }
  if (typeof llm.generate === "function") {
    only("generate");
    return functionClient(llm.generate as FunctionLlm["generate"]);
  }
  if (llm.chrome !== true) {
    throw invalidOption("llm", 'must be an address, "chrome", a function, { url }, { wllama } or { cheap, strong }');
  }
  only("chrome");
  return chromeClient(language, onProgress);
}

function spelledOut(llm: OneLlm): ServerLlm | ChromeLlm | PageLlm | FunctionLlm {
  if (llm === "chrome") return { chrome: true };
  if (typeof llm === "string" || llm instanceof URL) return { url: llm };
  return typeof llm === "function" ? { generate: llm } : Object(llm);
}

function modelFor(llm: OneLlm, surroundings: Surroundings): Model {
  const { contextWindow, concurrency, timeout, ...rest } = spelledOut(llm);
  for (const [name, value] of Object.entries({ contextWindow, concurrency, timeout })) {
    if (value === undefined || (Number.isInteger(value) && value >= 1 && value < 2 ** 31)) continue;
    throw invalidOption(`llm.${name}`, "must be a whole number of at least 1");
  }
  const client = clientFor(rest, contextWindow ?? CONTEXT_WINDOW, surroundings);
  const profile = {
    id: client.id,
    contextWindow: contextWindow ?? client.contextWindow ?? CONTEXT_WINDOW,
    concurrency: client.onDevice ? 1 : (concurrency ?? CONCURRENCY),
  };
  return { client, profile, timeout: timeout ?? TIMEOUT_MS };
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return untilAborted(elapsed, signal).finally(() => clearTimeout(timer));
}

/** The errors of vendors' own libraries carry the HTTP status. */
function faultOf(thrown: unknown, cause: Fault["cause"]): Fault {
  if (thrown instanceof FaultError) return thrown.fault;
  const { status } = Object(thrown);
  const isHttp = Number.isInteger(status) && status >= 400 && status < 600;
  return isHttp ? { cause: "rejected", detail: messageOf(thrown), status } : { cause, detail: messageOf(thrown) };
}

async function send({ client, timeout }: Model, request: LlmRequest, call: AbortSignal, show: (text: string) => void) {
  const stop = new AbortController();
  const signal = AbortSignal.any([call, stop.signal]);
  const expire = () => stop.abort(new FaultError("timeout", `nothing came for ${timeout / 1000} s`));
  let timer = setTimeout(expire, timeout);
  let text = "";
  const isOverlong = () => text.length > request.maxTokens * MAX_CHARACTERS_PER_TOKEN;
  const write = (more: string) => {
    signal.throwIfAborted();
    clearTimeout(timer);
    timer = setTimeout(expire, timeout);
    text += more;
    if (more) show(text);
    if (isOverlong()) stop.abort();
  };
  const { system, user, maxTokens, temperature } = request;
  const messages = [{ role: "system", content: system } as const, { role: "user", content: user } as const];
  const schema = request.schema ? JSON.parse(request.schema) : undefined;
  try {
    const ending = await untilAborted(client.send({ messages, maxTokens, temperature, schema, signal, write }), signal);
    return { text, ...ending };
  } catch (thrown) {
    if (call.aborted) throw thrown;
    if (isOverlong()) return { text: text.slice(0, maxTokens * MAX_CHARACTERS_PER_TOKEN), capped: true };
    return { fault: faultOf(stop.signal.reason ?? thrown, "server-error") };
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

export interface Connection {
  setup: LlmSetup;
  generate(request: LlmRequest): Promise<LlmReply>;
}

export function connect({ llm, verify, retries }: LlmOptions, surroundings: Surroundings): Connection {
  const { signal, onText } = surroundings;
  const isPair = typeof llm === "object" && llm !== null && ("cheap" in llm || "strong" in llm);
  if (isPair) {
    const { cheap, strong, ...rest } = llm;
    if (!cheap || !strong) throw invalidOption("llm", "needs both `cheap` and `strong`, or else one model");
    refuseUnknown(rest);
  }
  const strong = modelFor(isPair ? llm.strong : llm, surroundings);
  const models = { strong, cheap: isPair ? modelFor(llm.cheap, surroundings) : strong };
  const parts: string[] = [];

  async function generate(request: LlmRequest): Promise<LlmReply> {
    const model = models[request.tier];
    if (request.delay > 0) await pause(request.delay, signal);
    model.prepared ??= model.client.prepare?.(signal);
    const fault = await model.prepared?.then(
      () => undefined,
      (thrown) => faultOf(thrown, "unavailable"),
    );
    if (fault) return { fault };
    let failure: { thrown: unknown } | undefined;
    const reply = await send(model, request, signal, (text) => {
      if (request.part === undefined) return;
      parts[request.part] = text;
      try {
        onText?.(parts.filter(Boolean).join("\n\n"));
      } catch (thrown) {
        // The caller's own mistake is no fault of the model.
        failure ??= { thrown };
      }
    });
    if (failure) throw failure.thrown;
    return reply;
  }

  return { setup: { cheap: models.cheap.profile, strong: strong.profile, verify, retries }, generate };
}
