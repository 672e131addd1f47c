// biome-ignore-all assist/source/organizeImports: the order is the point.
import { restoreHost } from "./host.js";
// @ts-expect-error: pdf.js publishes no types for its worker half.
import { DecodeStream, WorkerMessageHandler } from "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { getDocument, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import { limitInflation } from "./inflation.js";

restoreHost();
limitInflation(DecodeStream.prototype);

/** Joins pdf.js's two halves in this thread. Its own such port copies every text item. */
class Port extends EventTarget {
  postMessage(message: { chunk?: object }, transfer?: Transferable[]): void {
    // The sender refills a chunk with new items, but does not touch the old ones.
    const data = message.chunk ? { ...message, chunk: { ...message.chunk } } : structuredClone(message, { transfer });
    queueMicrotask(() => this.dispatchEvent(Object.assign(new Event("message"), { data })));
  }
}

/** Nothing outlives the returned task, so its port needs no closing. */
export function openDocument(parameters: Parameters<typeof getDocument>[0]) {
  const port = new Port();
  WorkerMessageHandler.initializeFromPort(port);
  const worker = PDFWorker.create({ port: port as unknown as Worker, verbosity: 0 });
  return getDocument({ ...parameters, worker, verbosity: 0 });
}
