import { el } from "../dom.js";
import { NOT_LOADED } from "../status.js";
import type { Answer } from "./frames/protocol.js";

/** How long after a frame's load its first message may still be on its way. */
const GREETING_MS = 3000;

/** A hidden document with a policy of its own. It exists from the first call until `close`. */
export class Frame<Request, Piece> {
  readonly #url: URL;
  #open: { window: Promise<Window>; lifetime: AbortController } | undefined;

  constructor(file: string) {
    this.#url = new URL(file, import.meta.url);
  }

  /** Resolves when the frame has sent its last piece. */
  async call(request: Request, onPiece: (piece: Piece) => void, cancelled?: AbortSignal | null): Promise<void> {
    // What was called off must not bring a closed frame back.
    cancelled?.throwIfAborted();
    this.#open ??= this.#load();
    const signal = AbortSignal.any([this.#open.lifetime.signal, ...(cancelled ? [cancelled] : [])]);
    const window = await this.#open.window;
    signal.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    await new Promise<void>((resolve, reject) => {
      signal.onabort = () => {
        port1.postMessage("abort");
        reject(signal.reason);
      };
      port1.onmessage = ({ data }: MessageEvent<Answer<Piece>>) => {
        if ("error" in data) reject(new Error(data.error));
        else if ("done" in data) resolve();
        else
          try {
            onPiece(data.piece);
          } catch (error) {
            port1.postMessage("abort");
            reject(error);
          }
      };
      // An extension's sandbox has no origin to name. The page's policy lets the frame hold only its own files.
      window.postMessage(request, "*", [port2]);
    }).finally(() => {
      signal.onabort = null;
      port1.close();
    });
  }

  close(reason?: Error): void {
    this.#open?.lifetime.abort(reason);
    this.#open = undefined;
  }

  #load() {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    const frame = document.body.appendChild(el("iframe", { src: this.#url.href, hidden: true }));
    const window = new Promise<Window>((resolve, reject) => {
      let isReady = false;
      const greet = ({ source }: MessageEvent) => {
        if (!frame.contentWindow || source !== frame.contentWindow) return;
        isReady = true;
        resolve(frame.contentWindow);
      };
      addEventListener("message", greet, { signal });
      // A frame that fails to load says nothing.
      frame.onload = () =>
        setTimeout(() => isReady || signal.aborted || this.close(new Error(NOT_LOADED)), GREETING_MS);
      signal.onabort = () => {
        frame.remove();
        reject(signal.reason);
      };
    });
    return { window, lifetime };
  }
}
