import type * as core from "../../build/wasm/core.js";
import { type ReadDocument, Session, withDocument } from "./analysis/session.js";
import { type CallOptions, checkCall, checkCallback, ownOptions, refuseUnknown } from "./calls.js";
import { GlosaDocument, type SummaryOptions } from "./document.js";
import type { Kernel } from "./encoding/service.js";
import { GlosaError, invalidOption } from "./errors.js";
import { type Input, prepare } from "./input.js";
import { bundledModel, locateModel, type ModelOptions } from "./model/locate.js";
import { Model } from "./model/model.js";
import { defaultWorkerCount } from "./platform.js";
import { checkTextLength } from "./read/limits.js";
import { Runtime } from "./runtime.js";

const MOST_WORKERS = 64;

export interface LoadOptions extends CallOptions {
  /** A hub name, or the URL or path of a folder. The default model is in the package. */
  model?: string | URL | ModelOptions | undefined;
  /** The number of threads that compute. By default the cores and the memory decide, four at most. */
  workers?: number | undefined;
  /** `true` uses any WebGPU adapter at any size, and `false` none. By default, real GPUs get large documents. */
  gpu?: boolean | undefined;
}

export interface ReadOptions extends Omit<core.DocumentOptions, "effort">, CallOptions {}

export interface AnalyzeOptions extends core.DocumentOptions, CallOptions {
  /** Gets a quick analysis before the encoder is loaded or run. It is the caller's to dispose of. */
  onFirstPass?: ((document: GlosaDocument) => unknown) | undefined;
}

export interface SummarizeOptions extends core.DocumentOptions, SummaryOptions {
  /** Gets a quick summary while the careful one is computed. */
  onFirstPass?: ((summary: core.Summary) => unknown) | undefined;
}

export interface EmbedOptions extends CallOptions {
  role?: core.TextRole | undefined;
}

export interface ReadText extends core.DocumentInfo {
  text: string;
  sentences: core.Passage[];
}

export interface GlosaStats {
  model: string;
  kernel: Kernel;
  /** Where the latest analysis found its neighbours. */
  neighbors: core.NeighborBackend;
  workers: number;
}

export class Glosa {
  readonly #runtime: Runtime;
  readonly #model: string;
  readonly #workers: number;

  private constructor(model: Model, workers: number, gpu: boolean | undefined) {
    this.#runtime = new Runtime(model, workers, gpu);
    this.#model = model.files.name;
    this.#workers = workers;
  }

  /** The default model's files load when a call first needs them; any other model is loaded and checked here. */
  static async load(options: LoadOptions = {}): Promise<Glosa> {
    const { model, workers = defaultWorkerCount(), gpu, ...rest } = ownOptions(options);
    refuseUnknown(rest);
    if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
      throw invalidOption("workers", `must be a whole number from 1 to ${MOST_WORKERS}`);
    }
    if (gpu !== undefined && typeof gpu !== "boolean") throw invalidOption("gpu", "must be true or false");
    if (model === undefined) return new Glosa(new Model(bundledModel), workers, gpu);

    const glosa = new Glosa(new Model(await locateModel(model, options)), workers, gpu);
    try {
      await glosa.#runtime.run(options, (call) => glosa.#runtime.pool.describe(call));
      return glosa;
    } catch (error) {
      glosa.dispose();
      throw error;
    }
  }

  get stats(): GlosaStats {
    const { pool, neighbors } = this.#runtime;
    return { model: this.#model, kernel: pool.kernel, neighbors, workers: this.#workers };
  }

  async summarize(input: Input, options: SummarizeOptions = {}): Promise<core.Summary> {
    checkCall(options);
    const { effort, kind, format, title, onFirstPass, ...summaryOptions } = options;
    checkCallback("onFirstPass", onFirstPass);
    const { countTokens, ...own } = ownOptions(summaryOptions);
    checkCallback("countTokens", countTokens);
    const summarize = (document: GlosaDocument) => document.summary(summaryOptions).finally(() => document.dispose());
    const { signal, onProgress } = options;
    const first = onFirstPass && (async (document: GlosaDocument) => void onFirstPass(await summarize(document)));
    return summarize(
      await this.#analyze(input, { effort, kind, format, title, signal, onProgress, onFirstPass: first }, own),
    );
  }

  analyze(input: Input, options: AnalyzeOptions = {}): Promise<GlosaDocument> {
    return this.#analyze(input, options);
  }

  #analyze(input: Input, options: AnalyzeOptions, summary?: core.SummaryOptions): Promise<GlosaDocument> {
    return this.#runtime.run(options, async (call) => {
      const { onFirstPass, ...own } = ownOptions(options);
      checkCallback("onFirstPass", onFirstPass);
      return withDocument(
        this.#runtime,
        "engine",
        { inputs: await prepare(input, own.format, call.signal), options: own, summary },
        call,
        async (read) => {
          const open = async (pass: ReadDocument) =>
            new GlosaDocument(await Session.open(this.#runtime, pass, call), pass);
          // Awaited, so that what the caller shows first does not queue behind the careful pass.
          if (onFirstPass && own.effort !== "fast")
            await onFirstPass(await open({ ...read, options: { ...own, effort: "fast" } }));
          // The default model loads lazily, and is of use only for English.
          if (own.effort !== "fast" && read.info.language === "en")
            this.#runtime.pool.warm(read.text.length, call.signal);
          return open(read);
        },
      );
    });
  }

  /** What Glosa reads in an input: its text and sentences. It needs no model. */
  read(input: Input, options: ReadOptions = {}): Promise<ReadText> {
    return this.#runtime.run(options, async (call) => {
      const own = ownOptions(options);
      return withDocument(
        this.#runtime,
        "core",
        { inputs: await prepare(input, own.format, call.signal), options: own },
        call,
        async (read) => {
          const sentences = await read.thread.call("passages", [read.id], call);
          return { text: read.text, sentences, ...read.info };
        },
      );
    });
  }

  /** One unit vector a text, always from the full encoder. */
  embed(texts: readonly string[], options: EmbedOptions = {}): Promise<Float32Array[]> {
    return this.#runtime.run(options, async (call) => {
      const { role = "passage", ...rest } = ownOptions(options);
      refuseUnknown(rest);
      if (role !== "passage" && role !== "query") throw invalidOption("role", 'must be "passage" or "query"');
      if (!Array.isArray(texts) || [...texts].some((text) => typeof text !== "string")) {
        throw new GlosaError("invalid-input", "`embed` takes an array of strings.");
      }
      checkTextLength(texts.reduce((length, text) => length + text.length + 1, 0));
      const values = await this.#runtime.pool.encode(texts, role, call);
      const dimensions = values.length / texts.length;
      return texts.map((_, row) => values.slice(row * dimensions, (row + 1) * dimensions));
    });
  }

  /** The model's token table. Saved as table.bin in its folder, it gives that model a first pass. */
  deriveTable(options: CallOptions = {}): Promise<Uint8Array> {
    return this.#runtime.run(options, async (call) => {
      const { vocabularySize, dimensions } = await this.#runtime.pool.describe({ signal: call.signal });
      const tokens = await this.#runtime.pool.encodeVocabulary(vocabularySize, call);
      return (await this.#runtime.thread("core", call)).call("deriveTable", [tokens, dimensions], call);
    });
  }

  /** Stops the workers. Calls under way, and later ones, fail with the code `disposed`. */
  dispose(): void {
    this.#runtime.dispose();
  }
}
