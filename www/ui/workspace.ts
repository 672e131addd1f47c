import "./theme.css";
import "./workspace.css";
import { type GlosaDocument, GlosaError, type Progress } from "../lib/index.js";
import { Board } from "./board.js";
import { el } from "./dom.js";
import { NO_CHOICES } from "./draft.js";
import { errorMessage } from "./format.js";
import { Status } from "./status.js";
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

const DOWNLOAD_FAILED = "Part of Glosa could not be loaded. Check the connection.";

function isDownloadFailure(error: unknown): boolean {
  return error instanceof GlosaError && ["asset-unavailable", "model-unavailable"].includes(error.code);
}

function describe({ stage }: Progress, refining: boolean): string {
  if (stage === "download") return refining ? "Quick summary. Loading the full model" : "Loading Glosa";
  return refining ? "Quick summary. Reading more carefully" : "Reading";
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
  /** Puts back the progress or the offer that an error has covered. */
  #resumeStatus = () => this.#status.clear();
  #untouchedUntil = 0;

  constructor(host: Host) {
    this.#host = host;
    const touch = () => {
      this.#untouchedUntil = 0;
    };
    for (const type of SIGNS_OF_USE) addEventListener(type, touch, { capture: true, passive: true });
  }

  /** Shows a new document in place of the last. Errors are shown, not thrown. */
  open(analyze: Analyze): Promise<void> {
    this.clear();
    return this.#analyze(analyze, this.#run.signal);
  }

  /** Stops any work, and forgets the document. */
  clear(): void {
    this.#run.abort();
    this.#run = new AbortController();
    this.#board?.close();
    this.#board = undefined;
    delete this.element.dataset.pass;
    this.#announcer.textContent = "";
    this.#setStatus(() => this.#status.clear());
  }

  /** Scrolls the summary to a kept sentence. */
  select(id: number): void {
    this.#board?.select(id);
  }

  focus(): void {
    this.#board?.tabs.focus();
  }

  async #analyze(analyze: Analyze, closed: AbortSignal): Promise<void> {
    const cancelled = new AbortController();
    const signal = AbortSignal.any([closed, cancelled.signal]);
    const cancel = { label: "Cancel", act: () => cancelled.abort() };
    let firstPass = Promise.resolve();
    const onFirstPass = (doc: GlosaDocument) => {
      if (this.#board) doc.dispose();
      else firstPass = this.#show(doc, "first", closed);
      return firstPass;
    };
    const onProgress = (progress: Progress) => {
      if (signal.aborted || this.#status.element.dataset.state !== "working") return;
      this.#status.progress(describe(progress, this.#board !== undefined), progress);
    };
    this.#setStatus(() => this.#status.working("Reading", cancel));
    try {
      const doc = await analyze({ signal, onProgress, onFirstPass });
      await firstPass;
      await this.#finish(doc, closed);
    } catch (error) {
      await firstPass;
      if (!closed.aborted) this.#stopped(signal.aborted ? undefined : error, () => this.#analyze(analyze, closed));
    }
  }

  async #finish(doc: GlosaDocument, closed: AbortSignal): Promise<void> {
    if (closed.aborted) return doc.dispose();
    const show = () => {
      this.#setStatus(() => this.#status.clear());
      return this.#show(doc, "final", closed);
    };
    if (!this.#board || performance.now() < this.#untouchedUntil) return show();
    closed.addEventListener("abort", () => this.#board?.context.doc === doc || doc.dispose());
    const { stats } = await doc.summary({ signal: closed });
    // The model does not read this language, so the quick summary is already the best that there is.
    if (stats.encodedShare === 0) {
      this.element.dataset.pass = "final";
      this.#setStatus(() => this.#status.clear());
      return doc.dispose();
    }
    const accept = { label: "Show it", act: () => void show().then(() => this.focus()) };
    this.#setStatus(() => this.#status.offer("A more careful summary is ready.", accept));
  }

  #stopped(error: unknown, resume: () => void): void {
    const kept = this.#board ? "This is a quick summary. " : "";
    const resumed = new AbortController();
    const act = () => {
      resumed.abort();
      resume();
    };
    if (isDownloadFailure(error)) {
      addEventListener("online", act, { signal: AbortSignal.any([this.#run.signal, resumed.signal]) });
    }
    const problem = isDownloadFailure(error) ? DOWNLOAD_FAILED : errorMessage(error);
    const retry = isDownloadFailure(error) || this.#board ? [{ label: "Try again", act }] : [];
    if (error === undefined) this.#setStatus(() => this.#status.offer(kept || "Cancelled.", { label: "Resume", act }));
    else this.#setStatus(() => this.#status.problem(kept + problem, ...retry));
  }

  async #show(doc: GlosaDocument, pass: "first" | "final", closed: AbortSignal): Promise<void> {
    const previous = this.#board;
    const board = await Board.load(doc, previous?.context.draft.choices ?? NO_CHOICES, {
      reveal: (first, last = first) => this.#reveal(first, last),
      announce: (message) => this.#announcer.replaceChildren(message),
      fail: (error) => this.#fail(error),
    }).catch((error) => void (closed.aborted || this.#fail(error)));
    if (!board || closed.aborted) return doc.dispose();
    const hadFocus = previous?.tabs.element.contains(document.activeElement);
    previous?.close();
    this.#board = board;
    this.#untouchedUntil = performance.now() + GLANCE_MS;
    this.element.dataset.pass = pass;
    this.element.prepend(board.tabs.element);
    board.tabs.show(previous?.tabs.current ?? 0);
    this.#host.shown(board.context);
    if (hadFocus) this.focus();
  }

  #reveal(first: number, last: number): void {
    const sentences = this.#board?.context.outline.sentences;
    const [from, to] = [sentences?.[first], sentences?.[last]];
    if (from && to) this.#host.reveal({ first, last, start: from.start, end: to.end });
  }

  #setStatus(show: () => void): void {
    this.#resumeStatus = show;
    show();
  }

  #fail(error: unknown): void {
    this.#status.problem(errorMessage(error), { label: "Dismiss", act: () => this.#resumeStatus() });
  }
}
