import "./source.css";
import type { Summary } from "../../lib/index.js";
import { arrowTarget, bringIntoView, el, isSelectingIn, svg, uniqueId } from "../dom.js";
import { sectionPath, sentenceText } from "../text.js";
import type { ViewContext } from "../view.js";
import { ActionBar, actionFor } from "./actions.js";
import { SourceText } from "./text.js";

const KEYS_HELP =
  "The left and right arrow keys move by sentence. Enter adds that sentence to the summary, or drops it.";
/** Of a longer passage, only so many sentences are marked. */
const MOST_MARKED = 200;
const RAIL_HEIGHT = 1000;

/** The whole text, with the kept sentences highlighted. */
export class SourcePane {
  readonly #help = el("p", { id: uniqueId(), hidden: true }, KEYS_HELP);
  readonly #scroller = el("section", { class: "source-scroller", "aria-label": "Source", tabindex: 0 });
  readonly #marks = svg("path");
  readonly #actions = new ActionBar();
  readonly element = el(
    "div",
    { class: "source" },
    this.#scroller,
    svg(
      "svg",
      { class: "source-rail", viewBox: `0 0 6 ${RAIL_HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true },
      this.#marks,
    ),
    this.#actions.element,
    this.#help,
  );
  readonly #onKeptChosen: (id: number) => void;
  #context: ViewContext | undefined;
  #text: SourceText | undefined;
  #kept = new Set<number>();
  #cutSections: number[] = [];
  #chosen: number[] = [];

  constructor(onKeptChosen: (id: number) => void) {
    this.#onKeptChosen = onKeptChosen;
    this.#scroller.setAttribute("aria-describedby", this.#help.id);
    this.#scroller.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || isSelectingIn(this.#scroller)) return;
      if (target.dataset.id === undefined) this.#choose([]);
      else this.#pick(Number(target.dataset.id));
    });
    this.#scroller.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** A second analysis of the same text only changes the highlights, so that the reader keeps their place. */
  show(context: ViewContext): void {
    this.#context = context;
    if (!this.#text) {
      this.#text = new SourceText(context, (span, id) => this.#decorate(span, id));
      this.#scroller.replaceChildren(this.#text.element);
      void this.#text.draw();
    }
    context.draft.watch((summary) => this.#highlight(summary, context));
  }

  clear(): void {
    this.#context = this.#text = undefined;
    this.#kept = new Set();
    this.#cutSections = [];
    this.#choose([]);
    this.#scroller.replaceChildren();
  }

  reveal(first: number, last: number): void {
    this.#choose(Array.from({ length: Math.min(MOST_MARKED, last - first + 1) }, (_, step) => first + step));
    // The summary offers its own actions for a kept sentence.
    if (this.#kept.has(first)) this.#actions.show(undefined);
    const start = this.#text?.sentence(first);
    if (first === last) bringIntoView(start);
    else start?.scrollIntoView();
  }

  #highlight({ sentences }: Summary, { draft, doc }: ViewContext): void {
    const before = this.#kept;
    const cutsChanged = String(this.#cutSections) !== String(draft.choices.excludeSections);
    this.#kept = new Set(sentences.map(({ id }) => id));
    this.#cutSections = draft.choices.excludeSections;
    this.#text?.redecorate(cutsChanged ? undefined : [...before, ...this.#kept]);
    this.#marks.setAttribute(
      "d",
      sentences.map(({ start }) => `M0 ${Math.round((RAIL_HEIGHT * start) / doc.text.length)}h6`).join(""),
    );
    if (!this.#actions.element.hidden) this.#actions.show(this.#action());
  }

  #decorate(span: HTMLElement, id: number): void {
    const context = this.#context;
    const cut =
      context &&
      this.#cutSections.length > 0 &&
      sectionPath(context, id).some((section) => this.#cutSections.includes(section));
    const role = this.#kept.has(id) ? "mark" : cut ? "deletion" : null;
    if (span.role !== role) span.role = role;
    span.classList.toggle("chosen", this.#chosen.includes(id));
  }

  #action() {
    const [id, second] = this.#chosen;
    if (!this.#context || id === undefined || second !== undefined) return undefined;
    return actionFor(this.#context, id, this.#kept.has(id));
  }

  #choose(ids: number[]): void {
    const before = this.#chosen;
    this.#chosen = ids;
    this.#text?.redecorate([...before, ...ids]);
    this.#actions.show(this.#action());
  }

  #pick(id: number): void {
    this.#choose([id]);
    if (this.#kept.has(id)) this.#onKeptChosen(id);
  }

  #onKey(event: KeyboardEvent): void {
    const context = this.#context;
    if (!context) return;
    if (event.key === "Enter") this.#action()?.act();
    if (event.key === "Escape") this.#choose([]);
    const [chosen] = this.#chosen;
    const target = arrowTarget(
      event,
      "inline",
      chosen ?? -1,
      context.outline.sentences.length,
      this.#text?.sentence(chosen ?? 0),
    );
    if (target === undefined) return;
    this.#pick(target);
    this.#text?.sentence(target)?.scrollIntoView({ block: "nearest" });
    context.announce(`${sentenceText(context, target)} ${this.#action()?.state ?? ""}`);
  }
}
