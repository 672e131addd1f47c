import type { Progress } from "../lib/index.js";
import { button, el } from "./dom.js";
import { megabytes } from "./format.js";

export interface Action {
  label: string;
  act(): void;
}

interface Line {
  state: "idle" | "working" | "offer" | "problem";
  message: string;
  actions: Action[];
}

export const NOT_LOADED = "Part of Glosa could not be loaded. Check the connection, or reload the page.";

const IDLE: Line = { state: "idle", message: "", actions: [] };

/** One line that tells what Glosa is doing, offers or could not do. */
export class Status {
  readonly #message = el("p", { role: "status" });
  readonly #amount = el("span", { class: "muted" });
  readonly #bar = el("progress", { "aria-label": "Progress" });
  readonly #actions = el("span", { class: "status-actions" });
  readonly element = el("div", { class: "status" }, this.#message, this.#amount, this.#actions, this.#bar);
  #line = IDLE;
  #drawn = IDLE;
  #lifetime = new AbortController();

  constructor() {
    this.clear();
  }

  /** Aborted when the present line gives way to another. */
  get replaced(): AbortSignal {
    return this.#lifetime.signal;
  }

  clear(): void {
    this.#set(IDLE);
  }

  working(message: string, cancel: Action): void {
    this.#set({ state: "working", message, actions: [cancel] });
  }

  progress(message: string, { stage, done, total }: Progress): void {
    if (this.element.dataset.state !== "working") return;
    // A screen reader hears each stage once; the figures stand outside the live region.
    if (this.#message.textContent !== message) this.#message.textContent = message;
    const share = total > 0 ? Math.min(1, done / total) : 0;
    this.#bar.value = share;
    this.#amount.textContent =
      stage === "download" && total > 0 ? `${megabytes(done)} of ${megabytes(total)}` : `${Math.round(share * 100)}%`;
  }

  offer(message: string, ...actions: Action[]): void {
    this.#set({ state: "offer", message, actions });
  }

  problem(message: string, ...actions: Action[]): void {
    this.#set({ state: "problem", message, actions });
  }

  /** Covers the present line with a problem, until the reader dismisses it or `resume` is called. */
  interrupt(message: string): void {
    this.#draw({ state: "problem", message, actions: [{ label: "Dismiss", act: () => this.resume() }] });
  }

  resume(): void {
    if (this.#drawn !== this.#line) this.#draw(this.#line);
  }

  #set(line: Line): void {
    this.#lifetime.abort();
    this.#lifetime = new AbortController();
    this.#line = line;
    this.#draw(line);
  }

  #draw(line: Line): void {
    const { state, message, actions } = line;
    this.#drawn = line;
    const hadFocus = this.#actions.matches(":focus-within");
    const buttons = actions.map(({ label, act }) => button(label, act, { class: "link" }));
    this.element.dataset.state = state;
    this.#message.textContent = message;
    this.#amount.textContent = "";
    this.#bar.hidden = state !== "working";
    this.#bar.removeAttribute("value");
    this.#actions.replaceChildren(...buttons);
    if (hadFocus) buttons[0]?.focus();
  }
}
