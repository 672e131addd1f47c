// Gets positioned text from pdf.js. The core turns it into lines, columns and paragraphs.
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import type { PdfLayout, Source } from "../../../../build/wasm/core.js";
import { GlosaError, messageOf, toGlosaError } from "../../errors.js";
import type { ReadContext } from "../context.js";
import { checkTextLength, damaged } from "../limits.js";
import { Pace, WORKER_SLICE_MS } from "../pace.js";
import { meterInflation } from "./inflation.js";
import { openDocument } from "./pdfjs.js";

type PageText = Omit<Awaited<ReturnType<PDFPageProxy["getTextContent"]>>, "lang">;

export async function readPdf(file: Blob, context: ReadContext): Promise<Source> {
  // pdf.js would carry on without a table that fails to load, and lose the text.
  let tableFailure: unknown;
  class Tables {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      if (kind !== "cMapUrl") throw new Error("Only drawing needs fonts and image decoders.");
      const tables = await context.loadReader("cmaps").catch((error: unknown) => {
        tableFailure = error;
        throw error;
      });
      return (await tables.readCMap(filename.replace(/\.bcmap$/, ""))).slice();
    }
  }
  const task = openDocument({
    data: await file.arrayBuffer(),
    BinaryDataFactory: Tables,
    useWorkerFetch: false,
    useSystemFonts: true,
    disableFontFace: true,
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
    useWasm: false,
  });
  const layout = new context.core.PdfLayout();
  const inflation = meterInflation(task.docId);
  try {
    const pdf = await task.promise.catch(refuse).finally(inflation.check);
    const pace = new Pace(context.signal, WORKER_SLICE_MS);
    const fonts = new Map<string, number>();
    for (let number = 1; number <= pdf.numPages; number++) {
      context.onProgress?.({ stage: "read", done: number - 1, total: pdf.numPages });
      const content = await textOf(pdf, number, pace);
      inflation.check();
      if (tableFailure) throw toGlosaError(tableFailure);
      if (content) addPage(layout, content, fonts);
      else layout.addDamagedPage();
      await pace.rest();
    }
    const metadata = await pdf.getMetadata().catch(() => undefined);
    const { Title } = Object(metadata?.info) as { Title?: unknown };
    return layout.finish(typeof Title === "string" ? Title : undefined);
  } catch (error) {
    throw toGlosaError(error);
  } finally {
    layout.free();
    await task.destroy().finally(inflation.close);
  }
}

function refuse(error: unknown): never {
  if ((error as Error).name !== "PasswordException") throw damaged("PDF", messageOf(error));
  const message = "This PDF is protected by a password. Open it, save or print a copy without one, and pass that.";
  throw new GlosaError("password-protected", message);
}

/** Undefined for a page that cannot be parsed. It is streamed, as one page can hold more text than the limit. */
async function textOf(pdf: PDFDocumentProxy, number: number, pace: Pace): Promise<PageText | undefined> {
  const content: PageText = { items: [], styles: {} };
  let length = 0;
  let reader: ReadableStreamDefaultReader<PageText> | undefined;
  try {
    const page = await pdf.getPage(number);
    reader = (page.streamTextContent() as ReadableStream<PageText>).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      Object.assign(content.styles, chunk.value.styles);
      for (const item of chunk.value.items) {
        content.items.push(item);
        if ("str" in item) length += item.str.length;
      }
      checkTextLength(length);
      if (pace.due) await pace.rest();
    }
    page.cleanup();
    return content;
  } catch (error) {
    if (!(error instanceof GlosaError)) return undefined;
    // Otherwise pdf.js waits for ever to hand over the rest, and cannot be closed.
    await reader?.cancel(error).catch(() => {});
    throw error;
  }
}

/** One string and one array of numbers cross into the core, in the form that `PdfLayout.addPage` states. */
function addPage(layout: PdfLayout, { items, styles }: PageText, fonts: Map<string, number>): void {
  const texts: string[] = [];
  const numbers: number[] = [];
  for (const item of items) {
    if (!("str" in item) || !item.str) continue;
    const style = styles[item.fontName];
    if (!fonts.has(item.fontName)) fonts.set(item.fontName, fonts.size);
    texts.push(item.str.replaceAll("\n", " "));
    const advance = style?.vertical ? -Math.abs(item.height) : Math.abs(item.width);
    const isFixedPitch = style?.fontFamily === "monospace";
    numbers.push(...item.transform, advance, fonts.get(item.fontName) ?? 0, Number(isFixedPitch));
  }
  layout.addPage(texts.join("\n"), new Float32Array(numbers));
}
