import { messageOf } from "../lib/errors.js";
import { arrowTarget, button, el, uniqueId } from "./dom.js";
import type { View, ViewContext } from "./view.js";

/** A document's views, each mounted when first shown. */
export class Tabs {
  readonly element: HTMLElement;
  readonly #context: ViewContext;
  readonly #entries: { view: View; tab: HTMLElement; panel: HTMLElement; mounted: boolean }[];
  #current = 0;

  constructor(views: View[], context: ViewContext) {
    this.#context = context;
    this.#entries = views.map((view, index) => {
      const [tabId, panelId] = [uniqueId(), uniqueId()];
      const tab = button(view.label, () => this.show(index), { role: "tab", id: tabId, "aria-controls": panelId });
      const panel = el("div", { role: "tabpanel", id: panelId, "aria-labelledby": tabId, tabindex: 0 });
      return { view, tab, panel, mounted: false };
    });
    const list = el("div", { role: "tablist", "aria-label": "Views" }, ...this.#entries.map(({ tab }) => tab));
    list.addEventListener("keydown", (event) => {
      const target = arrowTarget(event, "inline", this.#current, views.length);
      if (target === undefined) return;
      this.show(target);
      this.focus();
    });
    this.element = el("div", { class: "tabs" }, list, ...this.#entries.map(({ panel }) => panel));
  }

  get current(): number {
    return this.#current;
  }

  focus(): void {
    this.#entries[this.#current]?.tab.focus();
  }

  show(index: number): void {
    this.#current = index;
    for (const [at, { tab, panel }] of this.#entries.entries()) {
      tab.ariaSelected = String(at === index);
      tab.tabIndex = at === index ? 0 : -1;
      panel.hidden = at !== index;
    }
    void this.#mount(index);
  }

  async #mount(index: number): Promise<void> {
    const entry = this.#entries[index];
    if (!entry || entry.mounted) return;
    const { view, panel } = entry;
    entry.mounted = true;
    panel.replaceChildren();
    panel.ariaBusy = "true";
    try {
      await view.mount(panel, this.#context);
    } catch (error) {
      entry.mounted = false;
      const retry = button("Try again", () => this.show(index), { class: "link" });
      panel.replaceChildren(el("p", { class: "note", role: "alert" }, messageOf(error), " ", retry));
    }
    panel.ariaBusy = null;
  }
}
