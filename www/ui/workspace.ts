import "./theme.css";
import "./workspace.css";
import { messageOf } from "../lib/errors.js";
import { type Glosa, type GlosaDocument, GlosaError, type Progress } from "../lib/index.js";
import { Board } from "./board.js";
import { el } from "./dom.js";
import { NOT_LOADED, Status } from "./status.js";
import type { ViewContext } from "./view.js";

/** What the site or the extension does with the source. */
export interface Host {
  /** An analysis is now on show: first a quick one, later perhaps the careful one of the same text. */
  shown(context: ViewContext): void;
  /** Scrolls to the sentences from `first` to `last`, which span `start` to `end` of the document's text. */
  reveal(passage: { first: number; last: number; start: number; end: number }): void;
}

/** Starts an analysis with these options, as in `(options) => glosa.analyze(input, options)`. */
export type Analyze = (options: {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  onFirstPass(doc: GlosaDocument): Promise<void>;
}) => Promise<GlosaDocument>;

/** A quick summary on show for longer than this is being read, even if nothing was touched. */
const GLANCE_MS = 1200;
const SIGNS_OF_USE = ["pointerdown", "keydown", "wheel", "input", "click"];

const QUICK_ONLY = "This is a quick summary.";

function isDownloadFailure(error: unknown): boolean {
  return error instanceof GlosaError && ["asset-unavailable", "model-unavailable"].includes(error.code);
}

function describe({ stage }: Progress, refining: boolean): string {
  if (stage === "download") return refining ? "Quick summary. Loading the full model" : "Loading Glosa";
  return refining ? "Quick summary. Reading more carefully" : "Reading";
}

/** Loads what a first summary needs, before there is a text. A failure here shows on first use. */
export function warmUp(loading: Promise<Glosa>): Promise<unknown> {
  return loading
    .then((glosa) => glosa.summarize("Glosa is ready to read the text.", { effort: "fast" }))
    .catch(() => {});
}

/** The summary and the other views of one document at a time, with the progress of its analysis. */
export class Workspace {
  readonly #host: Host;
  readonly #status = new Status();
  readonly #announcer = el("p", { class: "visually-hidden", "aria-live": "polite" });
  /** Fills its parent's height once it shows a document. Its `data-pass` is "first" or "final". */
  readonly element = el("div", { class: "workspace" }, this.#status.element, this.#announcer);
  #board?: Board;
  #run = new AbortController();
  #untouchedUntil = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Shows a new document in place of the last. Errors are shown, not thrown. */
  open(analyze: Analyze): Promise<void> {
    this.clear();
    const touch = () => {
      this.#untouchedUntil = 0;
    };
    const { signal } = this.#run;
    for (const type of SIGNS_OF_USE) addEventListener(type, touch, { capture: true, passive: true, signal });
    return this.#analyze(analyze, signal);
  }

  /** Stops any work, and forgets the document. */
  clear(): void {
    this.#run.abort();
    this.#run = new AbortController();
    this.#board?.close();
    this.#board = undefined;
    delete this.element.dataset.pass;
    this.#announcer.textContent = "";
    this.#status.clear();
  }

  /** Scrolls the summary to a kept sentence. */
  select(id: number): void {
    // The reader may have chosen it in the page, where no sign of use reaches this window.
    this.#untouchedUntil = 0;
    this.#board?.select(id);
  }

  focus(): void {
    this.#board?.tabs.focus();
  }

  async #analyze(analyze: Analyze, closed: AbortSignal): Promise<void> {
    const cancelled = new AbortController();
    const signal = AbortSignal.any([closed, cancelled.signal]);
    const onFirstPass = async (doc: GlosaDocument) => {
      // After a resumed analysis, the first attempt's quick summary stays.
      if (this.#board) doc.dispose();
      else this.#show(await this.#load(doc, closed), "first");
    };
    const onProgress = (progress: Progress) => {
      if (!signal.aborted) this.#status.progress(describe(progress, this.#board !== undefined), progress);
    };
    this.#status.working("Reading", { label: "Cancel", act: () => cancelled.abort() });
    try {
      const doc = await analyze({ signal, onProgress, onFirstPass });
      this.#finish(await this.#load(doc, closed), closed);
    } catch (error) {
      if (closed.aborted) return;
      const act = () => void this.#analyze(analyze, closed);
      if (!signal.aborted) this.#failed(error, act);
      else this.#status.offer(this.#board ? QUICK_ONLY : "Cancelled.", { label: "Resume", act });
    }
  }

  #finish(careful: Board, closed: AbortSignal): void {
    const { doc, draft } = careful.context;
    this.#status.clear();
    if (!this.#board || performance.now() < this.#untouchedUntil) {
      this.#show(careful, "final");
    } else if (draft.summary.stats.encodedShare === 0) {
      // The model does not read this language, so the quick summary is already the best that there is.
      careful.close();
      this.element.dataset.pass = "final";
    } else {
      const accept = async () => {
        this.#status.clear();
        // Loaded anew, with whatever the reader has chosen since.
        this.#show(await this.#load(doc, closed), "final");
        this.focus();
      };
      const act = () => void accept().catch((error) => closed.aborted || this.#status.interrupt(messageOf(error)));
      const actUnlessCostly = () => {
        const unsaved = [...(this.#board?.context.unsaved ?? [])].join(" and ");
        if (unsaved) this.#status.offer(`That would discard ${unsaved}.`, { label: "Show it anyway", act });
        else act();
      };
      this.#status.offer("A more careful summary is ready.", { label: "Show it", act: actUnlessCostly });
    }
  }

  #failed(error: unknown, act: () => void): void {
    const offline = isDownloadFailure(error);
    const problem = offline ? NOT_LOADED : messageOf(error);
    // An input that cannot be read would only fail again.
    const retry = offline || this.#board ? [{ label: "Try again", act }] : [];
    this.#status.problem(this.#board ? `${QUICK_ONLY} ${problem}` : problem, ...retry);
    if (offline) addEventListener("online", act, { signal: this.#status.replaced });
  }

  /** Takes charge of `doc`, which lives until `closed` at the latest. */
  async #load(doc: GlosaDocument, closed: AbortSignal): Promise<Board> {
    if (closed.aborted) doc.dispose();
    closed.addEventListener("abort", () => doc.dispose());
    const board = await Board.load(doc, this.#board, {
      reveal: (first, last = first) => this.#reveal(first, last),
      announce: (message) => this.#announcer.replaceChildren(message),
      fail: (error) => this.#status.interrupt(messageOf(error)),
    });
    closed.throwIfAborted();
    return board;
  }

  #show(board: Board, pass: "first" | "final"): void {
    const previous = this.#board;
    const hadFocus = previous?.tabs.element.contains(document.activeElement);
    previous?.close();
    this.#board = board;
    this.#untouchedUntil = performance.now() + GLANCE_MS;
    this.element.dataset.pass = pass;
    this.element.prepend(board.tabs.element);
    board.tabs.show(previous?.tabs.current ?? 0);
    board.context.draft.watch(() => this.#status.resume());
    this.#host.shown(board.context);
    if (hadFocus) this.focus();
  }

  #reveal(first: number, last: number): void {
    const sentences = this.#board?.context.outline.sentences;
    const [from, to] = [sentences?.[first], sentences?.[last]];
    if (from && to) this.#host.reveal({ first, last, start: from.start, end: to.end });
  }
}
