import type { GlosaDocument } from "../lib/index.js";
import { Draft, NO_CHOICES } from "./draft.js";
import { knowledgeView } from "./knowledge/view.js";
import { mindMapView } from "./mind-map/view.js";
import { structureView } from "./structure/view.js";
import { SummaryView } from "./summary/view.js";
import { Tabs } from "./tabs.js";
import type { ViewContext } from "./view.js";

/** The views of one analysis. */
export class Board {
  readonly context: ViewContext;
  readonly tabs: Tabs;
  readonly #summary = new SummaryView();
  readonly #lifetime: AbortController;

  private constructor(context: ViewContext, lifetime: AbortController) {
    this.context = context;
    this.#lifetime = lifetime;
    this.tabs = new Tabs([this.#summary, mindMapView, knowledgeView, structureView], context);
  }

  /** `earlier` shows another analysis of the same text, whose outline and choices carry over. */
  static async load(
    doc: GlosaDocument,
    earlier: Board | undefined,
    host: Pick<ViewContext, "reveal" | "announce" | "fail">,
  ) {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    const outline = earlier?.context.outline ?? (await doc.outline());
    const fail = (error: unknown) => signal.aborted || host.fail(error);
    const draft = await Draft.open({ doc, outline, signal, fail }, earlier?.context.draft.choices ?? NO_CHOICES);
    return new Board({ ...host, doc, outline, draft, signal, fail, unsaved: new Set() }, lifetime);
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
