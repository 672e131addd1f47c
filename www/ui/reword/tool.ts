import "./reword.css";
import { messageOf } from "../../lib/errors.js";
import type { Progress, Rewrite } from "../../lib/index.js";
import { button, type Child, el, setChildren, uniqueId } from "../dom.js";
import { count } from "../format.js";
import { copyButton } from "../save.js";
import { inOwnLanguage } from "../text.js";
import type { ViewContext } from "../view.js";
import { ModelForm } from "./form.js";
import { type Choice, explain, kindsOnOffer, Models } from "./models.js";
import { drawRewrite } from "./result.js";

const STAGES: Partial<Record<Progress["stage"], string>> = { download: "Loading the model", rewrite: "Rewording" };
const UNSAVED = "the rewording";

/** Reword while it is on. It stands above the summary, which it never changes. */
class Rewording {
  readonly #context: ViewContext;
  readonly #models = new Models();
  readonly #form: ModelForm;
  readonly #message = el("p", { role: "status" });
  readonly #actions = el("div", { class: "reword-actions" });
  readonly #progress = el("progress", { "aria-label": "Progress of the rewording", hidden: true });
  readonly #body = el("div", { class: "reword-body" });
  readonly element: HTMLElement;
  #run = new AbortController();
  /** The options of the summary that was reworded. */
  #reworded: object | undefined;

  constructor(context: ViewContext, kinds: [Choice["kind"], ...Choice["kind"][]]) {
    this.#context = context;
    this.#form = new ModelForm(kinds, () => void this.#start());
    const head = el("div", { class: "reword-head" }, el("h2", { class: "caption" }, "Reworded"), this.#actions);
    const parts = [head, this.#form.element, this.#message, this.#progress, this.#body];
    this.element = el("section", { class: "reword", "aria-label": "Reworded summary" }, ...parts);
  }

  /** Shows the choice of model, with the reason if there is one. */
  ask(problem = ""): void {
    this.#reworded = undefined;
    this.#show("asking", problem, [], []);
    this.#form.focus();
    (problem ? this.#message : this.element).scrollIntoView({ block: "nearest" });
  }

  noteChange(): void {
    if (!this.#reworded) return;
    const isStale = this.#reworded !== this.#context.draft.options;
    if (isStale) this.#message.textContent = "The summary has changed since this was written.";
    this.element.toggleAttribute("data-stale", isStale);
  }

  close(): void {
    this.#run.abort();
    this.#models.close();
    this.#context.unsaved.delete(UNSAVED);
    this.element.remove();
  }

  async #start(): Promise<void> {
    const { doc, draft } = this.#context;
    this.#run.abort();
    this.#run = new AbortController();
    this.#reworded = undefined;
    const [{ signal }, { options }] = [this.#run, draft];
    const written = el("p", { class: "prose muted reword-draft", ...inOwnLanguage(this.#context) });
    const cancel = () => {
      this.#run.abort();
      this.#models.close();
      this.ask("Cancelled.");
    };
    const onProgress = ({ stage, done, total }: Progress) => {
      if (signal.aborted) return;
      const message = `${STAGES[stage] ?? "Checking"}…${written.textContent ? " This draft is not yet checked." : ""}`;
      if (this.#message.textContent !== message) this.#message.textContent = message;
      if (done > 0 && total > 0) this.#progress.value = done / total;
      else this.#progress.removeAttribute("value");
    };
    const onText = (text: string) => {
      const isFirst = !written.textContent;
      written.textContent = text;
      if (isFirst) onProgress({ stage: "rewrite", done: 0, total: 0 });
    };
    try {
      const llm = await this.#models.open(this.#form.read());
      signal.throwIfAborted();
      this.#show("working", "Rewording…", [button("Cancel", cancel, { class: "link" })], [written]);
      const rewrite = await doc.rewrite({ ...options, llm, signal, onProgress, onText });
      if (rewrite.failure) throw new Error(explain(rewrite.failure));
      this.#finish(rewrite, options);
    } catch (error) {
      if (signal.aborted) return;
      // A runner that has crashed would fail the next try too.
      this.#models.close();
      this.ask(messageOf(error));
    }
  }

  #finish(rewrite: Rewrite, options: object): void {
    const actions = [
      copyButton(this.#context, () => rewrite.text),
      button("Change model", () => this.ask()),
      button("Reword again", () => void this.#start(), { class: "link reword-again" }),
    ];
    actions[0]?.setAttribute("aria-description", "The reworded summary");
    this.#show("done", "", actions, drawRewrite(this.#context, rewrite));
    this.#context.announce(`Reworded in ${count(rewrite.sentences.length, "sentence")}.`);
    this.#reworded = options;
    this.noteChange();
  }

  #show(state: "asking" | "working" | "done", message: string, actions: HTMLElement[], body: Child[]): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.dataset.state = state;
    this.#context.unsaved[state === "asking" ? "delete" : "add"](UNSAVED);
    this.element.removeAttribute("data-stale");
    this.#form.element.hidden = state !== "asking";
    this.#progress.hidden = state !== "working";
    this.#progress.removeAttribute("value");
    this.#message.textContent = message;
    this.#actions.replaceChildren(...actions);
    setChildren(this.#body, body);
    if (hadFocus) actions[0]?.focus();
  }
}

/** The button that turns Reword on and off in `panel`. */
export function rewordButton(context: ViewContext, panel: HTMLElement): HTMLElement {
  const [kind, ...kinds] = kindsOnOffer();
  let rewording: Rewording | undefined;
  const toggle = () => {
    rewording?.close();
    rewording = rewording || !kind ? undefined : new Rewording(context, [kind, ...kinds]);
    control.ariaExpanded = String(rewording !== undefined);
    if (!rewording) return;
    panel.append(rewording.element);
    rewording.ask();
  };
  panel.id = uniqueId();
  const attributes = { class: "reword-toggle", "aria-expanded": false, "aria-controls": panel.id, hidden: !kind };
  const control = button("Reword", toggle, attributes);
  context.draft.watch(() => rewording?.noteChange());
  context.signal.addEventListener("abort", () => rewording?.close());
  return control;
}
