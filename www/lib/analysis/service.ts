import * as core from "../../../build/wasm/core.js";
import type { assets } from "../assets.js";
import { abortError, disposedDocument, GlosaError, toFailure } from "../errors.js";
import { discard, importModule } from "../platform.js";
import { readFile } from "../read/file.js";
import type { Incoming } from "../threads/protocol.js";
import { type HostCallbacks, hostFor } from "./host.js";

type Call = Incoming<HostCallbacks>;

export interface EngineSetup {
  /** Only a model with a table needs its tokenizer here. */
  tokenizer: string | undefined;
  table: Uint8Array<ArrayBuffer> | undefined;
  multilingual: boolean;
  gpu: boolean | undefined;
}

function startEngine({ tokenizer, table, multilingual, gpu }: EngineSetup): core.CoreEngine {
  const engine = new core.CoreEngine(tokenizer, table, multilingual, gpu);
  if (table) discard(table);
  return engine;
}

export type ViewName = Exclude<keyof core.CoreAnalysis, "free" | symbol>;
export type ViewArguments<Name extends ViewName> = core.CoreAnalysis[Name] extends (
  host: core.CallHost,
  ...args: infer Args
) => unknown
  ? Args
  : never;
export type ViewResult<Name extends ViewName> = Awaited<ReturnType<core.CoreAnalysis[Name]>>;

/** A Rust object that is freed once it is released and no call is using it. */
interface Held {
  object: core.CoreDocument | core.CoreAnalysis;
  users: number;
}

/** What the analysis worker does. The page names each document and analysis by a number of its own choosing. */
export class AnalysisService {
  #readers!: typeof assets.readers;
  #engineSetup!: EngineSetup;
  #engine: core.CoreEngine | undefined;
  readonly #held = new Map<number, Held>();

  start(_call: unknown, module: WebAssembly.Module, readers: typeof assets.readers): void {
    core.initSync({ module });
    this.#readers = readers;
  }

  /** The engine is built after the first read, whose result lets the encoder start meanwhile. */
  equip(_call: unknown, setup: EngineSetup): void {
    this.#engineSetup = setup;
  }

  checkSummaryOptions(_call: unknown, options: core.SummaryOptions): void {
    core.checkSummaryOptions(options);
  }

  async read(call: Call, id: number, inputs: (core.Source | NamedBlob)[], options: core.DocumentOptions) {
    const host = hostFor(call);
    const sources: core.Source[] = [];
    for (const input of inputs) {
      try {
        sources.push("blob" in input ? await this.#readBlob(input, call) : input);
      } catch (thrown) {
        if (inputs.length === 1 || call.signal.aborted) throw thrown;
        const { code, message } = toFailure(thrown);
        throw new GlosaError(code, `${input.name || `Document ${sources.length + 1}`}: ${message}`);
      }
    }
    const document = await core.CoreDocument.read(host, sources, options);
    this.#hold(id, document, call.signal);
    const text = document.text();
    // Rust sees a lone surrogate as U+FFFD, which is as long, so the offsets fit the caller's own string too.
    const unchanged = inputs.length === 1 && sources[0] === inputs[0] && sources[0]?.text?.toWellFormed() === text;
    return { info: document.info(), text: unchanged ? undefined : text };
  }

  passages(_call: unknown, id: number): Promise<core.Passage[]> {
    return this.#use(id, (document: core.CoreDocument) => document.passages());
  }

  async analyze(call: Call, id: number, documentId: number, options: core.DocumentOptions) {
    this.#engine ??= startEngine(this.#engineSetup);
    const engine = this.#engine;
    const analysis = await this.#use(documentId, (read: core.CoreDocument) =>
      engine.analyze(hostFor(call), read, options),
    );
    this.#hold(id, analysis, call.signal);
    return engine.takeBackend();
  }

  view(call: Call, id: number, name: ViewName, args: unknown[]): Promise<unknown> {
    return this.#use(id, (analysis: core.CoreAnalysis) =>
      Reflect.apply(analysis[name], analysis, [hostFor(call), ...args]),
    );
  }

  release(_call: unknown, id: number): void {
    const held = this.#held.get(id);
    this.#held.delete(id);
    if (held && --held.users === 0) held.object.free();
  }

  deriveTable(_call: unknown, tokens: Float32Array, dimensions: number): Uint8Array {
    return core.deriveTable(tokens, dimensions);
  }

  explainTrap(): string {
    return core.trapCause();
  }

  #readBlob({ blob, name }: NamedBlob, { signal, callbacks }: Call): Promise<core.Source> {
    return readFile(name === undefined ? blob : new File([blob], name, { type: blob.type }), {
      core,
      loadReader: (reader) => importModule(this.#readers[reader]),
      signal,
      onProgress: (progress) => void callbacks.progress?.(progress).catch(() => {}),
    });
  }

  /** The page follows every abort with `release`, which finds nothing while the object is still being made. */
  #hold(id: number, object: Held["object"], signal: AbortSignal): void {
    if (signal.aborted) {
      object.free();
      throw abortError(signal);
    }
    this.#held.set(id, { object, users: 1 });
  }

  async #use<Object extends Held["object"], T>(id: number, work: (object: Object) => T | Promise<T>): Promise<T> {
    const held = this.#held.get(id);
    if (!held) throw disposedDocument();
    held.users++;
    try {
      return await work(held.object as Object);
    } finally {
      if (--held.users === 0) held.object.free();
    }
  }
}

/** Node drops a File's name on the way to a worker, so it travels beside the bytes. */
export interface NamedBlob {
  blob: Blob;
  name: string | undefined;
}
