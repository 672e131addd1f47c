import type { Role, SummarySentence } from "../../lib/index.js";
import { arrowTarget, bringIntoView, button, el, pressable, setChildren } from "../dom.js";
import { position } from "../format.js";
import { indexAt, inOwnLanguage, sectionTitle, textDirection } from "../text.js";
import type { ViewContext } from "../view.js";

const ROLE_NAMES: Record<Role, string> = { theme: "Theme", loop: "Loop", detail: "Detail", context: "Context" };

interface Row {
  sentence: SummarySentence;
  element: HTMLElement;
  text: HTMLElement;
  /** All that the row was drawn from: while it stays the same, so does the element. */
  signature: string;
}

/** The kept sentences under their headings. The chosen one says why it was kept, and can be pinned or dropped. */
export class SentenceList {
  readonly element = el("div", { class: "sentences" });
  readonly #context: ViewContext;
  readonly #details = el("div", { class: "sentence-details", dir: "ltr" });
  #rows: Row[] = [];
  #headings = new Map<number, HTMLElement>();
  #chosen?: number;

  constructor(context: ViewContext) {
    this.#context = context;
    this.element.addEventListener("keydown", (event) => {
      const index = this.#rows.findIndex(({ text }) => text === event.target);
      const target = index < 0 ? undefined : arrowTarget(event, "block", index, this.#rows.length);
      const row = this.#rows[target ?? -1];
      if (!row) return;
      this.#choose(row.sentence.id);
      row.text.focus();
    });
    context.draft.watch(({ sentences }) => this.#draw(sentences));
  }

  select(id: number): void {
    this.#choose(id);
    bringIntoView(this.#rowOf(id)?.element);
  }

  #rowOf(id: number | undefined): Row | undefined {
    return this.#rows.find(({ sentence }) => sentence.id === id);
  }

  #draw(sentences: SummarySentence[]): void {
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const focusedStart = this.#rows.find(({ element }) => focused && element.matches(":focus-within"))?.sentence.start;
    const old = new Map(this.#rows.map((row) => [row.signature, row]));
    const pinned = new Set(this.#context.draft.choices.pin);
    this.#rows = sentences.map((sentence, index) => {
      const sharesPlace = !sentence.gapBefore && sentences[index - 1]?.block === sentence.block;
      const signature = JSON.stringify([sentence, sharesPlace, pinned.has(sentence.id)]);
      return (
        old.get(signature) ?? { sentence, signature, ...this.#row(sentence, sharesPlace, pinned.has(sentence.id)) }
      );
    });
    this.#place(
      this.#rows.flatMap(({ sentence, element }, index) => {
        const heading = sentences[index - 1]?.section !== sentence.section && this.#heading(sentence);
        return heading ? [heading, element] : [element];
      }),
    );
    this.#choose(this.#chosen);
    if (focused && !focused.isConnected) {
      this.#rows[indexAt(sentences, focusedStart ?? 0)]?.text.focus({ preventScroll: true });
    }
  }

  /** Moves nothing that stays, which keeps focus, a text selection and the scroll position. */
  #place(elements: HTMLElement[]): void {
    const wanted = new Set<Element>(elements);
    for (const child of [...this.element.children]) if (!wanted.has(child)) child.remove();
    let next = this.element.firstElementChild;
    for (const element of elements) {
      if (element === next) next = next.nextElementSibling;
      else this.element.insertBefore(element, next);
    }
  }

  #heading({ section, locator, heading: governing }: SummarySentence): HTMLElement | undefined {
    const { outline, doc } = this.#context;
    if (this.#headings.has(section)) return this.#headings.get(section);
    const title = outline.sections[section]?.title;
    const titled = title !== undefined && title !== doc.title;
    const own = governing ?? (titled && sectionTitle(this.#context, section));
    const label = [locator.source, own].filter(Boolean).join(" · ");
    if (!label) return undefined;
    const heading = el("h2", inOwnLanguage(this.#context), label);
    this.#headings.set(section, heading);
    return heading;
  }

  #row(sentence: SummarySentence, sharesPlace: boolean, pinned: boolean) {
    const { id, role, locator, display, note } = sentence;
    const speaker = !sharesPlace && locator.speaker && el("bdi", { class: "speaker" }, `${locator.speaker} `);
    const text = el(
      "div",
      { class: "prose", "aria-expanded": false, ...inOwnLanguage(this.#context) },
      speaker,
      display,
    );
    pressable(text, () => {
      this.#choose(id);
      this.#context.reveal(id);
      element.scrollIntoView({ block: "nearest" });
    }).tabIndex = -1;
    const place = !sharesPlace && position(locator);
    const element = el(
      "div",
      { class: "sentence", dir: textDirection(this.#context), "data-id": id, "data-role": role, "data-pinned": pinned },
      sentence.gapBefore && el("span", { class: "gap", role: "img", "aria-label": "Text left out" }, "⋯"),
      el("p", { class: "gloss" }, el("span", {}, pinned ? "Pinned" : ROLE_NAMES[role]), place && el("span", {}, place)),
      text,
      note && el("p", { class: "sentence-note muted" }, note),
    );
    return { element, text };
  }

  #choose(id: number | undefined): void {
    const row = this.#rowOf(id);
    this.#chosen = id;
    for (const other of this.#rows) {
      const [expanded, tabIndex] = [String(other === row), other === (row ?? this.#rows[0]) ? 0 : -1];
      if (other.text.ariaExpanded !== expanded) other.text.ariaExpanded = expanded;
      if (other.text.tabIndex !== tabIndex) other.text.tabIndex = tabIndex;
    }
    if (!row) this.#details.remove();
    else if (this.#details.parentElement !== row.element) row.element.append(this.#explain(row.sentence));
  }

  #explain({ id, reason, dangling, section }: SummarySentence): HTMLElement {
    const { draft, outline } = this.#context;
    const leaveOut = { title: `Leave out “${sectionTitle(this.#context, section)}”` };
    setChildren(this.#details, [
      el("p", { class: "reason" }, reason, dangling && ". It leans on a sentence that was left out"),
      el(
        "div",
        { class: "sentence-actions" },
        draft.choices.pin.includes(id) ? button("Unpin", () => draft.release(id)) : button("Pin", () => draft.pin(id)),
        button("Drop", () => draft.drop(id)),
        outline.sections.length > 1 && button("Leave out section", () => draft.leaveOutSection(section), leaveOut),
      ),
    ]);
    return this.#details;
  }
}
