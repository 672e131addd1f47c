import type { Structure } from "../../lib/index.js";
import { arrowTarget, el, svg } from "../dom.js";
import { indexAt, sentenceText } from "../text.js";
import type { ViewContext } from "../view.js";

// Lengths are in the units of a drawing that reaches from -200 to 200.
const RADIUS = 160;
const TALLEST_TICK = 22;
const KEPT_RADIUS = 192;
/** The opening at the top, between the text's end and its start, in radians. */
const OPENING = 0.3;
/** More links than this make a blur, so only the closest are drawn. */
const MOST_LINKS = 900;
const HUES = 8;

export const hue = (theme: number | undefined) =>
  theme === undefined || theme >= HUES ? "var(--edge)" : `var(--hue-${theme})`;

function painted<T extends SVGElement>(element: T, colour: string): T {
  element.style.color = colour;
  return element;
}

/** The sentence graph: the text runs clockwise round a ring, and a line joins two sentences that are alike. */
export class Ring {
  readonly element: HTMLElement;
  readonly #structure: Structure;
  readonly #rows: Map<number, number>;
  readonly #heights: number[];
  readonly #kept = svg("path", { class: "ring-kept" });
  readonly #picked = svg("g", { class: "ring-picked" });
  readonly #pointed = svg("g", { class: "ring-pointed" });
  readonly #context: ViewContext;
  readonly #onPoint: (id: number) => void;
  #row = 0;

  constructor(structure: Structure, context: ViewContext, onPoint: (id: number) => void) {
    const { sentences } = structure;
    this.#structure = structure;
    this.#context = context;
    this.#onPoint = onPoint;
    this.#rows = new Map(sentences.map(({ id }, row) => [id, row]));
    // By rank, as one sentence that towers over the rest would flatten them all.
    const ranks = new Map(sentences.toSorted((a, b) => a.salience - b.salience).map(({ id }, rank) => [id, rank]));
    this.#heights = sentences.map(({ id }) => 3 + (TALLEST_TICK - 3) * ((ranks.get(id) ?? 0) / sentences.length) ** 2);
    const drawing = svg(
      "svg",
      { viewBox: "-200 -200 400 400", "aria-hidden": true },
      svg("g", { class: "ring-all" }, ...this.#allLinks(), ...this.#allTicks()),
      this.#kept,
      this.#picked,
      this.#pointed,
      svg("text", { y: -RADIUS - 6 }, "start →"),
    );
    drawing.style.setProperty("--tick", `${Math.min(4.5, Math.max(0.8, 620 / sentences.length))}px`);
    drawing.style.setProperty("--link-opacity", String(structure.edges.length > MOST_LINKS / 2 ? 0.3 : 0.55));
    const range = { "aria-valuemin": 1, "aria-valuemax": sentences.length, "aria-valuenow": 1 };
    const label = "Sentence graph. The arrow keys move through the sentences, and Enter shows one in the source.";
    this.element = el("div", { class: "ring", role: "slider", tabindex: 0, "aria-label": label, ...range }, drawing);
    this.#listen();
  }

  /** A kept sentence that is not in the graph is marked at its neighbour. */
  showKept(ids: number[]): void {
    const places = this.#structure.sentences.map(({ id }) => ({ start: id }));
    this.#kept.setAttribute("d", ids.map((id) => `M${this.#at(indexAt(places, id), KEPT_RADIUS)}h0`).join(""));
  }

  pickTheme(index: number): void {
    const members = new Set(this.#structure.themes[index]?.sentences);
    const links = this.#structure.edges.filter(({ a, b }) => members.has(a) && members.has(b));
    this.#pick([...members], links, index < HUES ? hue(index) : "var(--ink)", "theme");
  }

  pickLoop(index: number): void {
    const ids = this.#structure.loops[index]?.sentences ?? [];
    const links = ids.map((a, at) => ({ a, b: ids[(at + 1) % ids.length] ?? a }));
    this.#pick(ids, links, "var(--ink)", "loop");
  }

  pickNothing(): void {
    this.#picked.replaceChildren();
    delete this.element.dataset.picked;
  }

  #pick(ids: number[], links: { a: number; b: number }[], colour: string, kind: string): void {
    painted(this.#picked, colour).replaceChildren(this.#links(links), this.#ticks(ids));
    this.element.dataset.picked = kind;
  }

  #listen(): void {
    const total = this.#structure.sentences.length;
    const follow = (event: MouseEvent) => {
      const { x, y, width, height } = this.element.getBoundingClientRect();
      const [right, down] = [event.clientX - x - width / 2, event.clientY - y - height / 2];
      if (Math.hypot(right, down) < width / 4) return false;
      const turned = (Math.atan2(right, -down) + 2 * Math.PI) % (2 * Math.PI);
      const share = (turned - OPENING / 2) / (2 * Math.PI - OPENING);
      this.#point(Math.max(0, Math.min(total - 1, Math.floor(share * total))));
      return true;
    };
    const reveal = () => this.#context.reveal(this.#structure.sentences[this.#row]?.id ?? 0);
    this.element.addEventListener("pointermove", follow);
    this.element.addEventListener("click", (event) => {
      // A finger cannot hover, so its tap only points; the quoted sentence is then there to press.
      if (follow(event) && event.pointerType !== "touch") reveal();
    });
    this.element.addEventListener("keydown", (event) => {
      const row = arrowTarget(event, "inline", this.#row, total);
      if (row !== undefined) this.#point(row);
      if (event.key === "Enter") reveal();
    });
  }

  #point(row: number): void {
    const id = this.#structure.sentences[row]?.id;
    if (id === undefined || (row === this.#row && this.#pointed.hasChildNodes())) return;
    this.#row = row;
    const links = this.#structure.edges.filter(({ a, b }) => a === id || b === id);
    this.#pointed.replaceChildren(this.#links(links), this.#ticks([id]));
    this.element.ariaValueNow = String(row + 1);
    this.element.ariaValueText = sentenceText(this.#context, id);
    this.#onPoint(id);
  }

  #allLinks(): SVGElement[] {
    const themeOf = (id: number) => this.#structure.sentences[this.#rows.get(id) ?? -1]?.theme;
    const closest = this.#structure.edges.toSorted((a, b) => a.weight - b.weight).slice(0, MOST_LINKS);
    const colourOf = ({ a, b }: { a: number; b: number }) => hue(themeOf(a) === themeOf(b) ? themeOf(a) : undefined);
    const byColour = [...Map.groupBy(closest, colourOf)].sort(([a], [b]) => a.localeCompare(b));
    return byColour.map(([colour, links]) => painted(this.#links(links), colour));
  }

  #allTicks(): SVGElement[] {
    const byColour = Map.groupBy(this.#structure.sentences, ({ theme }) => hue(theme));
    return [...byColour].map(([colour, group]) => painted(this.#ticks(group.map(({ id }) => id)), colour));
  }

  #ticks(ids: number[]): SVGElement {
    const strokes = ids.map((id) => {
      const row = this.#rows.get(id) ?? 0;
      return `M${this.#at(row, RADIUS + 3)}L${this.#at(row, RADIUS + 3 + (this.#heights[row] ?? 0))}`;
    });
    return svg("path", { class: "ring-ticks", d: strokes.join("") });
  }

  /** Near sentences are joined by a shallow curve, far ones through the middle. */
  #links(links: { a: number; b: number }[]): SVGElement {
    const curves = links.map(({ a, b }) => {
      const [from, to] = [this.#rows.get(a) ?? 0, this.#rows.get(b) ?? 0];
      const apart = Math.abs(Math.sin((this.#angle(from) - this.#angle(to)) / 2));
      const pull = RADIUS * (0.92 - 0.62 * apart ** 0.7);
      return `M${this.#at(from, RADIUS)}C${this.#at(from, pull)} ${this.#at(to, pull)} ${this.#at(to, RADIUS)}`;
    });
    return svg("path", { class: "ring-links", d: curves.join("") });
  }

  #angle(row: number): number {
    return OPENING / 2 + ((2 * Math.PI - OPENING) * (row + 0.5)) / this.#structure.sentences.length;
  }

  #at(row: number, radius: number): string {
    const angle = this.#angle(row);
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  }
}
