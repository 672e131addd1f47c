export type { CallOptions } from "./calls.js";
export type { GlosaDocument, RewriteOptions, SummaryOptions } from "./document.js";
export { GlosaError } from "./errors.js";
export type {
  AnalyzeOptions,
  EmbedOptions,
  GlosaStats,
  LoadOptions,
  ReadOptions,
  ReadText,
  SummarizeOptions,
} from "./glosa.js";
export { Glosa } from "./glosa.js";
export type { Input } from "./input.js";
export type * from "./llm/options.js";
export type { ModelOptions } from "./model/locate.js";
export type * from "./types.js";
