// A document's life in the analysis worker, as the page drives it.
import type { DocumentInfo, DocumentOptions, Source, SummaryOptions } from "../../../build/wasm/core.js";
import { type CallOptions, Shared } from "../calls.js";
import { disposedDocument, toGlosaError } from "../errors.js";
import type { PreparedInput } from "../input.js";
import type { AnalysisThread, Runtime } from "../runtime.js";
import type { Callbacks } from "../threads/protocol.js";
import type { ViewArguments, ViewName, ViewResult } from "./service.js";

/** Something that the worker holds. */
export interface Handle {
  thread: AnalysisThread;
  id: number;
}

export interface ReadDocument extends Handle {
  info: DocumentInfo;
  text: string;
  inputs: PreparedInput[];
  options: DocumentOptions;
}

export function release({ thread, id }: Handle): void {
  // A worker that is gone has freed it already.
  thread.call("release", [id]).catch(() => {});
}

/** A worker may die of another call's input, or be ended by the browser; neither is this call's failure. */
function onceMoreIfWorkerDied<T>(attempt: () => Promise<T>): Promise<T> {
  return attempt().catch((error) => (toGlosaError(error).code === "worker-failed" ? attempt() : Promise.reject(error)));
}

/** Reads the inputs and lends the result to `work`. The options of a `summary` that is to follow are checked first. */
export function withDocument<T>(
  runtime: Runtime,
  need: "core" | "engine",
  { inputs, options, summary }: Pick<ReadDocument, "inputs" | "options"> & { summary?: SummaryOptions | undefined },
  call: CallOptions,
  work: (document: ReadDocument) => Promise<T>,
): Promise<T> {
  return onceMoreIfWorkerDied(async () => {
    const handle = { thread: await runtime.thread(need, call), id: runtime.newId() };
    try {
      if (summary) await handle.thread.call("checkSummaryOptions", [summary]);
      const sent = inputs.map((input) => input.sent);
      // The caller's own string is not sent back.
      const { info, text = (sent[0] as Source).text ?? "" } = await handle.thread.call(
        "read",
        [handle.id, sent, options],
        runtime.hosting(call),
      );
      return await work({ ...handle, info, text, inputs, options });
    } finally {
      release(handle);
    }
  });
}

async function analyze(runtime: Runtime, document: ReadDocument, call: CallOptions): Promise<Handle> {
  const handle = { thread: document.thread, id: runtime.newId() };
  try {
    runtime.neighbors = await handle.thread.call(
      "analyze",
      [handle.id, document.id, document.options],
      runtime.hosting(call),
    );
    return handle;
  } catch (error) {
    release(handle);
    throw error;
  }
}

/** An analysis in the worker. If the worker dies, the next view analyses the same inputs again. */
export class Session {
  readonly runtime: Runtime;
  readonly #recovery: Shared<void>;
  #handle: Handle | undefined;

  static async open(runtime: Runtime, document: ReadDocument, call: CallOptions): Promise<Session> {
    return new Session(runtime, document, await analyze(runtime, document, call));
  }

  private constructor(runtime: Runtime, document: ReadDocument, handle: Handle) {
    this.runtime = runtime;
    this.#handle = handle;
    this.#recovery = new Shared(async (call) => {
      const fresh = await withDocument(runtime, "engine", document, call, (read) => analyze(runtime, read, call));
      if (this.#handle) this.#handle = fresh;
      else release(fresh);
    });
  }

  async view<Name extends ViewName>(
    name: Name,
    args: ViewArguments<Name>,
    call: CallOptions,
    callbacks?: Callbacks,
  ): Promise<ViewResult<Name>> {
    const attempt = async () => {
      if (this.#handle?.thread.alive === false) {
        await this.#recovery.get(call);
        this.#recovery.reset();
      }
      if (!this.#handle) throw disposedDocument();
      const { thread, id } = this.#handle;
      return (await thread.call("view", [id, name, args], this.runtime.hosting(call, callbacks))) as ViewResult<Name>;
    };
    return onceMoreIfWorkerDied(attempt);
  }

  dispose(): void {
    if (this.#handle) release(this.#handle);
    this.#handle = undefined;
  }
}
