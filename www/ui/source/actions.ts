import { button, el, setChildren } from "../dom.js";
import { sectionPath } from "../text.js";
import type { ViewContext } from "../view.js";

export interface SourceAction {
  /** Where the sentence stands now. */
  state: string;
  label: string;
  act(): void;
}

/** The one thing that a reader would want to do with this sentence of the source. */
export function actionFor(context: ViewContext, id: number, kept: boolean): SourceAction | undefined {
  const { draft, outline } = context;
  const block = outline.blocks[outline.sentences[id]?.block ?? -1];
  if (!block) return undefined;
  if (kept) return { state: "In the summary", label: "Drop", act: () => draft.drop(id) };
  const path = sectionPath(context, id);
  const cut = path.find((section) => draft.choices.excludeSections.includes(section));
  if (cut !== undefined) return { state: "Section left out", label: "Restore", act: () => draft.restoreSection(cut) };
  if (block.kind === "heading") {
    return { state: "Heading", label: "Leave out section", act: () => draft.leaveOutSection(path[0] ?? 0) };
  }
  const state = draft.choices.exclude.includes(id) ? "Dropped" : "Not in the summary";
  return { state, label: "Add to summary", act: () => draft.pin(id) };
}

/** Floats over the foot of the source while a sentence is chosen. */
export class ActionBar {
  readonly #state = el("span", { class: "muted" });
  readonly #button = button("", () => this.#action?.act(), { class: "link" });
  readonly element = el("div", { class: "source-actions", hidden: true }, this.#state, this.#button);
  #action: SourceAction | undefined;

  show(action: SourceAction | undefined): void {
    this.#action = action;
    this.element.hidden = !action;
    setChildren(this.#state, [action?.state]);
    setChildren(this.#button, [action?.label]);
  }
}
