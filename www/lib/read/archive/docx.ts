import type { BlockKind, Source } from "../../../../build/wasm/core.js";
import { checkBlockCount, checkTextLength } from "../limits.js";
import type { Attributes, MarkupHandler } from "../markup.js";
import { asRaised, couldBeHeading, isDataRow } from "../prose.js";
import { applyProperty, attributeOf, type Formatting, readNumbering, readStyles } from "./docx-styles.js";
import { localName, resolvePath, type Zip } from "./zip.js";

interface Block {
  kind: BlockKind;
  level: number;
  numbered?: boolean;
  text: string;
}

interface Paragraph {
  formatting: Formatting;
  run?: Formatting;
  text: string;
  isBold: boolean;
}

/** Tracked deletions, formatting as it was, a drawing's second copy, and pronunciation guides. */
const UNREAD = new Set(["del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "rt", "tabs", "sectPr"]);
/** `den` opens the denominator of a fraction. */
const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-", den: "/" }));
const KINDS_BY_STYLE: [RegExp, BlockKind][] = [
  [/^(toc|index|table of (figures|authorities))|^(header|footer|author|date)$/, "furniture"],
  [/caption/, "caption"],
  [/bibliography|(foot|end)note text/, "reference"],
  [/\bcode\b|preformatted/, "code"],
];
const TYPED_BULLET = /^[•▪◦●○■·\uf0a7\uf0b7]\s*/;
const TYPED_CONTENTS_ENTRY = /\t\d{1,3}(-\d+)?$/;
/** Stands for a heading typed in bold, until the ranks that styles use are known. */
const UNRANKED = 0;

/** The parts that a part links to, by the last word of each link's type. */
async function relatedParts(zip: Zip, part: string): Promise<Map<string | undefined, string>> {
  const links = await zip.elements(resolvePath(`_rels/${part.split("/").at(-1)}.rels`, part), "Relationship");
  const parts = links.map(
    ({ attributes: { Type, Target = "" } }) => [Type?.split("/").at(-1), resolvePath(Target, part)] as const,
  );
  return new Map(parts.filter(([, path]) => zip.has(path)));
}

export async function findMainPart(zip: Zip): Promise<string | undefined> {
  const usual = "word/document.xml";
  return (await relatedParts(zip, "")).get("officeDocument") ?? (zip.has(usual) ? usual : undefined);
}

export async function readDocx(zip: Zip, main: string): Promise<Source> {
  const parts = await relatedParts(zip, main);
  const body = new BodyHandler(
    await readStyles(zip, parts.get("styles")),
    await readNumbering(zip, parts.get("numbering")),
  );
  await zip.parse(main, "xml", body);
  const { blocks } = body;
  const bodyLength = blocks.length;
  for (const path of [parts.get("footnotes"), parts.get("endnotes")]) if (path) await zip.parse(path, "xml", body);
  for (const note of blocks.slice(bodyLength)) Object.assign(note, { kind: "reference", level: 0 });

  const headings = blocks.filter((block) => block.kind === "heading");
  const deepest = headings.reduce((level, heading) => Math.max(level, heading.level), 0);
  for (const heading of headings) if (heading.level === UNRANKED) heading.level = deepest + 1;
  const title = body.title ?? ((await zip.elements("docProps/core.xml", "title"))[0]?.text.trim() || undefined);
  const warnings = body.hasImports ? ["A part that was pasted in from another format was not read."] : [];
  return { title, blocks, reading: { warnings } };
}

class BodyHandler implements MarkupHandler {
  readonly blocks: Block[] = [];
  title: string | undefined;
  hasImports = false;
  readonly #resolve: (direct: Formatting) => Formatting;
  readonly #isNumbered: (list: string, depth: number) => boolean;
  /** Text boxes put paragraphs inside paragraphs, and tables nest. A row lists the block at which each cell starts. */
  readonly #paragraphs: Paragraph[] = [];
  readonly #rows: number[][] = [];
  #inText = false;
  #exponents = 0;
  #length = 0;

  constructor(resolve: (direct: Formatting) => Formatting, isNumbered: (list: string, depth: number) => boolean) {
    this.#resolve = resolve;
    this.#isNumbered = isNumbered;
  }

  open(tag: string, attributes: Attributes): boolean {
    const name = localName(tag);
    const paragraph = this.#paragraphs.at(-1);
    if (UNREAD.has(name)) return false;
    if (name === "p") this.#paragraphs.push({ formatting: {}, text: "", isBold: true });
    else if (name === "tr") this.#rows.push([]);
    else if (name === "tc") this.#rows.at(-1)?.push(this.blocks.length);
    else if (name === "sup") this.#exponents++;
    else if (name === "altChunk") this.hasImports = true;
    else if (name === "footnote" || name === "endnote")
      return !/separator|notice/i.test(attributeOf(tag, attributes, "type") ?? "");
    else if (!paragraph) return true;
    else if (name === "r") paragraph.run = {};
    else if (name === "t") this.#inText = true;
    // Outside a run, these format the paragraph mark alone.
    else if (name === "rPr") return paragraph.run !== undefined;
    else if (CHARACTERS.has(name)) paragraph.text += CHARACTERS.get(name);
    else applyProperty(paragraph.run ?? paragraph.formatting, tag, attributes);
    return true;
  }

  text(data: string): void {
    const paragraph = this.#paragraphs.at(-1);
    if (!this.#inText || !paragraph) return;
    const run = this.#resolve(paragraph.run ?? {});
    if (run.hidden) return;
    this.#length += data.length;
    checkTextLength(this.#length);
    paragraph.text += run.raised || this.#exponents > 0 ? asRaised(data) : data;
    if (paragraph.isBold && data.trim())
      paragraph.isBold = run.bold ?? this.#resolve(paragraph.formatting).bold ?? false;
  }

  close(tag: string): void {
    const name = localName(tag);
    const paragraph = this.#paragraphs.at(-1);
    if (name === "t") this.#inText = false;
    else if (name === "sup") this.#exponents--;
    else if (name === "tr") this.#endRow(this.#rows.pop() ?? []);
    else if (name === "r" && paragraph) paragraph.run = undefined;
    else if (name === "p" && paragraph) {
      this.#paragraphs.pop();
      for (const text of paragraph.text.split(/\n[^\S\n]*\n/)) this.#addParagraph(text, paragraph);
    }
  }

  #addParagraph(raw: string, paragraph: Paragraph): void {
    const typed = raw
      .replaceAll("\u00ad", "")
      .replace(/[^\S\n]{2,}|[^\S\n ]/g, " ")
      .trim();
    const text = typed.replace(TYPED_BULLET, "");
    const { name = "", outline = 9, list = "0", depth = 0, hidden } = this.#resolve(paragraph.formatting);
    if (!text || hidden) return;
    checkBlockCount(this.blocks.length + 1);
    const add = (kind: BlockKind, level = 0) => this.blocks.push({ kind, level, text });
    const styled = KINDS_BY_STYLE.find(([pattern]) => pattern.test(name))?.[1];
    if (name === "title") this.title ??= text.replace(/\s+/g, " ");
    if (styled) add(styled);
    else if (name === "title") add("heading", 1);
    else if (outline === 9 && text.length < 150 && TYPED_CONTENTS_ENTRY.test(raw.slice(-8))) add("furniture");
    // Contracts number whole clauses with heading styles.
    else if (outline < 9 && text.length <= 200) add("heading", outline + 1);
    else if (paragraph.isBold && couldBeHeading(text) && depth === 0 && text === typed) add("heading", UNRANKED);
    else if (this.#isNumbered(list, depth))
      this.blocks.push({ kind: "list-item", level: depth + 1, numbered: true, text });
    else if (list !== "0" || text !== typed || /^list (bullet|number)/.test(name)) add("list-item", depth + 1);
    else add("paragraph");
  }

  #endRow(starts: number[]): void {
    const cells = starts.map((start, index) => this.blocks.slice(start, starts[index + 1]).map((block) => block.text));
    if (!isDataRow(cells)) return;
    const text = cells
      .map((cell) => cell.join(" ").replaceAll("\n", " "))
      .join("\t")
      .trim();
    this.blocks.length = starts[0] ?? 0;
    if (text) this.blocks.push({ kind: "table", level: 0, text });
  }
}
