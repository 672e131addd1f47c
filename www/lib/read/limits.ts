import { GlosaError } from "../errors.js";

const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 200 * MB;
export const MAX_TEXT_BYTES = 20 * MB;
/** Over the parts of a DOCX or EPUB that are read, and over the streams of one PDF page. Pictures never count. */
export const MAX_INFLATED_BYTES = 200 * MB;
export const MAX_ARCHIVE_ENTRIES = 20_000;
export const MAX_NESTING = 2_000;
/** Each takes about a kilobyte while a page is read, however little text it holds. */
const MAX_BLOCKS = 500_000;

export function tooLarge(
  what: string,
  bytes: number,
  remedy = "Split it and pass the parts one at a time.",
): GlosaError {
  return new GlosaError("too-large", `${what} is over the limit of ${bytes / MB} MB. ${remedy}`);
}

export function unreadable(format: string, cause: string, remedy: string): GlosaError {
  return new GlosaError("unreadable", `This ${format} cannot be read: ${cause}. ${remedy}`);
}

export function damaged(format: string, detail: string): GlosaError {
  return unreadable(format, `it is truncated or damaged (${detail.replace(/\.$/, "")})`, "Download or save it again.");
}

/** A file is read only when asked, and a browser hands over a dropped folder as one. Other errors pass unchanged. */
export function refuseMissing(error: unknown): never {
  if (!(error instanceof DOMException && /^Not(Found|Readable)Error$/.test(error.name))) throw error;
  throw unreadable("file", "it is a folder, or it has been moved or changed", "Open the files themselves again.");
}

/** Stops a reader early. A UTF-16 unit is at least one byte, and the core checks the exact size afterwards. */
export function checkTextLength(units: number): void {
  if (units > MAX_TEXT_BYTES) throw tooLarge("The text", MAX_TEXT_BYTES);
}

export function checkBlockCount(count: number): void {
  if (count <= MAX_BLOCKS) return;
  const message = `The document is over the limit of ${MAX_BLOCKS} paragraphs and other blocks. Split it and pass the parts.`;
  throw new GlosaError("too-large", message);
}
