import { button, el, setChildren } from "../../ui/dom.js";

interface Actions {
  /** Absent where Glosa has no access to the page until the reader clicks its icon. */
  summarize: (() => void) | undefined;
  chooseFiles(): void;
}

/** What the panel says when it has no summary of the tab. */
export class Notice {
  /** Always in the page, if empty, so that a screen reader hears it fill. */
  readonly #words = el("div", { role: "status" });
  readonly #actions = el("div", { class: "notice-actions" });
  readonly element = el("div", { class: "notice" }, this.#words, this.#actions);
  #shown = "";

  clear(): void {
    this.#shown = "";
    this.#words.replaceChildren();
    this.#actions.replaceChildren();
  }

  invite(shortcut: string | undefined, actions: Actions): void {
    const how = `Click Glosa’s icon in the toolbar${shortcut ? `, or press ${shortcut}` : ""}.`;
    const promise = "Glosa reads a page only when you ask, and nothing leaves this device.";
    this.#show("Not summarized yet", actions.summarize ? promise : `${how} ${promise}`, actions);
  }

  refuse(reason: string, chooseFiles: () => void): void {
    this.#show("This page cannot be read", reason, { summarize: undefined, chooseFiles });
  }

  #show(title: string, text: string, { summarize, chooseFiles }: Actions): void {
    // Drawing the same again would take the focus away, and be read out twice.
    if (this.#shown === text) return;
    this.#shown = text;
    this.#words.replaceChildren(el("h1", {}, title), el("p", { class: "prose muted" }, text));
    setChildren(this.#actions, [
      summarize && button("Summarize this page", summarize, { class: "primary" }),
      button("Open a file", chooseFiles, { class: "outlined" }),
    ]);
  }
}
