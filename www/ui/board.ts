import type { GlosaDocument } from "../lib/index.js";
import { type Choices, Draft } from "./draft.js";
import { SummaryView } from "./summary/view.js";
import { Tabs } from "./tabs.js";
import type { ViewContext } from "./view.js";
import { SUMMARY_TOOLS, VIEWS } from "./views.js";

/** The views of one analysis. */
export class Board {
  readonly context: ViewContext;
  readonly tabs: Tabs;
  readonly #summary = new SummaryView(SUMMARY_TOOLS);
  readonly #lifetime: AbortController;

  private constructor(context: ViewContext, lifetime: AbortController) {
    this.context = context;
    this.#lifetime = lifetime;
    this.tabs = new Tabs([this.#summary, ...VIEWS], context);
  }

  static async load(doc: GlosaDocument, choices: Choices, host: Pick<ViewContext, "reveal" | "announce" | "fail">) {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    const outline = await doc.outline();
    const fail = (error: unknown) => signal.aborted || host.fail(error);
    const draft = await Draft.open({ doc, outline, signal, fail }, choices);
    return new Board({ ...host, doc, outline, draft, signal, fail }, lifetime);
  }

  select(id: number): void {
    this.tabs.show(0);
    this.#summary.select(id);
  }

  close(): void {
    this.#lifetime.abort();
    this.tabs.element.remove();
    this.context.doc.dispose();
  }
}
