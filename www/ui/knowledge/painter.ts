// Draws each kind of entry. Every sentence opens its place in the source.
import type { Chunk, Concept, KnowledgeItem, KnowledgeMap, Locator, Process, Topic } from "../../lib/index.js";
import { button, type Child, el, pressable } from "../dom.js";
import { count, position } from "../format.js";
import { indexAt, inOwnLanguage } from "../text.js";
import type { ViewContext } from "../view.js";

const SHOWN_CHUNKS = 12;

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const placeOf = (locator: Locator) => [locator.source, locator.chapter, locator.speaker, position(locator)];

export class Painter {
  /** The words being searched for, which are marked wherever they stand. */
  sought: string[] = [];
  readonly #context: ViewContext;
  readonly #map: KnowledgeMap;

  constructor(context: ViewContext, map: KnowledgeMap) {
    this.#context = context;
    this.#map = map;
  }

  overview(item: KnowledgeItem): HTMLElement {
    return el(
      "li",
      { class: "knowledge-lead" },
      this.#afterContext(item),
      this.#map.sources.length > 1 && this.#facts(item),
    );
  }

  item(item: KnowledgeItem, withContext: boolean): HTMLElement {
    const { context, overturnedBy } = item;
    return el(
      "li",
      { class: context && !withContext ? "knowledge-sequel" : undefined },
      withContext && context && this.#own("p", "knowledge-context", context),
      this.#sentence(item, context && "knowledge-within"),
      this.#facts(item, context && "knowledge-within"),
      overturnedBy &&
        el("div", { class: "note" }, el("p", { class: "caption" }, "Later changed"), this.#sentence(overturnedBy)),
    );
  }

  concept(concept: Concept): HTMLElement {
    const related = concept.related.map((other) =>
      this.#link(other.name, "Show a sentence that names both", () => this.#reveal(other)),
    );
    return el(
      "li",
      {},
      this.#own("h3", "knowledge-name", concept.name),
      this.#sentence(concept),
      this.#facts(concept),
      related.length > 0 && el("p", { class: "knowledge-links" }, el("span", {}, "Related"), ...related),
    );
  }

  process(process: Process): HTMLElement {
    const steps = process.steps.map((step) => el("li", {}, this.#sentence(step)));
    const name = this.#own("h3", "knowledge-name", process.name);
    return el("li", {}, name, el("ol", { class: "knowledge-steps" }, ...steps), this.#facts(process));
  }

  topic(topic: Topic): HTMLElement {
    const { chunks } = this.#map;
    const places = topic.chunks.slice(0, SHOWN_CHUNKS).flatMap((id) => chunks[id] ?? []);
    const links = places.map(({ id, title }, index) =>
      this.#link(String(id), title, () => this.#context.reveal(topic.firstMentions[index] ?? topic.sentence)),
    );
    const more = topic.chunks.length - places.length;
    const often = count(topic.mentions, "sentence");
    const where =
      chunks.length > 1
        ? [el("span", {}, `${often}, in ${links.length > 1 ? "chunks" : "chunk"}`), ...links]
        : [el("span", {}, often)];
    return el(
      "li",
      {},
      this.#own("h3", "knowledge-name", topic.name),
      this.#afterContext(topic),
      el("p", { class: "knowledge-links" }, ...where, more > 0 && el("span", {}, `and ${more} more`)),
    );
  }

  chunk(chunk: Chunk): HTMLElement {
    const title = pressable(this.#own("span", "quote", chunk.title), () =>
      this.#context.reveal(this.#sentenceAt(chunk.start)),
    );
    const place = [`Chunk ${chunk.id}`, ...placeOf(chunk.locator)].filter(Boolean).join(" · ");
    const summary = chunk.summary.map((item) => this.#afterContext(item));
    return el(
      "li",
      {},
      el("h3", { class: "knowledge-name" }, title),
      ...summary,
      el("p", { class: "knowledge-facts" }, place),
    );
  }

  #sentence(item: KnowledgeItem, extraClass = ""): HTMLElement {
    const stressed = [...(item.values ?? []), item.due, item.condition].filter((text) => text !== undefined);
    const text = this.#own("div", `quote prose ${extraClass}`, item.display ?? item.text, stressed);
    return pressable(text, () => this.#reveal(item));
  }

  #afterContext(item: KnowledgeItem): HTMLElement {
    return this.#sentence({ ...item, display: [item.context, item.display ?? item.text].filter(Boolean).join(" ") });
  }

  #facts({ owner, due, section, locator }: KnowledgeItem, extraClass = ""): Child {
    const fact = (label: string, value: string | undefined) => value && el("span", {}, `${label} `, el("b", {}, value));
    const place = [...placeOf(locator), section !== locator.chapter && section !== this.#map.title && section]
      .filter(Boolean)
      .join(" · ");
    const facts = [
      fact("Who", owner),
      fact("When", due),
      place && el("span", { class: "knowledge-place", title: place }, place),
    ];
    return facts.some(Boolean) && el("p", { class: `knowledge-facts ${extraClass}` }, ...facts);
  }

  #link(label: string, title: string, act: () => void): HTMLElement {
    return button(label, act, { title, ...inOwnLanguage(this.#context) });
  }

  /** The document's own words, with what is sought marked, or else what is `stressed` in bold. */
  #own(tag: "div" | "p" | "h3" | "span", className: string, text: string, stressed: string[] = []): HTMLElement {
    const [wrapper, parts] = this.sought.length > 0 ? (["mark", this.sought] as const) : (["b", stressed] as const);
    const pattern = parts
      .toSorted((a, b) => b.length - a.length)
      .map(literal)
      .join("|");
    const pieces = pattern ? text.split(new RegExp(`(${pattern})`, "i")) : [text];
    const children = pieces.map((piece, index) => (index % 2 ? el(wrapper, {}, piece) : piece));
    return el(tag, { class: className, ...inOwnLanguage(this.#context) }, ...children);
  }

  #sentenceAt(offset: number): number {
    return indexAt(this.#context.outline.sentences, offset);
  }

  #reveal({ sentence, end }: KnowledgeItem): void {
    this.#context.reveal(sentence, this.#sentenceAt(end - 1));
  }
}
