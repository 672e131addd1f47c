// The shape of the web's Summarizer API, so that code written for it runs in any browser. Its output is extracted.
import { GlosaError, type Progress } from "../index.js";
import { withSharedGlosa } from "../lease.js";
import { MAX_TEXT_BYTES } from "../read/limits.js";
import {
  type Availability,
  type CreateMonitor,
  needsTranslation,
  type Settings,
  type SummarizerCreateCoreOptions,
  type SummarizerCreateOptions,
  type SummarizerSummarizeOptions,
  settingsFrom,
} from "./options.js";

export type {
  Availability,
  CreateMonitor,
  SummarizerCreateCoreOptions,
  SummarizerCreateOptions,
  SummarizerSummarizeOptions,
};

/** Below this many characters a text's language is a guess. */
const SURE_OF_LANGUAGE = 200;

const cannotTranslate = () =>
  new DOMException("Glosa quotes the input, so it cannot summarize in another language.", "NotSupportedError");

function quotaExceeded(requested: number): DOMException {
  const [message, amounts] = ["The input is too large.", { requested, quota: MAX_TEXT_BYTES }];
  const Native = Reflect.get(globalThis, "QuotaExceededError");
  return Native
    ? new Native(message, amounts)
    : Object.assign(new DOMException(message, "QuotaExceededError"), amounts);
}

function asWebError(error: unknown, signal: AbortSignal | undefined): unknown {
  if (signal?.aborted) return signal.reason;
  if (!(error instanceof GlosaError)) return error;
  return new DOMException(error.message, error.code.endsWith("-unavailable") ? "NetworkError" : "UnknownError");
}

/** Returns a function that tells the monitor the share downloaded, never going backward. */
function startMonitor(watch: SummarizerCreateOptions["monitor"]): (share: number) => void {
  const monitor = Object.assign(new EventTarget(), { ondownloadprogress: null }) as unknown as CreateMonitor;
  monitor.addEventListener("downloadprogress", (event: ProgressEvent) => monitor.ondownloadprogress?.(event));
  watch?.(monitor);
  let reported = -1;
  return (loaded) => {
    if (loaded <= reported) return;
    reported = loaded;
    monitor.dispatchEvent(Object.assign(new Event("downloadprogress"), { loaded, total: 1, lengthComputable: true }));
  };
}

export class Summarizer implements Readonly<Settings> {
  declare readonly type: Settings["type"];
  declare readonly format: Settings["format"];
  declare readonly length: Settings["length"];
  declare readonly expectedInputLanguages: Settings["expectedInputLanguages"];
  declare readonly expectedContextLanguages: Settings["expectedContextLanguages"];
  declare readonly outputLanguage: Settings["outputLanguage"];
  /** In bytes of UTF-8. */
  readonly inputQuota = MAX_TEXT_BYTES;
  /** Kept for the caller. Like `context`, it instructs a writer, so it does not change what is quoted. */
  readonly sharedContext: string;
  readonly #destroyed = new AbortController();
  readonly #life: AbortSignal;

  private constructor(settings: Settings, { sharedContext = "", signal }: SummarizerCreateOptions) {
    Object.assign(this, settings);
    this.sharedContext = sharedContext;
    this.#life = AbortSignal.any([this.#destroyed.signal, ...(signal ? [signal] : [])]);
  }

  static async availability(options: SummarizerCreateCoreOptions = {}): Promise<Availability> {
    const { expectedInputLanguages, outputLanguage } = settingsFrom(options);
    return needsTranslation(expectedInputLanguages, outputLanguage) ? "unavailable" : "available";
  }

  static async create(options: SummarizerCreateOptions = {}): Promise<Summarizer> {
    const { signal } = options;
    signal?.throwIfAborted();
    const report = startMonitor(options.monitor);
    if ((await Summarizer.availability(options)) === "unavailable") throw cannotTranslate();
    report(0);
    const onProgress = ({ stage, done, total }: Progress) =>
      void (stage === "download" && done < total && report(done / total));
    // Embedding anything loads the model.
    await withSharedGlosa((glosa) => glosa.embed([""], { signal, onProgress })).catch((error) => {
      throw asWebError(error, signal);
    });
    report(1);
    signal?.throwIfAborted();
    return new Summarizer(settingsFrom(options), options);
  }

  async summarize(input: string, options: SummarizerSummarizeOptions = {}): Promise<string> {
    const [text, signal] = [String(input), this.#signalFor(options)];
    const usage = await this.measureInputUsage(text, options);
    if (usage > this.inputQuota) throw quotaExceeded(usage);
    try {
      return await withSharedGlosa(async (glosa) => {
        const doc = await glosa.analyze(text, { signal });
        try {
          const known = text.length >= SURE_OF_LANGUAGE && doc.language.length === 2;
          if (known && needsTranslation([doc.language], this.outputLanguage)) throw cannotTranslate();
          return await doc.brief({ type: this.type, format: this.format, length: this.length, signal });
        } finally {
          doc.dispose();
        }
      });
    } catch (error) {
      if (error instanceof GlosaError && error.code === "empty-input") return "";
      throw asWebError(error, signal);
    }
  }

  /** The summary is chosen as a whole, and then comes a line at a time. */
  summarizeStreaming(input: string, options: SummarizerSummarizeOptions = {}): ReadableStream<string> {
    const cancelled = new AbortController();
    const signal = AbortSignal.any([this.#signalFor(options), cancelled.signal]);
    return new ReadableStream({
      start: async (stream) => {
        const summary = await this.summarize(input, { signal });
        for (const line of summary.match(/.+\n?/g) ?? []) stream.enqueue(line);
        stream.close();
      },
      cancel: (reason) => cancelled.abort(reason),
    });
  }

  async measureInputUsage(input: string, options: SummarizerSummarizeOptions = {}): Promise<number> {
    this.#signalFor(options);
    return new Blob([String(input)]).size;
  }

  destroy(): void {
    this.#destroyed.abort(new DOMException("The summarizer has been destroyed.", "AbortError"));
  }

  /** Throws if the call is over before it begins. */
  #signalFor({ signal }: SummarizerSummarizeOptions): AbortSignal {
    const any = signal ? AbortSignal.any([this.#life, signal]) : this.#life;
    any.throwIfAborted();
    return any;
  }
}
