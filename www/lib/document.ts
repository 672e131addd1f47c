import type * as core from "../../build/wasm/core.js";
import type { ViewArguments, ViewName, ViewResult } from "./analysis/service.js";
import type { ReadDocument, Session } from "./analysis/session.js";
import { assets } from "./assets.js";
import { type CallOptions, checkCallback, ownOptions } from "./calls.js";
import { invalidOption, messageOf } from "./errors.js";
import type { PreparedInput } from "./input.js";
import type * as clients from "./llm/index.js";
import type { LlmOptions } from "./llm/options.js";
import { type MaybeLlm, type MaybeLlmText, namesLlm, textOrFailure, viewOptions } from "./llm/views.js";
import { importModule } from "./platform.js";
import type { Callbacks } from "./threads/protocol.js";

export interface SummaryOptions extends core.SummaryOptions, CallOptions {
  /** Counts as the reading LLM does. Without it, `tokens` uses a cautious estimate. */
  countTokens?: ((text: string) => number | Promise<number>) | undefined;
}

export interface RewriteOptions extends SummaryOptions, core.StrategyOptions, LlmOptions {
  /** Gets the model's unchecked draft, whole, each time that it grows; and last the checked text. */
  onText?: ((text: string) => void) | undefined;
}

function tokenCounter(count: SummaryOptions["countTokens"]): Callbacks {
  checkCallback("countTokens", count);
  if (!count) return {};
  const countTokens = async (texts: string[]) => {
    const counts = await Promise.all(texts.map(async (text) => count(text))).catch((thrown) => {
      throw invalidOption("countTokens", `threw an error: ${messageOf(thrown)}`);
    });
    if (counts.every((tokens) => Number.isFinite(tokens) && tokens >= 0)) return Uint32Array.from(counts, Math.ceil);
    throw invalidOption("countTokens", "must return a number of tokens");
  };
  return { countTokens };
}

/** Frees the analysis of a document that was dropped without `dispose`. */
const abandoned = new FinalizationRegistry<Session>((session) => session.dispose());

/** An analysed document. Each view is cheap, and quotes sentences by their place in `text`. */
export class GlosaDocument {
  readonly text: string;
  readonly title: string | undefined;
  readonly sources: core.SourceInfo[];
  readonly kind: core.TextKind;
  /** ISO 639-1. */
  readonly language: string;
  readonly #session: Session;
  readonly #inputs: PreparedInput[];

  /** @internal */
  constructor(session: Session, { info, inputs, text }: ReadDocument) {
    this.text = text;
    this.title = info.title;
    this.sources = info.sources;
    this.kind = info.kind;
    this.language = info.language;
    this.#session = session;
    this.#inputs = inputs;
    abandoned.register(this, session, this);
  }

  async summary(options: SummaryOptions = {}): Promise<core.Summary> {
    const { countTokens, ...own } = ownOptions(options);
    const summary = await this.#view("summary", [own], options, tokenCounter(countTokens));
    // The same text, but for lone surrogates, which only this side can hold.
    for (const sentence of summary.sentences) sentence.text = this.text.slice(sentence.start, sentence.end);
    return summary;
  }

  async exportSummary(format: core.SummaryFormat, options: SummaryOptions = {}): Promise<string> {
    const { countTokens, ...own } = ownOptions(options);
    return this.#view("exportSummary", [format, own], options, tokenCounter(countTokens));
  }

  /** Key points, a TL;DR, a teaser or a headline, at the lengths of the web's Summarizer API. */
  async brief(options: core.BriefOptions & CallOptions = {}): Promise<string> {
    return this.#view("brief", [ownOptions(options)], options);
  }

  /** The summary in an LLM's words, each sentence checked. If the LLM fails, the extractive one with a `failure`. */
  async rewrite(options: RewriteOptions): Promise<core.Rewrite> {
    const rewrite = await this.#rewording("rewrite", options);
    await this.#run(options, async () => options.onText?.(rewrite.text));
    return rewrite;
  }

  /** The calls and tokens that `rewrite` would need. It sends nothing. */
  estimateRewrite(options: RewriteOptions): Promise<core.Usage> {
    return this.#rewording("estimateRewrite", options);
  }

  /** The blocks, sentences and sections that were read. */
  outline(options: CallOptions = {}): Promise<core.Outline> {
    return this.#view("outline", [], options);
  }

  /** The final graph with its themes and loops, bounded in size so that a book's can be drawn. */
  structure(options: CallOptions = {}): Promise<core.Structure> {
    return this.#view("structure", [], options);
  }

  /** A tree of short summaries: the whole, its chapters and their sections. */
  async levels(options: core.LevelOptions & CallOptions = {}): Promise<core.Level> {
    return this.#view("levels", [ownOptions(options)], options);
  }

  /** Sections, topics and concepts as a tree, with a sentence at each leaf. */
  async mindMap(options: MaybeLlm = {}): Promise<core.MindMap & { llm?: core.LlmReport }> {
    if (namesLlm(options)) return this.#llmView("rewordedMindMap", [], options);
    return JSON.parse(await this.#view("mindMapJson", [], options));
  }

  /** Where the unfolded nodes of the mind map and their lines go, for drawing it yourself. */
  async drawMindMap(options: core.MindMapView & CallOptions = {}): Promise<core.MindMapDrawing> {
    return this.#view("drawMindMap", [ownOptions(options)], options);
  }

  async exportMindMap(format: core.MindMapFormat, options: core.MindMapView & MaybeLlmText = {}): Promise<string> {
    const view = viewOptions(options);
    if (!namesLlm(options)) return this.#view("exportMindMap", [format, view], options);
    return textOrFailure(await this.#llmView("exportRewordedMindMap", [format, view], options), options);
  }

  /** Checks sentences that someone else wrote, such as a language model, against the document. */
  async verify(sentences: string[], options: CallOptions = {}): Promise<core.VerifiedSentence[]> {
    if (!Array.isArray(sentences) || !Array.from(sentences).every((sentence) => typeof sentence === "string")) {
      throw invalidOption("sentences", "must be an array of strings, one a sentence");
    }
    return this.#view("verify", [sentences], options);
  }

  /** What the text defines, claims, decides and demands, as counted lists of its own sentences, and an index. */
  async knowledgeMap(options: MaybeLlm = {}): Promise<core.KnowledgeMap & { llm?: core.LlmReport }> {
    const withSurrogates = (_key: string, value: core.KnowledgeItem) =>
      value?.sentence === undefined ? value : { ...value, text: this.text.slice(value.start, value.end) };
    const parse = (json: string) => JSON.parse(json, this.text.isWellFormed() ? undefined : withSurrogates);
    if (!namesLlm(options)) return parse(await this.#view("exportKnowledgeMap", ["json", {}], options));
    const { text, llm } = await this.#llmView("exportRewordedKnowledgeMap", ["json", {}], options);
    return { ...parse(text), llm };
  }

  /** `markdown` is the indexed summary. */
  async exportKnowledgeMap(
    format: core.KnowledgeFormat,
    options: core.KnowledgeExportOptions & MaybeLlmText = {},
  ): Promise<string> {
    const own = viewOptions(options);
    if (!namesLlm(options)) return this.#view("exportKnowledgeMap", [format, own], options);
    return textOrFailure(await this.#llmView("exportRewordedKnowledgeMap", [format, own], options), options);
  }

  /** The text of a SKILL.md: procedures, decision points and anti-patterns, each with its source. */
  async skillDraft(options: MaybeLlmText = {}): Promise<string> {
    if (!namesLlm(options)) return this.#view("skillDraft", [], options);
    return textOrFailure(await this.#llmView("rewordedSkillDraft", [], options), options);
  }

  /** Where a span of `text` stands in the page, if it was read from a live DOM. */
  range({ start, end }: { start: number; end: number }): Range | undefined {
    const index = this.sources.findIndex((source) => source.start <= start && start < source.end);
    const [source, input] = [this.sources[index], this.#inputs[index]];
    if (!source || !input?.range || "blob" in input.sent) return undefined;
    // The text of subtitles is rebuilt, and no longer lines up with the page.
    const isRebuilt = input.sent.text !== undefined && input.sent.text.length !== source.end - source.start;
    return isRebuilt ? undefined : input.range(start - source.start, end - source.start);
  }

  dispose(): void {
    abandoned.unregister(this);
    this.#session.dispose();
  }

  async #rewording<Name extends "rewrite" | "estimateRewrite">(
    name: Name,
    options: RewriteOptions,
  ): Promise<ViewResult<Name>> {
    const { onText, countTokens, ...own } = viewOptions(options);
    const { strategy, extractRatio, chunkTokens, overlapTokens, maxIterations, branching, ...length } = own;
    const plan = { strategy, extractRatio, chunkTokens, overlapTokens, maxIterations, branching };
    checkCallback("onText", onText);
    return this.#llmView<Name>(name, [length, plan] as never, options, tokenCounter(countTokens), onText);
  }

  /** The clients, and any key, stay on this thread. */
  #llmView<Name extends ViewName>(
    name: Name,
    args: ViewArguments<Name> extends [core.LlmSetup, ...infer Rest] ? Rest : never,
    options: LlmOptions,
    callbacks: Callbacks = {},
    onText?: RewriteOptions["onText"],
  ): Promise<ViewResult<Name>> {
    return this.#run<ViewResult<Name>>(options, async (call): Promise<ViewResult<Name>> => {
      const { connect } = await importModule<typeof clients>(assets.llm);
      const { setup, generate } = connect(options, {
        language: this.language,
        signal: call.signal as AbortSignal,
        onProgress: (progress) => call.onProgress?.(progress),
        onText,
      });
      return this.#session.view(name, [setup, ...args] as ViewArguments<Name>, call, { ...callbacks, generate });
    });
  }

  #view<Name extends ViewName>(
    name: Name,
    args: ViewArguments<Name>,
    options: CallOptions,
    callbacks?: Callbacks,
  ): Promise<ViewResult<Name>> {
    return this.#run(options, (call) => this.#session.view(name, args, call, callbacks));
  }

  #run<T>(options: CallOptions, work: (call: CallOptions) => Promise<T>): Promise<T> {
    // The reference keeps the document from counting as abandoned while its call runs.
    return this.#session.runtime.run(options, work).finally(() => this);
  }
}
