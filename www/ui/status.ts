import type { Progress } from "../lib/index.js";
import { button, el, setChildren } from "./dom.js";
import { megabytes } from "./format.js";

export interface Action {
  label: string;
  act(): void;
}

/** One line that tells what Glosa is doing, offers or could not do. */
export class Status {
  readonly #message = el("p", { role: "status" });
  readonly #amount = el("span", { class: "muted" });
  readonly #bar = el("progress", { "aria-label": "Progress" });
  readonly #actions = el("span", { class: "status-actions" });
  readonly element = el("div", { class: "status" }, this.#message, this.#amount, this.#actions, this.#bar);

  constructor() {
    this.clear();
  }

  clear(): void {
    this.#show("idle", "", []);
  }

  working(message: string, cancel: Action): void {
    this.#show("working", message, [cancel]);
    this.#bar.removeAttribute("value");
  }

  progress(message: string, { stage, done, total }: Progress): void {
    // A screen reader hears each stage once; the figures stand outside the live region.
    if (this.#message.textContent !== message) this.#message.textContent = message;
    const share = total > 0 ? Math.min(1, done / total) : 0;
    this.#bar.value = share;
    this.#amount.textContent =
      stage === "download" && total > 0 ? `${megabytes(done)} of ${megabytes(total)}` : `${Math.round(share * 100)}%`;
  }

  offer(message: string, ...actions: Action[]): void {
    this.#show("offer", message, actions);
  }

  problem(message: string, ...actions: Action[]): void {
    this.#show("problem", message, actions);
  }

  #show(state: string, message: string, actions: Action[]): void {
    this.element.dataset.state = state;
    this.#message.textContent = message;
    this.#amount.textContent = "";
    this.#bar.hidden = state !== "working";
    setChildren(
      this.#actions,
      actions.map(({ label, act }) => button(label, act, { class: "link" })),
    );
  }
}
