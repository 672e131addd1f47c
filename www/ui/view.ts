import type { GlosaDocument, Outline } from "../lib/index.js";
import type { Draft } from "./draft.js";

/** What every view of one document is given. */
export interface ViewContext {
  doc: GlosaDocument;
  outline: Outline;
  /** The summary as the reader has shaped it. */
  draft: Draft;
  /** Shows the sentences from `first` to `last` (ids, inclusive) in the source pane or the page. */
  reveal(first: number, last?: number): void;
  /** Tells a screen reader of a change. */
  announce(message: string): void;
  /** Shows an error to the reader. */
  fail(error: unknown): void;
  /** The names of the reader's work that would go with this analysis, such as "the rewording". */
  unsaved: Set<string>;
  /** Aborted when the document is closed or replaced. */
  signal: AbortSignal;
}

/** A tab of the workspace. */
export interface View {
  label: string;
  /** Called once a document, when the tab is first opened. The panel is 320 px wide or more, and scrolls. */
  mount(panel: HTMLElement, context: ViewContext): void | Promise<void>;
}
