// Turns a stream of elements and text, from a live DOM or a parser, into blocks and the boxes that hold them.
import type { BlockKind, SourceBlock } from "../../../../build/wasm/core.js";
import { checkBlockCount, checkTextLength } from "../limits.js";
import { asRaised, couldBeHeading, isDataRow } from "../prose.js";
import type { Look } from "./look.js";
import { type Attribute, asideSigns, BLOCK_TAGS, isUnread, kindOf, namesOf, type Role, roleOf } from "./roles.js";
import { restoreSections } from "./sections.js";

/** A block-level element that holds `blocks.slice(first, end)`. */
export interface Box {
  tag: string;
  id?: string | null | undefined;
  names: string;
  role?: Role;
  /** Reasons to think it an aside. */
  signs: string[];
  parent?: Box;
  first: number;
  end: number;
}

/** `data` stands at `start` in a live text node, and its first visible character at `offset` in a block. */
export interface Piece {
  node: Text;
  data: string;
  start: number;
  offset: number;
}

export interface PageBlock {
  kind: BlockKind;
  level: number;
  numbered?: boolean | undefined;
  text: string;
  box: Box;
  /** How much of the text is in links, and in bold. */
  linked: number;
  bold: number;
  pieces: Piece[];
}

export interface Page {
  blocks: PageBlock[];
  /** Children come before their parent, and the root is last. */
  boxes: Box[];
}

/** What an open element hands down to its content. */
interface Frame {
  tag: string;
  children: number;
  box: Box;
  display: Look["display"];
  kind: BlockKind;
  level: number;
  listDepth: number;
  numbered?: boolean;
  link?: "page" | "fragment";
  raised?: boolean;
  bold?: boolean;
  visible: boolean;
  keepsLines?: boolean;
}

const LONGEST_MARKED_HEADING = 300;
const BOLD_HEADING_LEVEL = 4;
const NOTE_MARK = /^\s*(\[[^\]]{0,12}\]|[¶§#↩↑^🔗]\p{Mn}?)\s*$/u;

export class PageBuilder {
  readonly blocks: PageBlock[] = [];
  readonly #boxes: Box[] = [];
  readonly #outer: Frame[] = [];
  readonly #inBook: boolean;
  #frame: Frame;
  #block: PageBlock | undefined;
  /** White space that is written only if more text follows in the block. */
  #gap = "";
  #length = 0;

  constructor(inBook = false) {
    this.#inBook = inBook;
    const box = { tag: "", names: "", signs: [], first: 0, end: 0 };
    this.#frame = {
      tag: "",
      children: 0,
      box,
      display: "block",
      kind: "paragraph",
      level: 0,
      listDepth: 0,
      visible: true,
    };
  }

  /** Returns false for an element whose content is not read; `close` is not called for it. */
  open(tag: string, attribute: Attribute, look: Look): boolean {
    const outer = this.#frame;
    // MediaWiki shows a formula as a picture, and hides its symbols beside it.
    if (look.display === "none" && attribute("class")?.includes("mwe-math-mathml")) look = { display: "inline" };
    // Rendered Markdown shows whether a task is done by a box that cannot be clicked.
    if (tag === "input" && outer.kind === "list-item" && look.display !== "none") {
      const has = (name: string) => typeof attribute(name) === "string";
      if (attribute("type") === "checkbox" && has("disabled")) this.text(has("checked") ? "[x] " : "[ ] ");
    }
    if (look.display === "none" || isUnread(tag, attribute)) return false;
    // An accordion's heading is a button.
    if (tag === "button" && outer.kind !== "heading") return false;
    const frame = { ...outer, tag, children: 0, display: look.display, visible: look.visible ?? outer.visible };
    frame.keepsLines = look.keepsLines ?? outer.keepsLines;
    if (tag === "a") {
      const href = attribute("href");
      if (typeof href === "string")
        frame.link = /^#./.test(href) || (this.#inBook && href.includes("#")) ? "fragment" : "page";
    } else if (tag === "b" || tag === "strong") frame.bold = true;
    // In MathML, an exponent or a denominator is known only by its place.
    const isSecond = outer.children++ === 1;
    if (tag === "sup" || (tag === "span" && look.raised) || (isSecond && outer.tag === "msup")) frame.raised = true;
    if (isSecond && outer.tag === "mfrac") this.#gap ||= " ";

    if (outer.kind === "code") {
      if (tag === "br" || (look.display === "block" && !this.#gap.includes("\n"))) this.#gap += "\n";
      frame.display = "inline";
    } else if (tag === "br") {
      if (this.#gap === "\n" && outer.kind !== "heading") this.#endBlock();
      else this.#gap = outer.kind === "heading" ? " " : "\n";
      frame.display = "inline";
    } else if (look.display === "block" && (BLOCK_TAGS.has(tag) || !/^(p|h\d)$/.test(outer.box.tag))) {
      this.#openBox(frame, tag, attribute, look);
    } else if (look.doubtful) {
      return false;
    } else if (look.display !== "inline") {
      frame.display = "spaced";
      this.#gap ||= " ";
    }
    this.#outer.push(outer);
    this.#frame = frame;
    return true;
  }

  close(): void {
    const outer = this.#outer.pop();
    if (!outer) return;
    if (this.#frame.display === "block") this.#closeBox(this.#frame.box);
    else if (this.#frame.display === "spaced") this.#gap ||= " ";
    this.#frame = outer;
  }

  /** `data` stands at `from` in `node`. */
  text(data: string, node?: Text, from = 0): void {
    const frame = this.#frame;
    if (!frame.visible) return;
    if (frame.link === "fragment" && (frame.raised || NOTE_MARK.test(data))) return;
    if (frame.kind === "code" || !frame.keepsLines) {
      this.#append(data, node, from);
      return;
    }
    let start = from;
    for (const paragraph of data.split(/(\n[^\S\n]*\n)/)) {
      if (/^\n[^\S\n]*\n$/.test(paragraph)) this.#endBlock();
      else this.#append(paragraph, node, start);
      start += paragraph.length;
    }
  }

  finish(): Page {
    while (this.#outer.length > 0) this.close();
    const root = this.#frame.box;
    this.#endBlock();
    root.end = this.blocks.length;
    const page = { blocks: this.blocks, boxes: [...this.#boxes, root] };
    restoreSections(page);
    return page;
  }

  #append(data: string, node?: Text, start = 0): void {
    const frame = this.#frame;
    const isCode = frame.kind === "code";
    const shown = (frame.raised ? asRaised(data) : data).replace(/[\u00ad\u200b\u2060\ufeff]/g, "");
    const spaced = isCode
      ? shown.replace(/\r\n?/g, "\n")
      : shown.replace(frame.keepsLines ? /[^\S\n]+/g : /\s{2,}|[^\S ]/g, " ");
    const text = spaced.trim();
    const leading = spaced.slice(0, spaced.length - spaced.trimStart().length);
    this.#gap = isCode ? this.#gap + leading : this.#gap || leading;
    if (!text) return;
    this.#length += text.length;
    checkTextLength(this.#length);
    if (this.#block) this.#block.text += this.#gap;
    const { kind, level, numbered, box } = frame;
    this.#block ??= { kind, level, numbered, text: "", box, linked: 0, bold: 0, pieces: [] };
    const block = this.#block;
    if (node) block.pieces.push({ node, data, start, offset: block.text.length });
    block.text += text;
    // A heading often links to itself.
    if (frame.link === "page" || (frame.link && frame.kind !== "heading")) block.linked += text.length;
    if (frame.bold) block.bold += text.length + 1;
    this.#gap = spaced.slice(leading.length + text.length);
  }

  #endBlock(): void {
    const block = this.#block;
    this.#block = undefined;
    this.#gap = "";
    if (!block) return;
    const { kind, text } = block;
    if (kind === "heading" && text.length > LONGEST_MARKED_HEADING) {
      Object.assign(block, { kind: "paragraph", level: 0 });
    } else if (kind === "paragraph" && block.bold >= text.length && block.box.tag === "p" && couldBeHeading(text)) {
      Object.assign(block, { kind: "heading", level: BOLD_HEADING_LEVEL });
    }
    checkBlockCount(this.blocks.push(block));
  }

  #openBox(frame: Frame, tag: string, attribute: Attribute, look: Look): void {
    this.#endBlock();
    const names = namesOf(tag, attribute);
    const role = roleOf(tag, attribute, names);
    const signs = asideSigns(tag, attribute, names);
    if (look.doubtful) signs.push("unseen");
    frame.box = { tag, id: attribute("id"), names, role, signs, parent: frame.box, first: this.blocks.length, end: 0 };
    if (tag === "ul" || tag === "ol") frame.listDepth = Math.min(frame.listDepth + 1, 9);
    if (tag === "ul" || tag === "ol") frame.numbered = tag === "ol";
    const inherited = frame.kind === "heading" && tag === "p" ? "paragraph" : frame.kind;
    const own = attribute("role") === "heading" ? "heading" : kindOf(tag, names, this.#inBook);
    const isSetApart = inherited === "furniture" || (inherited === "reference" && own !== "heading");
    frame.kind = isSetApart ? inherited : (own ?? inherited);
    if (frame.kind === "list-item") frame.level = frame.listDepth || 1;
    else if (frame.kind !== "heading") frame.level = 0;
    else if (own) frame.level = Number(/^h([1-6])$/.exec(tag)?.[1] ?? attribute("aria-level")?.match(/^[1-6]$/) ?? 2);
  }

  #closeBox(box: Box): void {
    this.#endBlock();
    if (box.tag === "tr") this.#mergeRow(box);
    box.end = this.blocks.length;
    if (box.end > box.first) checkBlockCount(this.#boxes.push(box));
  }

  /** Makes one block of a row of data, with tabs between its cells. */
  #mergeRow(row: Box): void {
    const inner = this.#boxes.findLastIndex((box) => box.first < row.first) + 1;
    const cellBoxes = this.#boxes.slice(inner).filter((box) => box.parent === row);
    if (cellBoxes.length < 2) return;
    const cells = cellBoxes.map((cell) => this.blocks.slice(cell.first, cell.end));
    if (!isDataRow(cells.map((cell) => cell.map((block) => block.text)))) return;
    if (this.#boxes.slice(inner).some((box) => box.role === "comments")) return;
    const merged: PageBlock = { kind: "table", level: 0, text: "", box: row, linked: 0, bold: 0, pieces: [] };
    for (const cell of cells) {
      for (const block of cell) {
        if (merged.text) merged.text += block === cell[0] ? "\t" : " ";
        for (const piece of block.pieces) merged.pieces.push({ ...piece, offset: piece.offset + merged.text.length });
        merged.text += block.text;
        merged.linked += block.linked;
      }
    }
    this.#boxes.length = inner;
    this.blocks.length = row.first;
    this.blocks.push(merged);
  }
}

export function toSourceBlock({ kind, level, numbered, text }: PageBlock): SourceBlock {
  return { kind, level, text, ...(numbered && kind === "list-item" && { numbered }) };
}
