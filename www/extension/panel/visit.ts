import { messageOf } from "../../lib/errors.js";
import type { Glosa, Progress, Source } from "../../lib/index.js";
import { count } from "../../ui/format.js";
import { isFirefox } from "../browser.js";
import type { Wish } from "../wishes.js";
import { Desk, type Subject } from "./desk.js";
import { PageLink } from "./page-link.js";
import { NO_TEXT, whyClosed } from "./refusals.js";

export interface VisitEvents {
  refused(): void;
  /** The tab has moved on, and whatever was shown for it must go. */
  over(): void;
  readAgain(): void;
}

const withoutFragment = (url: string | undefined) => url?.split("#")[0];

/** What the panel holds for one tab, for as long as that tab shows the same page. */
export class Visit {
  readonly desk: Desk;
  /** Why there is no summary. */
  refusal: string | undefined;
  readonly #wish: Wish;
  readonly #events: VisitEvents;
  readonly #lifetime = new AbortController();
  readonly #isOfFiles: boolean;
  #link: PageLink | undefined;

  /** `files` take the place of the page. */
  constructor(glosa: Promise<Glosa>, wish: Wish, events: VisitEvents, files?: File[]) {
    this.#wish = wish;
    this.#events = events;
    this.#isOfFiles = files !== undefined;
    const title = files && (files.length === 1 ? files[0]?.name : count(files.length, "file"));
    const subject: Subject = files
      ? { read: async () => ({ input: files, label: "From this computer", title }) }
      : {
          read: (onProgress) => this.#read(onProgress).catch((error) => this.#refuse(error)),
          highlight: (kept) => void this.#link?.call("highlight", kept),
          reveal: async (passage) => (await this.#link?.call("reveal", passage)) ?? false,
        };
    this.desk = new Desk(glosa, subject, this.#lifetime.signal);
  }

  /** Whether the tab has left the page. An address that is now out of Glosa's sight differs too. */
  isLeftBy(tab: chrome.tabs.Tab, startsLoading: boolean): boolean {
    if (withoutFragment(tab.url) !== withoutFragment(this.#wish.url)) return true;
    // A connected page itself tells of a reload, and of what a new fragment means.
    const isConnected = this.#link !== undefined && this.refusal === undefined;
    // Firefox hides the address at any real load, so a load that leaves it in sight is only a jump within the page.
    const addressTells = isFirefox && tab.url !== undefined;
    return startsLoading && !(isConnected || addressTells || this.#isOfFiles);
  }

  close(): void {
    this.#lifetime.abort();
  }

  async #read(onProgress: (progress: Progress) => void): ReturnType<Subject["read"]> {
    const { tabId, url, selection } = this.#wish;
    let whyNot = "";
    this.#link = await this.#connect().catch((error) => {
      whyNot = messageOf(error);
      return undefined;
    });
    const tab = await chrome.tabs.get(tabId);
    // The tab may have moved on between the click and the panel's start.
    if (this.isLeftBy(tab, false)) this.#end();
    this.#lifetime.signal.throwIfAborted();

    const label = (what: string) => [what, URL.parse(url ?? "")?.hostname].filter(Boolean).join(" · ");
    if (selection !== undefined) {
      const input = (await this.#link?.call("readSelection")) ?? selection;
      return { input, label: label("Your selection"), title: tab.title };
    }
    if (!this.#link) throw new Error(await whyClosed(url, whyNot));
    const source = await this.#link.call("readPage");
    if (source === "pdf") {
      return { input: await this.#link.pdf(onProgress), label: label("PDF"), title: tab.title };
    }
    if (!source.text && !source.blocks?.length)
      throw new Error([NO_TEXT, ...(source.reading?.warnings ?? [])].join(" "));
    return { input: source, label: label(extentOf(source)), title: tab.title, length: source.text?.length };
  }

  #connect(): Promise<PageLink> {
    return PageLink.connect(
      this.#wish.tabId,
      {
        heard: (message) =>
          message.event === "clicked" ? this.desk.select(message.id) : this.desk.warnOfChange(this.#events.readAgain),
        gone: () => this.#end(),
      },
      this.#lifetime.signal,
    );
  }

  #end(): void {
    if (!this.#lifetime.signal.aborted) this.#events.over();
  }

  #refuse(error: unknown): never {
    if (!this.#lifetime.signal.aborted) {
      this.refusal = messageOf(error);
      this.close();
      this.#events.refused();
    }
    throw error;
  }
}

function extentOf({ reading }: Source): string {
  const percent = Math.max(1, Math.round(100 * (reading?.share ?? 1)));
  return percent >= 100 ? "Whole page" : `Main text, ${percent}% of the page`;
}
