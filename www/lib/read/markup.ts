import { Parser } from "htmlparser2";
import { GlosaError } from "../errors.js";
import { MAX_NESTING } from "./limits.js";
import type { Pace } from "./pace.js";

export type Attributes = Record<string, string | undefined>;

export interface MarkupHandler {
  /** Returning false skips the element's content and its `close`. */
  open(tag: string, attributes: Attributes): boolean;
  text?(data: string): void;
  close?(tag: string): void;
}

const DIALECTS = {
  html: {},
  // Not XML mode: books use HTML's named entities without declaring them.
  xhtml: { recognizeSelfClosing: true, recognizeCDATA: true },
  xml: { xmlMode: true },
};
const CHUNK = 1 << 16;

/** Streams markup through a handler. No tree is built, and no entity that a file declares is expanded. */
export async function parseMarkup(markup: string, dialect: keyof typeof DIALECTS, handler: MarkupHandler, pace: Pace) {
  let depth = 0;
  let skipped = 0;
  let pending = "";
  // The parser cuts text at entities and at chunk ends; handlers get it whole.
  const flush = () => {
    if (pending) handler.text?.(pending);
    pending = "";
  };
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > MAX_NESTING) {
          const message = `The markup is nested deeper than the limit of ${MAX_NESTING} elements. Pass it as plain text.`;
          throw new GlosaError("too-large", message);
        }
        flush();
        if (skipped || !handler.open(tag, attributes)) skipped++;
      },
      ontext(data) {
        if (!skipped) pending += data;
      },
      onclosetag(tag) {
        // A tag that the end of the file cuts off is closed without having been opened.
        if (depth === 0) return;
        depth--;
        flush();
        if (skipped) skipped--;
        else handler.close?.(tag);
      },
    },
    DIALECTS[dialect],
  );
  for (let start = 0; start < markup.length; start += CHUNK) {
    parser.write(markup.slice(start, start + CHUNK));
    await pace.rest();
  }
  parser.end();
  flush();
}
