import type { Source } from "../../../build/wasm/core.js";
import type { ReadContext } from "./context.js";
import { decode } from "./decode.js";
import { formatOf, isHtmlText, refuseEncodedMail } from "./format.js";
import { MAX_FILE_BYTES, MAX_TEXT_BYTES, refuseMissing, tooLarge } from "./limits.js";

/** Reads a file of any supported format. Needs no DOM. */
export async function readFile(file: Blob, context: ReadContext): Promise<Source> {
  if (file.size > MAX_FILE_BYTES) throw tooLarge("The file", MAX_FILE_BYTES);
  const name = (file as Partial<File>).name || undefined;
  return { ...(await readContent(file, name, context).catch(refuseMissing)), name };
}

async function readContent(file: Blob, name: string | undefined, context: ReadContext): Promise<Source> {
  if (file.size === 0) return { text: "" };
  const format = await formatOf(file, name);
  if (format === "pdf") return (await context.loadReader("pdf")).readPdf(file, context);
  if (format === "archive") return (await context.loadReader("archive")).readArchive(file, context);
  if (format === "text" && file.size > MAX_TEXT_BYTES) throw tooLarge("The text", MAX_TEXT_BYTES);
  const text = decode(await file.arrayBuffer(), "file");
  refuseEncodedMail(text);
  if (format === "text" && (name !== undefined || !isHtmlText(text))) return { text };
  return (await context.loadReader("html")).readHtml(text, format === "xhtml" ? format : "html", context.signal);
}
