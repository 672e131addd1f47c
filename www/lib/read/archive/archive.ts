import type { Source } from "../../../../build/wasm/core.js";
import { GlosaError } from "../../errors.js";
import type { ReadContext } from "../context.js";
import { unreadable } from "../limits.js";
import { Pace, WORKER_SLICE_MS } from "../pace.js";
import { findMainPart, readDocx } from "./docx.js";
import { CONTAINER, readEpub } from "./epub.js";
import { Zip } from "./zip.js";

const OTHER_FORMATS = {
  "xl/workbook.xml": "an Excel workbook",
  "ppt/presentation.xml": "a PowerPoint presentation",
  "content.xml": "an OpenDocument file",
};

export async function readArchive(file: Blob, context: ReadContext): Promise<Source> {
  const zip = await Zip.open(file, new Pace(context.signal, WORKER_SLICE_MS));
  const source = zip.has(CONTAINER) ? await readEpub(zip, context) : await readOffice(zip);
  if (source.blocks?.length) return source;
  const message = "This document holds no text. If its pages are pictures, run text recognition (OCR) on them first.";
  throw new GlosaError("no-text", message);
}

async function readOffice(zip: Zip): Promise<Source> {
  for (const [part, what] of Object.entries(OTHER_FORMATS)) {
    if (zip.has(part)) throw unreadable("file", `it is ${what}`, "Export it as PDF or DOCX.");
  }
  const main = await findMainPart(zip);
  if (main) return readDocx(zip, main);
  throw unreadable("file", "it is a zip archive, but no DOCX or EPUB", "Unpack it and pass the documents inside.");
}
