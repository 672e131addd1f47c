import { untilAborted } from "../../lib/calls.js";
import type { Glosa, Input, Progress } from "../../lib/index.js";
import { button, el, uniqueId } from "../../ui/dom.js";
import { SourcePane } from "../../ui/source/pane.js";
import type { ViewContext } from "../../ui/view.js";
import { Workspace } from "../../ui/workspace.js";
import type { Span } from "../page/protocol.js";

interface Material {
  input: Input;
  label: string;
  title?: string | undefined;
  /** The length of a page of plain text, to which its highlights refer. */
  length?: number | undefined;
}

/** What a desk summarizes. */
export interface Subject {
  /** Called once. */
  read(onProgress: (progress: Progress) => void): Promise<Material>;
  highlight?(kept: Span[]): void;
  /** Resolves to false where the tab cannot show the passage. */
  reveal?(passage: Span): Promise<boolean>;
}

/** One tab's summary, under its title and above the text that was read. */
export class Desk {
  readonly #subject: Subject;
  readonly #title = el("h1", { dir: "auto" }, "Reading");
  readonly #label = el("p", { class: "muted" });
  readonly #alert = el("div", { class: "desk-alert", role: "status" });
  readonly #source = new SourcePane((id) => this.select(id));
  readonly #sourceBox = el("div", { class: "desk-source", id: uniqueId(), hidden: true }, this.#source.element);
  readonly #toggle = button("Source", () => this.#showSource(Boolean(this.#sourceBox.hidden)), {
    "aria-expanded": false,
    "aria-controls": this.#sourceBox.id,
    disabled: true,
  });
  readonly #workspace = new Workspace({
    shown: (context) => this.#shown(context),
    reveal: ({ first, last, start, end }) => void this.#reveal(first, last, { id: first, start, end }),
  });
  readonly element = el(
    "div",
    { class: "desk" },
    el("div", { class: "desk-head" }, el("div", {}, this.#title, this.#label), this.#toggle),
    this.#alert,
    this.#workspace.element,
    this.#sourceBox,
  );
  #context: ViewContext | undefined;
  #lengthInPage: number | undefined;
  /** The source is drawn only once it is opened. */
  #contextInSource: ViewContext | undefined;

  constructor(glosa: Promise<Glosa>, subject: Subject, closed: AbortSignal) {
    this.#subject = subject;
    closed.addEventListener("abort", () => {
      this.#workspace.clear();
      this.#source.clear();
      this.element.remove();
    });
    let reading: ReturnType<Subject["read"]> | undefined;
    void this.#workspace.open(async (options) => {
      // Resuming analyses the same text, to which the offsets already on show refer.
      reading ??= subject.read(options.onProgress);
      const { input, label, title, length } = await untilAborted(reading, options.signal);
      this.#lengthInPage = length;
      this.#label.textContent = label;
      this.#entitle(title || "Untitled");
      return (await glosa).analyze(input, options);
    });
  }

  select(id: number): void {
    this.#workspace.select(id);
  }

  warnOfChange(readAgain: () => void): void {
    this.#alert.replaceChildren(
      el("p", {}, "The page has changed since it was read."),
      button("Read again", readAgain, { class: "link" }),
    );
  }

  /** Subtitles are read without their cues, so their sentences cannot be found in the page. */
  get #page(): Subject | undefined {
    const isAligned = this.#lengthInPage === undefined || this.#lengthInPage === this.#context?.doc.text.length;
    return isAligned ? this.#subject : undefined;
  }

  #entitle(title: string): void {
    this.#title.textContent = title;
    this.#title.title = title;
  }

  #shown(context: ViewContext): void {
    const isFirst = !this.#context;
    this.#context = context;
    this.#toggle.disabled = false;
    if (context.doc.title && context.doc.sources.length === 1) this.#entitle(context.doc.title);
    context.draft.watch(({ sentences }) =>
      this.#page?.highlight?.(sentences.map(({ id, start, end }) => ({ id, start, end }))),
    );
    this.#showSource(!this.#sourceBox.hidden);
    if (isFirst) this.#workspace.focus();
  }

  async #reveal(first: number, last: number, passage: Span): Promise<void> {
    if (!(await this.#page?.reveal?.(passage)) && this.#sourceBox.hidden) {
      this.#showSource(true);
      // The source has taken the room where the pressed sentence may have stood.
      document.activeElement?.closest(".prose")?.scrollIntoView({ block: "nearest" });
    }
    if (!this.#sourceBox.hidden) this.#source.reveal(first, last);
  }

  #showSource(shown: boolean): void {
    this.#sourceBox.hidden = !shown;
    this.#toggle.ariaExpanded = String(shown);
    if (!shown || !this.#context || this.#contextInSource === this.#context) return;
    this.#contextInSource = this.#context;
    this.#source.show(this.#context);
  }
}
