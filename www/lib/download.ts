import type { ErrorCode } from "../../build/wasm/core.js";
import { type CallOptions, untilAborted } from "./calls.js";
import { abortError, GlosaError, messageOf } from "./errors.js";
import { discard, node } from "./platform.js";

export interface RemoteFile {
  url: string;
  /** The size once decompressed, where it is known beforehand. */
  bytes?: number;
  sha256?: string;
}

/** The hub and object stores hide what does not exist behind 401 and 403. A busy server's 429 says nothing of it. */
const MISSING = [401, 403, 404, 410];

async function fetchBytes({ url, bytes }: RemoteFile, { signal, onProgress }: CallOptions) {
  if (node && url.startsWith("file:")) return node("node:fs/promises").readFile(new URL(url), { signal });
  const response = await fetch(url, { signal: signal ?? null });
  if (!response.ok || !response.body) {
    throw Object.assign(new Error(`HTTP ${response.status}`), MISSING.includes(response.status) && { code: "ENOENT" });
  }
  // Single-page hosts answer every unknown path with their index page.
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw Object.assign(new Error("the server sent a web page instead"), { code: "ENOENT" });
  }
  const total = bytes ?? Number(response.headers.get("content-length"));
  // Filled in place, as holding a model's chunks until the end would double its memory.
  let whole = new Uint8Array(total);
  let done = 0;
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    if (done + read.value.length > whole.length) {
      const larger = new Uint8Array(2 * (done + read.value.length));
      larger.set(whole);
      whole = larger;
    }
    whole.set(read.value, done);
    done += read.value.length;
    onProgress?.({ stage: "download", done, total: Math.max(done, total) });
  }
  return done === whole.length ? whole : whole.slice(0, done);
}

/** By address, when all downloads of it so far have ended. */
const turns = new Map<string, Promise<unknown>>();

/** In a private window, Chromium fails one of two requests that share a file too large for its cache. */
function inTurn(file: RemoteFile, call: CallOptions) {
  const earlier = turns.get(file.url) ?? Promise.resolve();
  const bytes = untilAborted(earlier, call.signal).then(() => fetchBytes(file, call));
  turns.set(
    file.url,
    Promise.allSettled([earlier, bytes]).then(() => {}),
  );
  return bytes;
}

export async function download(file: RemoteFile, code: ErrorCode, call: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await inTurn(file, call);
  } catch (cause) {
    if (call.signal?.aborted) throw abortError(call.signal);
    const message = `Could not load ${file.url}: ${messageOf(cause)}. Check the address and the connection, then try again.`;
    throw new GlosaError(code, message, { cause });
  }
}

/** For `.catch`: a file that does not exist is `undefined`, while a broken connection stays an error. */
export function ifMissing(error: GlosaError): undefined {
  if (["ENOENT", "ENOTDIR"].includes((error.cause as { code?: string } | undefined)?.code ?? "")) return undefined;
  throw error;
}

/** Reports several downloads as one. Each call of the result gives the options for one more. */
export function together({ signal, onProgress }: CallOptions): () => CallOptions {
  const parts: { done: number; total: number }[] = [];
  const sum = (key: "done" | "total") => parts.reduce((total, part) => total + part[key], 0);
  return () => {
    const index = parts.push({ done: 0, total: 0 }) - 1;
    return {
      signal,
      onProgress: (progress) => {
        parts[index] = progress;
        onProgress?.({ stage: "download", done: sum("done"), total: sum("total") });
      },
    };
  };
}

export async function compileWasm(url: string, call: CallOptions): Promise<WebAssembly.Module> {
  const bytes = await download({ url }, "asset-unavailable", call);
  const compiling = WebAssembly.compile(bytes);
  discard(bytes);
  return compiling.catch((cause) => {
    const remedy = "Check that the file is whole, and that the page's policy allows 'wasm-unsafe-eval'.";
    throw new GlosaError("asset-unavailable", `Could not compile ${url}: ${messageOf(cause)}. ${remedy}`, { cause });
  });
}
