import type { DomReading } from "../../lib/read/dom.js";
import type { Span } from "./protocol.js";
import { scrollToRange } from "./scroll.js";

/** As in highlights.css. */
const [KEPT, CHOSEN] = ["glosa-kept", "glosa-chosen"];

/** Paints sentences through the CSS Highlight API, which leaves the DOM as it is. They go when `signal` aborts. */
export class Highlights {
  readonly #view: typeof window;
  readonly #range: DomReading["range"];
  /** Kept here as well, since iterating a Highlight throws in Firefox. */
  #kept: { id: number; range: Range }[] = [];
  #chosen: number | undefined;

  constructor(page: Document, range: DomReading["range"], clicked: (id: number) => void, signal: AbortSignal) {
    this.#view = page.defaultView ?? window;
    this.#range = range;
    const onClick = ({ clientX: x, clientY: y, target }: MouseEvent) => {
      const isUnder = (line: DOMRect) => line.left <= x && x <= line.right && line.top <= y && y <= line.bottom;
      const hit = this.#kept.find(
        ({ range }) => range.intersectsNode(target as Node) && [...range.getClientRects()].some(isUnder),
      );
      if (!hit || !page.getSelection()?.isCollapsed) return;
      this.#choose(hit);
      clicked(hit.id);
    };
    page.addEventListener("click", onClick, { capture: true, signal });
    signal.addEventListener("abort", () => {
      for (const name of [KEPT, CHOSEN]) this.#view.CSS.highlights.delete(name);
    });
  }

  keep(spans: Span[]): void {
    const wasKept = (id?: number) => this.#kept.some((kept) => kept.id === id);
    if (wasKept(this.#chosen) && !spans.some(({ id }) => id === this.#chosen)) this.#choose(undefined);
    this.#kept = spans.flatMap(({ id, start, end }) => {
      const range = this.#range(start, end);
      return range ? [{ id, range }] : [];
    });
    this.#paint(KEPT, this.#kept, 0);
  }

  reveal({ id, start, end }: Span): boolean {
    const range = this.#range(start, end);
    this.#choose(range && { id, range });
    return range !== undefined && scrollToRange(range);
  }

  #choose(chosen: { id: number; range: Range } | undefined): void {
    this.#chosen = chosen?.id;
    this.#paint(CHOSEN, chosen ? [chosen] : [], 1);
  }

  #paint(name: string, passages: { range: Range }[], priority: number): void {
    const highlight = new this.#view.Highlight(...passages.map(({ range }) => range));
    highlight.priority = priority;
    this.#view.CSS.highlights.set(name, highlight);
  }
}
