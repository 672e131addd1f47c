// The shelves with their counts, and the entries of the chosen one or the first few of each.
import { button, el, setChildren } from "../dom.js";
import type { Entry, Shelf } from "./shelves.js";

/** Entries are drawn so many at a time, so that a handbook's thousand obligations open at once. */
const BATCH = 60;

const number = (count: number) => count.toLocaleString("en");

export class Page {
  readonly menu = el("div", { class: "knowledge-menu", role: "group", "aria-label": "Lists" });
  readonly body = el("div", { class: "knowledge-body" });
  chosen: Shelf | undefined;
  readonly #shelves: Shelf[];
  readonly #tabs = new Map<Shelf | undefined, HTMLButtonElement>();
  #matches = new Map<Shelf, Entry[]>();

  constructor(shelves: Shelf[]) {
    this.#shelves = shelves.filter(({ entries }) => entries.length > 0);
    for (const shelf of [undefined, ...this.#shelves.filter(({ preview }) => preview < Infinity)]) {
      this.#tabs.set(
        shelf,
        button("", () => this.#choose(shelf)),
      );
    }
    this.menu.append(...this.#tabs.values());
  }

  /** Shows the entries that pass, and returns how many they are. */
  filter(test: (entry: Entry) => boolean): number {
    this.#matches = new Map(this.#shelves.map((shelf) => [shelf, shelf.entries.filter(test)]));
    this.#draw();
    return [...this.#matches.values()].reduce((sum, entries) => sum + entries.length, 0);
  }

  #choose(shelf: Shelf | undefined): void {
    this.chosen = shelf;
    this.#draw();
    this.#tabs.get(shelf)?.focus();
  }

  #draw(): void {
    for (const [shelf, tab] of this.#tabs) {
      const count = shelf && this.#matches.get(shelf)?.length;
      setChildren(tab, [shelf?.title ?? "Everything", count !== undefined && el("span", {}, ` ${number(count)}`)]);
      tab.ariaPressed = String(shelf === this.chosen);
      tab.hidden = count === 0 && shelf !== this.chosen;
    }
    const shown = [...this.#matches].filter(
      ([shelf, entries]) => entries.length > 0 && shelf === (this.chosen ?? shelf),
    );
    const sections = shown.map(([shelf, entries]) => this.#section(shelf, entries));
    setChildren(this.body, sections.length > 0 ? sections : [el("p", { class: "muted" }, "Nothing here matches.")]);
  }

  #section(shelf: Shelf, entries: Entry[]): HTMLElement {
    const list = el("ul", { class: "knowledge-entries" });
    const extend = (count: number) => {
      const from = list.children.length;
      const drawn = entries.slice(from, from + count).map((entry, index) => entry.draw(entries[from + index - 1]));
      list.append(...drawn);
      const left = entries.length - list.children.length;
      more.textContent = this.chosen ? `Show more (${number(left)} left)` : `Show all ${number(entries.length)}`;
      more.hidden = left === 0;
      return drawn[0];
    };
    const showMore = () =>
      this.chosen
        ? extend(4 * BATCH)
            ?.querySelector<HTMLElement>(".quote")
            ?.focus()
        : this.#choose(shelf);
    const more = button("", showMore, { class: "link" });
    // One entry more is less trouble than a button for it.
    extend(this.chosen ? BATCH : shelf.preview + Number(entries.length === shelf.preview + 1));
    return el("section", {}, el("h2", { class: "caption" }, shelf.title), list, more);
  }
}
