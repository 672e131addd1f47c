import { GlosaError, type Summary, type SummaryOptions } from "../lib/index.js";
import { sentenceText } from "./text.js";
import type { ViewContext } from "./view.js";

/** What the reader has asked of the summary. Pins and cuts outlast any change of length or question. */
export interface Choices extends Pick<SummaryOptions, "words" | "query"> {
  pin: number[];
  exclude: number[];
  excludeSections: number[];
  /** The length to return to when the question is cleared. */
  wordsBeforeQuery?: number;
}

export const NO_CHOICES: Choices = { pin: [], exclude: [], excludeSections: [] };

type Context = Pick<ViewContext, "doc" | "outline" | "signal" | "fail">;

interface Result {
  choices: Choices;
  options: SummaryOptions;
  summary: Summary;
}

/** Words for a speaker's name or a heading that comes with a sentence. */
const LABEL_WORDS = 3;

const without = (ids: number[], id: number) => ids.filter((other) => other !== id);

/** About how many words a sentence would add to a summary. */
function roomFor(context: Context, { stats }: Summary, id: number): number {
  return Math.ceil((sentenceText(context, id).length * stats.sourceWords) / context.doc.text.length) + LABEL_WORDS;
}

async function summarize({ doc, signal }: Context, choices: Choices): Promise<Result> {
  const { wordsBeforeQuery: _, ...asked } = choices;
  const options = { ...asked, stretch: true };
  return { choices, options, summary: await doc.summary({ ...options, signal }) };
}

function inReadersWords(error: unknown): unknown {
  const cutsAll = error instanceof GlosaError && error.code === "invalid-option" && error.message.includes("`exclude");
  return cutsAll ? new Error("That would leave nothing to summarize.") : error;
}

/** A summary that follows the reader's choices. */
export class Draft {
  readonly #context: Context;
  readonly #watchers: ((summary: Summary) => void)[] = [];
  #choices: Choices;
  #shown: Result;
  #refreshing = false;

  private constructor(context: Context, first: Result) {
    this.#context = context;
    this.#choices = first.choices;
    this.#shown = first;
  }

  static async open(context: Context, choices: Choices): Promise<Draft> {
    return new Draft(context, await summarize(context, choices));
  }

  get choices(): Choices {
    return this.#choices;
  }

  /** The options that gave the summary on show, for any call that should agree with it. */
  get options(): SummaryOptions {
    return this.#shown.options;
  }

  get summary(): Summary {
    return this.#shown.summary;
  }

  /** Calls `watcher` now and with each new summary. */
  watch(watcher: (summary: Summary) => void): void {
    this.#watchers.push(watcher);
    watcher(this.summary);
  }

  choose(changes: Partial<Choices>): void {
    this.#choices = { ...this.#choices, ...changes };
    if (!this.#refreshing) void this.#refresh();
  }

  /** An answer starts short, so that it is not buried; the summary comes back at the length that it had. */
  ask(query: string | undefined): void {
    const { words, query: earlier } = this.#choices;
    const wordsBeforeQuery = earlier === undefined ? words : this.#choices.wordsBeforeQuery;
    this.choose({ query, wordsBeforeQuery, words: query === undefined ? wordsBeforeQuery : undefined });
  }

  /** A sentence that is new to the summary lengthens it, rather than pushing another out. */
  pin(id: number): void {
    const { summary } = this;
    const isNew = !summary.sentences.some((sentence) => sentence.id === id);
    const words = Math.max(this.#choices.words ?? 0, summary.stats.words) + roomFor(this.#context, summary, id);
    const { pin, exclude } = this.#freed(id);
    this.choose({ pin: [...pin, id], exclude, ...(isNew && { words }) });
  }

  drop(id: number): void {
    const { pin, exclude } = this.#freed(id);
    this.choose({ pin, exclude: [...exclude, id] });
  }

  /** Leaves a pinned or dropped sentence to Glosa again. */
  release(id: number): void {
    this.choose(this.#freed(id));
  }

  leaveOutSection(id: number): void {
    this.choose({ excludeSections: [...without(this.#choices.excludeSections, id), id] });
  }

  restoreSection(id: number): void {
    this.choose({ excludeSections: without(this.#choices.excludeSections, id) });
  }

  #freed(id: number) {
    return { pin: without(this.#choices.pin, id), exclude: without(this.#choices.exclude, id) };
  }

  /** One request at a time, and always for the newest choices, so that a dragged slider builds no queue. */
  async #refresh(): Promise<void> {
    const { signal, fail } = this.#context;
    this.#refreshing = true;
    while (this.#shown.choices !== this.#choices && !signal.aborted) {
      const asked = this.#choices;
      let problem: unknown;
      try {
        this.#shown = await summarize(this.#context, asked);
      } catch (error) {
        if (asked === this.#choices) this.#choices = this.#shown.choices;
        problem = inReadersWords(error);
      }
      if (!signal.aborted) for (const watcher of this.#watchers) watcher(this.summary);
      if (problem) fail(problem);
    }
    this.#refreshing = false;
  }
}
