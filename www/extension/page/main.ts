// Injected into a tab at the reader's click. It only looks at the page, and paints over it.
import { messageOf } from "../../lib/errors.js";
import type { DomReading } from "../../lib/read/dom.js";
import { Highlights } from "./highlights.js";
import { base64Of, fetchOwnFile } from "./pdf.js";
import type { FromPage, PageService, ToPage } from "./protocol.js";
import { readPage, readSelection } from "./read.js";
import { watchRoute, watchText } from "./watch.js";

const isPdf = document.contentType === "application/pdf";

function serve(port: chrome.runtime.Port): void {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const post = (message: FromPage) => signal.aborted || port.postMessage(message);
  const leave = () => {
    lifetime.abort();
    port.disconnect();
  };
  let highlights: Highlights | undefined;
  let pdf = new Blob();

  function adopt(page: Document, reading: DomReading) {
    signal.throwIfAborted();
    highlights = new Highlights(page, reading.range, (id) => post({ event: "clicked", id }), signal);
    watchText(page, reading, { changed: () => post({ event: "changed" }), gone: leave }, signal);
    return reading.source;
  }

  const service: PageService = {
    readPage: async () => (isPdf ? "pdf" : adopt(...(await readPage(signal)))),
    async readSelection() {
      const selected = await readSelection(signal);
      return selected ? adopt(...selected) : null;
    },
    async fetchPdf() {
      pdf = await fetchOwnFile(signal);
      return pdf.size;
    },
    pdfBytes: (start, end) => base64Of(pdf.slice(start, end)),
    highlight: (kept) => highlights?.keep(kept),
    reveal: (passage) => highlights?.reveal(passage) ?? false,
  };

  port.onMessage.addListener(async ({ call, name, args }: ToPage) => {
    try {
      post({ call, value: await Reflect.apply(service[name], service, args) });
    } catch (error) {
      post({ call, problem: messageOf(error) });
    }
  });
  port.onDisconnect.addListener(() => lifetime.abort());
  // A page that is kept for the Back button hears of no disconnection.
  addEventListener("pagehide", leave, { signal });
  if (!isPdf) watchRoute(leave, signal);
}

// Each click injects this file again, and only the newest copy may answer.
const SERVER = Symbol.for("glosa");
const scope = globalThis as { [SERVER]?: typeof serve };
if (scope[SERVER]) chrome.runtime.onConnect.removeListener(scope[SERVER]);
scope[SERVER] = serve;
chrome.runtime.onConnect.addListener(serve);
