import type { Glosa } from "../../lib/index.js";
import { el } from "../../ui/dom.js";
import type { Wish } from "../wishes.js";
import { Notice } from "./notice.js";
import { Visit } from "./visit.js";

/** Each holds an analysis in memory, so only the tabs that were last looked at keep theirs. */
const MOST_VISITS = 8;

/** One window's panel. It shows what it holds for the active tab, and nothing of any other. */
export class Panel {
  readonly #notice = new Notice();
  readonly element = el("main", {}, this.#notice.element);
  readonly #glosa: Promise<Glosa>;
  readonly #chooseFiles: () => void;
  /** By tab, least recently shown first. */
  readonly #visits = new Map<number, Visit>();
  #active: number | undefined;

  constructor(glosa: Promise<Glosa>, chooseFiles: () => void) {
    this.#glosa = glosa;
    this.#chooseFiles = chooseFiles;
  }

  /** Starts to follow a window's tabs. Nothing is drawn until one of them changes, or `draw` is called. */
  async follow(windowId: number): Promise<void> {
    const { tabs } = chrome;
    tabs.onActivated.addListener((activated) => {
      if (activated.windowId !== windowId) return;
      this.#active = activated.tabId;
      this.draw();
    });
    tabs.onUpdated.addListener((tabId, { status }) => void this.#updated(tabId, status));
    tabs.onRemoved.addListener((tabId) => this.#forget(tabId));
    tabs.onDetached.addListener((tabId) => this.#forget(tabId));
    const [tab] = await tabs.query({ active: true, windowId });
    this.#active ??= tab?.id;
  }

  summarize(wish: Wish, files?: File[]): void {
    const { tabId } = wish;
    this.#close(tabId);
    const events = {
      refused: () => this.draw(),
      over: () => this.#forget(tabId),
      readAgain: () => this.summarize({ ...wish, selection: undefined }),
    };
    const visit = new Visit(this.#glosa, wish, events, files);
    this.#visits.set(tabId, visit);
    this.element.append(visit.desk.element);
    this.draw();
    for (const oldest of [...this.#visits.keys()].slice(0, -MOST_VISITS)) this.#close(oldest);
  }

  /** Summarizes the active tab, or files in its place. */
  async summarizeHere(files?: File[]): Promise<void> {
    const tabId = this.#active;
    if (tabId !== undefined) this.summarize({ tabId, url: (await chrome.tabs.get(tabId)).url }, files);
  }

  draw(): void {
    const tabId = this.#active;
    if (tabId === undefined) return;
    for (const [id, { desk }] of this.#visits) desk.element.hidden = id !== tabId;
    const visit = this.#visits.get(tabId);
    if (!visit) return void this.#invite(tabId);
    this.#visits.delete(tabId);
    this.#visits.set(tabId, visit);
    if (visit.refusal) this.#notice.refuse(visit.refusal, this.#chooseFiles);
    else this.#notice.clear();
  }

  async #updated(tabId: number, status: string | undefined): Promise<void> {
    const visit = this.#visits.get(tabId);
    // Firefox leaves the address out of the event, even where it may be seen.
    const tab = visit && (await chrome.tabs.get(tabId).catch(() => {}));
    if (tab && visit === this.#visits.get(tabId) && visit.isLeftBy(tab, status === "loading")) this.#forget(tabId);
    else if (tabId === this.#active && status) this.draw();
  }

  async #invite(tabId: number): Promise<void> {
    const [tab, [command]] = await Promise.all([chrome.tabs.get(tabId).catch(() => {}), chrome.commands.getAll()]);
    if (tabId !== this.#active || this.#visits.has(tabId)) return;
    // A tab's address can be seen exactly as long as the last click still gives access to it.
    const summarize = tab?.url ? () => void this.summarizeHere() : undefined;
    this.#notice.invite(command?.shortcut, { summarize, chooseFiles: this.#chooseFiles });
  }

  #close(tabId: number): void {
    this.#visits.get(tabId)?.close();
    this.#visits.delete(tabId);
  }

  #forget(tabId: number): void {
    this.#close(tabId);
    this.draw();
  }
}
