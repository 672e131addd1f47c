// Tells a file's format: by its first bytes where they decide it, otherwise by its name or media type.
import { GlosaError } from "../errors.js";
import { unreadable } from "./limits.js";

type Format = "pdf" | "archive" | "html" | "xhtml" | "text";

const HEAD_BYTES = 1024;
const OFFICE_CONTAINER = "\xd0\xcf\x11\xe0";
const UNSUPPORTED: [signatures: string[], what: string, remedy: string][] = [
  [["\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a"], "a picture", "Run text recognition (OCR) on it first."],
  [["{\\rtf"], "an RTF document", "Save it as DOCX or PDF."],
  [[OFFICE_CONTAINER], "an older Office document, such as .doc", "Save it as DOCX or PDF."],
  [["\x1f\x8b", "7z\xbc\xaf", "Rar!\x1a"], "a compressed archive", "Unpack it and pass the documents inside."],
];
const HTML_START =
  /^(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--((?!-->).)*-->\s*)*<(!doctype\s+html|html|head|body)[\s>]/is;
const FRAGMENT_START = /^\s*<(p|div|article|section|main|header|h[1-6]|[ou]l|table|blockquote|figure)[\s>]/i;
const MARKDOWN_LINE = /^(#{1,6} |```)/m;
// Such a body is not its own text: letters are spelled as "=E2=80=99", or all of it in Base64.
const ENCODED_MAIL = /^(content-transfer-encoding:\s*(quoted-printable|base64)|content-type:\s*multipart\/)/im;

export async function formatOf(file: Blob, name = ""): Promise<Format> {
  const head = await bytesAsString(file.slice(0, HEAD_BYTES));
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
  const claims = (pattern: RegExp) => pattern.test(extension) || pattern.test(file.type);

  if (head.startsWith("PK\x03\x04")) return "archive";
  // Some servers put a few bytes before the header, which the PDF specification tolerates.
  if (/^\s*%PDF-/.test(head) || (claims(/pdf$/) && head.includes("%PDF-"))) return "pdf";
  if (head.startsWith(OFFICE_CONTAINER) && (await isEncryptedOffice(file))) {
    const message = "This document is protected by a password. Open it, save a copy without one, and pass that.";
    throw new GlosaError("password-protected", message);
  }
  for (const [signatures, what, remedy] of UNSUPPORTED) {
    if (signatures.some((signature) => head.startsWith(signature))) throw unreadable("file", `it is ${what}`, remedy);
  }

  const isHtml = HTML_START.test(head);
  const claimed = claims(/pdf$/) ? "PDF" : claims(/^docx$|wordprocessingml/) ? "DOCX" : claims(/epub/) && "EPUB";
  if (claimed) {
    const content = isHtml ? "a web page, perhaps a sign-in or error page" : "something else";
    throw unreadable(
      "file",
      `it is labelled ${claimed} but holds ${content}`,
      "Download it again, or correct its name.",
    );
  }
  if (claims(/xhtml/)) return "xhtml";
  return isHtml || claims(/^html?$|^text\/html/) ? "html" : "text";
}

/** A page, or a part of one such as `innerHTML` gives. Markdown may also open and close with a tag. */
export function isHtmlText(text: string): boolean {
  const head = text.slice(0, HEAD_BYTES);
  if (HTML_START.test(head)) return true;
  return FRAGMENT_START.test(head) && /<\/\w+>$/.test(text.trimEnd().slice(-16)) && !MARKDOWN_LINE.test(text);
}

/** Looks at the header of a saved e-mail (.eml) or web archive (.mhtml). */
export function refuseEncodedMail(text: string): void {
  const [header = ""] = text.slice(0, 2 ** 16).split(/\n\r?\n/, 1);
  if (/^(From |[\w-]+: )/.test(header) && /^mime-version:/im.test(header) && ENCODED_MAIL.test(header)) {
    const remedy = "Open it, then copy its text or save it as plain text, HTML or PDF.";
    throw unreadable("file", "it is an e-mail or web archive in MIME encoding", remedy);
  }
}

async function bytesAsString(blob: Blob): Promise<string> {
  return String.fromCharCode(...new Uint8Array(await blob.arrayBuffer()));
}

/** Word wraps a DOCX that has a password in the older container, whose directory then names this stream. */
async function isEncryptedOffice(file: Blob): Promise<boolean> {
  return new TextDecoder("utf-16le").decode(await file.arrayBuffer()).includes("EncryptedPackage");
}
