/// <reference lib="es2026.typedarrays" />
import type { Progress } from "../../lib/index.js";
import type { FromPage, PageEvent, PageService, ToPage } from "../page/protocol.js";

/** A whole number of base64's three-byte groups, and far below the limit on a message. */
const PDF_CHUNK_BYTES = 3 * 2 ** 20;

const RETRY_DELAYS_MS = [20, 100, 300];

/** A busy page can get the script before it has heard of the access that the click gave, and then refuses it. */
async function inject(tabId: number, [delay, ...later] = RETRY_DELAYS_MS): Promise<void> {
  try {
    await chrome.scripting.executeScript({ target: { tabId }, files: ["page.js"], injectImmediately: true });
  } catch (error) {
    if (delay === undefined) throw error;
    await new Promise((resolve) => setTimeout(resolve, delay));
    await inject(tabId, later);
  }
}

export interface PageListener {
  heard(event: PageEvent): void;
  /** The tab no longer shows the page that was connected to. */
  gone(): void;
}

/** The panel's line to one page. When either end goes, the page's highlights do too. */
export class PageLink {
  readonly #port: chrome.runtime.Port;
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  #lastCall = 0;
  #open = true;

  /** Rejects if the browser gives no access to the page. */
  static async connect(tabId: number, listener: PageListener, closed: AbortSignal): Promise<PageLink> {
    await inject(tabId);
    closed.throwIfAborted();
    return new PageLink(tabId, listener, closed);
  }

  private constructor(tabId: number, listener: PageListener, closed: AbortSignal) {
    // Other sites' frames refuse it, and are not read either.
    chrome.scripting.insertCSS({ target: { tabId, allFrames: true }, files: ["highlights.css"] }).catch(() => {});
    this.#port = chrome.tabs.connect(tabId, { frameId: 0 });
    this.#port.onMessage.addListener((message: FromPage) => {
      if ("event" in message) return listener.heard(message);
      const call = this.#calls.get(message.call);
      this.#calls.delete(message.call);
      if (message.problem === undefined) call?.resolve(message.value);
      else call?.reject(new Error(message.problem));
    });
    this.#port.onDisconnect.addListener(() => {
      // Chrome logs an error that nobody has read.
      void chrome.runtime.lastError;
      this.#open = false;
      listener.gone();
    });
    closed.addEventListener("abort", () => {
      this.#open = false;
      this.#port.disconnect();
    });
  }

  /** Once the page is gone, a call is never answered. */
  call<Name extends keyof PageService>(name: Name, ...args: Parameters<PageService[Name]>) {
    const answer = Promise.withResolvers<unknown>();
    const message: ToPage = { call: ++this.#lastCall, name, args };
    this.#calls.set(message.call, answer);
    if (this.#open) this.#port.postMessage(message);
    return answer.promise as Promise<Awaited<ReturnType<PageService[Name]>>>;
  }

  async pdf(onProgress: (progress: Progress) => void): Promise<Blob> {
    const total = await this.call("fetchPdf");
    const chunks = [];
    for (let done = 0; done < total; done += PDF_CHUNK_BYTES) {
      onProgress({ stage: "read", done, total });
      chunks.push(Uint8Array.fromBase64(await this.call("pdfBytes", done, done + PDF_CHUNK_BYTES)));
    }
    return new Blob(chunks, { type: "application/pdf" });
  }
}
