import {
  BlobReader,
  ERR_ENCRYPTED,
  type FileEntry,
  Uint8ArrayWriter,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { GlosaError, messageOf } from "../../errors.js";
import { decode } from "../decode.js";
import { damaged, MAX_ARCHIVE_ENTRIES, MAX_INFLATED_BYTES, tooLarge } from "../limits.js";
import { type Attributes, type MarkupHandler, parseMarkup } from "../markup.js";
import type { Pace } from "../pace.js";

const FORMAT = "DOCX or EPUB file";

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Attributes;
  text: string;
}

export const localName = (tag: string) => tag.slice(tag.indexOf(":") + 1);

/** The path that `href` names from the part at `base`. */
export function resolvePath(href: string, base: string): string {
  const path = href.startsWith("/") ? [] : base.split("/").slice(0, -1);
  const [target = ""] = href.split("#");
  for (const part of target.split("/")) {
    if (part === "..") path.pop();
    else if (part && part !== ".") path.push(part);
  }
  return path.join("/");
}

/** Makers of these files disagree on case, Unicode form and escaping. */
export function keyOf(path: string): string {
  const unescaped = path.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`=${run}`).get("") ?? run);
  return unescaped.replaceAll("\\", "/").normalize().toLowerCase();
}

/** A zip file whose parts are inflated one at a time, within a limit. Archives inside it are never opened. */
export class Zip {
  readonly #entries: Map<string, FileEntry>;
  readonly #pace: Pace;
  #inflated = 0;

  private constructor(entries: Map<string, FileEntry>, pace: Pace) {
    this.#entries = entries;
    this.#pace = pace;
  }

  static async open(file: Blob, pace: Pace): Promise<Zip> {
    const entries = new Map<string, FileEntry>();
    const reader = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkCrc32: true });
    let count = 0;
    try {
      for await (const entry of reader.getEntriesGenerator()) {
        if (++count > MAX_ARCHIVE_ENTRIES) break;
        if (!entry.directory) entries.set(keyOf(entry.filename), entry);
      }
    } catch (error) {
      throw damaged(FORMAT, messageOf(error));
    }
    if (count <= MAX_ARCHIVE_ENTRIES) return new Zip(entries, pace);
    const message = `The archive is over the limit of ${MAX_ARCHIVE_ENTRIES} files. Split it and pass the parts.`;
    throw new GlosaError("too-large", message);
  }

  has(path: string): boolean {
    return this.#entries.has(keyOf(path));
  }

  /** Refuses before any work if these parts would pass the limit. zip.js holds each to its declared size. */
  checkRoom(paths: string[]): number {
    const size = paths.reduce((sum, path) => sum + (this.#entries.get(keyOf(path))?.uncompressedSize ?? 0), 0);
    if (this.#inflated + size > MAX_INFLATED_BYTES) throw tooLarge("The archive, once inflated,", MAX_INFLATED_BYTES);
    return size;
  }

  async bytes(path: string): Promise<Uint8Array> {
    const entry = this.#entries.get(keyOf(path));
    if (!entry) throw damaged(FORMAT, `${path} is missing`);
    this.#inflated += this.checkRoom([path]);
    return entry.getData(new Uint8ArrayWriter()).catch((error: unknown) => {
      if (messageOf(error) !== ERR_ENCRYPTED) throw damaged(FORMAT, `${path}: ${messageOf(error)}`);
      throw new GlosaError("password-protected", "This archive is protected by a password. Pass a copy without one.");
    });
  }

  async parse(path: string, dialect: "xml" | "xhtml", handler: MarkupHandler): Promise<void> {
    await parseMarkup(decode(await this.bytes(path), `file's part ${path}`), dialect, handler, this.#pace);
  }

  /** The elements of a small XML part that have one of these names, in order; none if the part is missing. */
  async elements(path: string, ...names: string[]): Promise<XmlElement[]> {
    const found: XmlElement[] = [];
    const open: (XmlElement | undefined)[] = [];
    if (!this.has(path)) return found;
    await this.parse(path, "xml", {
      open(tag, attributes) {
        const name = localName(tag);
        const element = names.includes(name) ? { name, attributes, text: "" } : undefined;
        if (element) found.push(element);
        open.push(element ?? open.at(-1));
        return true;
      },
      text(data) {
        const element = open.at(-1);
        if (element) element.text += data;
      },
      close: () => void open.pop(),
    });
    return found;
  }
}
