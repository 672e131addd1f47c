// From what a caller passes to what a worker can be sent.
import type { Source, TextFormat } from "../../build/wasm/core.js";
import type { NamedBlob } from "./analysis/service.js";
import { assets } from "./assets.js";
import { GlosaError } from "./errors.js";
import { importModule, node } from "./platform.js";
import { isHtmlText } from "./read/format.js";
import { checkTextLength, MAX_FILE_BYTES, refuseMissing, tooLarge } from "./read/limits.js";

type OneInput = string | Blob | Document | Element | Source;
export type Input = OneInput | readonly OneInput[];

export interface PreparedInput {
  sent: Source | NamedBlob;
  /** For a live DOM: from offsets in this input's text to the page. */
  range?: (start: number, end: number) => Range | undefined;
}

const ELEMENT_NODE = 1;
const DOCUMENT_NODE = 9;

/** Node cannot send a worker a Blob that is backed by a file, as that of `fs.openAsBlob` is: the process may abort. */
async function sendable(blob: Blob): Promise<NamedBlob> {
  const { name, type, size } = blob as File;
  if (!node) return { blob, name };
  if (size > MAX_FILE_BYTES) throw tooLarge(name || "The file", MAX_FILE_BYTES);
  return { blob: new Blob([await blob.arrayBuffer().catch(refuseMissing)], { type }), name };
}

async function prepareOne(input: OneInput, format: TextFormat, signal?: AbortSignal): Promise<PreparedInput> {
  if (typeof input === "string") {
    if (format === "auto" && isHtmlText(input)) {
      return { sent: { blob: new Blob([input], { type: "text/html" }), name: undefined } };
    }
    checkTextLength(input.length);
    return { sent: { text: input } };
  }
  if (typeof input === "object" && input !== null) {
    // Checked by shape, as a node or a file may come from another frame.
    if ("arrayBuffer" in input) return { sent: await sendable(input) };
    if ("nodeType" in input && [ELEMENT_NODE, DOCUMENT_NODE].includes(input.nodeType)) {
      const { readDom } = await importModule<typeof import("./read/entries/dom.js")>(assets.readers.dom);
      const { source, range } = await readDom(input, signal);
      return { sent: source, range };
    }
    if (!("nodeType" in input) && ("text" in input || "blocks" in input)) return { sent: input };
  }
  const kind = input === null || input === undefined ? String(input) : Object(input).constructor?.name;
  throw new GlosaError(
    "invalid-input",
    `Glosa cannot read ${kind}. Pass a string, a Blob, a Document, an Element, or an array of them.`,
  );
}

export function prepare(input: Input, format: TextFormat | undefined, signal?: AbortSignal): Promise<PreparedInput[]> {
  return Promise.all((Array.isArray(input) ? input : [input]).map((one) => prepareOne(one, format ?? "auto", signal)));
}
