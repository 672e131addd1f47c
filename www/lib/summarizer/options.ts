// The Summarizer API's options, checked as its Web IDL would check them.
import type { BriefOptions } from "../index.js";

export type Availability = "unavailable" | "downloadable" | "downloading" | "available";

export interface SummarizerCreateCoreOptions extends BriefOptions {
  expectedInputLanguages?: readonly string[];
  expectedContextLanguages?: readonly string[];
  outputLanguage?: string;
}

export interface CreateMonitor extends EventTarget {
  ondownloadprogress: ((event: ProgressEvent) => unknown) | null;
  addEventListener(type: "downloadprogress", listener: (event: ProgressEvent) => unknown): void;
  addEventListener(...args: Parameters<EventTarget["addEventListener"]>): void;
}

export interface SummarizerCreateOptions extends SummarizerCreateCoreOptions {
  signal?: AbortSignal;
  monitor?: (monitor: CreateMonitor) => void;
  sharedContext?: string;
}

export interface SummarizerSummarizeOptions {
  signal?: AbortSignal;
  context?: string;
}

export type Settings = ReturnType<typeof settingsFrom>;

function oneOf<const Value extends string>(name: string, value: unknown, values: [Value, ...Value[]]): Value {
  if (value === undefined) return values[0];
  if (values.includes(value as Value)) return value as Value;
  throw new TypeError(`"${value}" is not a valid ${name}. Use ${values.join(", ")}.`);
}

function languages(tags: readonly string[] | undefined): readonly string[] | null {
  return tags?.length ? Object.freeze(Intl.getCanonicalLocales([...tags])) : null;
}

export function settingsFrom(options: SummarizerCreateCoreOptions) {
  return {
    type: oneOf("type", options.type, ["key-points", "tldr", "teaser", "headline"]),
    format: oneOf("format", options.format, ["markdown", "plain-text"]),
    length: oneOf("length", options.length, ["short", "medium", "long"]),
    expectedInputLanguages: languages(options.expectedInputLanguages),
    expectedContextLanguages: languages(options.expectedContextLanguages),
    outputLanguage: options.outputLanguage === undefined ? null : (languages([options.outputLanguage])?.[0] ?? null),
  };
}

/** Extraction cannot translate: the output is in the language of the input. */
export function needsTranslation(inputs: readonly string[] | null, output: string | null): boolean {
  const languageOf = (tag: string) => new Intl.Locale(tag).language;
  return inputs !== null && output !== null && inputs.every((input) => languageOf(input) !== languageOf(output));
}
