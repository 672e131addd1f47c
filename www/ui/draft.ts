import type { GlosaDocument, Summary, SummaryOptions } from "../lib/index.js";

/** What the reader has asked of the summary. Pins and cuts outlast any change of length or question. */
export type Choices = Pick<SummaryOptions, "words" | "query"> &
  Required<Pick<SummaryOptions, "pin" | "exclude" | "excludeSections">>;

export const NO_CHOICES: Choices = { pin: [], exclude: [], excludeSections: [] };

const without = (ids: number[], id: number) => ids.filter((other) => other !== id);

/** A summary that follows the reader's choices. */
export class Draft {
  readonly #doc: GlosaDocument;
  readonly #fail: (error: unknown) => void;
  readonly #signal: AbortSignal;
  readonly #watchers: ((summary: Summary) => void)[] = [];
  #choices: Choices;
  #summary: Summary;
  #refreshing = false;

  constructor(
    doc: GlosaDocument,
    choices: Choices,
    summary: Summary,
    signal: AbortSignal,
    fail: (error: unknown) => void,
  ) {
    this.#doc = doc;
    this.#choices = choices;
    this.#summary = summary;
    this.#signal = signal;
    this.#fail = fail;
  }

  /** Options for any call that should agree with the summary on show. */
  get choices(): Choices {
    return this.#choices;
  }

  get summary(): Summary {
    return this.#summary;
  }

  /** Calls `watcher` now and with each new summary. */
  watch(watcher: (summary: Summary) => void): void {
    this.#watchers.push(watcher);
    watcher(this.#summary);
  }

  choose(changes: Partial<Choices>): void {
    const shown = this.#choices;
    this.#choices = { ...shown, ...changes };
    if (!this.#refreshing) void this.#refresh(shown);
  }

  pin(id: number): void {
    this.#place(id, [id], []);
  }

  drop(id: number): void {
    this.#place(id, [], [id]);
  }

  /** Leaves a pinned or dropped sentence to Glosa again. */
  release(id: number): void {
    this.#place(id, [], []);
  }

  leaveOutSection(id: number): void {
    this.choose({ excludeSections: [...without(this.#choices.excludeSections, id), id] });
  }

  restoreSection(id: number): void {
    this.choose({ excludeSections: without(this.#choices.excludeSections, id) });
  }

  #place(id: number, pinned: number[], dropped: number[]): void {
    const { pin, exclude } = this.#choices;
    this.choose({ pin: [...without(pin, id), ...pinned], exclude: [...without(exclude, id), ...dropped] });
  }

  /** One request at a time, and always for the newest choices, so that a dragged slider builds no queue. */
  async #refresh(shown: Choices): Promise<void> {
    this.#refreshing = true;
    while (shown !== this.#choices && !this.#signal.aborted) {
      const asked = this.#choices;
      try {
        this.#summary = await this.#doc.summary({ ...asked, signal: this.#signal });
        shown = asked;
      } catch (error) {
        if (asked === this.#choices) this.#choices = shown;
        this.#fail(error);
      }
      if (!this.#signal.aborted) for (const watcher of this.#watchers) watcher(this.#summary);
    }
    this.#refreshing = false;
  }
}
