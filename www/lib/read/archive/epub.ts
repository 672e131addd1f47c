import type { Source, SourceBlock } from "../../../../build/wasm/core.js";
import { GlosaError } from "../../errors.js";
import type { ReadContext } from "../context.js";
import { checkBlockCount, checkTextLength, damaged } from "../limits.js";
import { HtmlHandler } from "../web/html.js";
import { SheetRules } from "../web/look.js";
import { PageBuilder, toSourceBlock } from "../web/page.js";
import { keyOf, resolvePath, type XmlElement, type Zip } from "./zip.js";

export const CONTAINER = "META-INF/container.xml";
const FRONT_MATTER = /^(cover|title-page|toc|copyright-page|colophon|index|loi|lot)$/;

/** An entry of the table of contents; without `fragment` it starts at the top of its file. */
interface Chapter {
  title: string;
  fragment: string;
}

const tidy = (text = "") => text.slice(0, 300).replace(/\s+/g, " ").trim();

export async function readEpub(zip: Zip, { onProgress }: ReadContext): Promise<Source> {
  const packagePath = (await zip.elements(CONTAINER, "rootfile"))[0]?.attributes["full-path"] ?? "";
  const elements = await zip.elements(packagePath, "title", "item", "itemref", "reference");
  const named = (name: string) => elements.filter((element) => element.name === name);
  const pathOf = (element: XmlElement) => resolvePath(element.attributes.href ?? "", packagePath);
  const items = new Map(named("item").map((item) => [item.attributes.id, item]));
  const spine = named("itemref").flatMap((itemref) => items.get(itemref.attributes.idref) ?? []);
  const paths = [...new Set(spine.filter((item) => !item.attributes["media-type"]?.startsWith("image/")).map(pathOf))];
  if (spine.length === 0) throw damaged("EPUB", "its list of chapters is missing");
  await refuseDrm(zip, paths);
  zip.checkRoom(paths);

  const nav = named("item").find((item) => item.attributes.properties?.split(" ").includes("nav"));
  const ncx = named("item").find((item) => item.attributes["media-type"] === "application/x-dtbncx+xml");
  const contents = nav ?? ncx;
  const chapters = contents ? await readContents(zip, pathOf(contents)) : new Map<string, Chapter[]>();
  const guide = named("reference").filter(({ attributes }) => FRONT_MATTER.test(attributes.type ?? ""));
  const frontMatter = new Set(guide.filter(({ attributes }) => !attributes.href?.includes("#")).map(pathOf));
  const rules = new SheetRules();
  const sheets = named("item").filter((item) => item.attributes["media-type"] === "text/css");
  for (const path of sheets.map(pathOf)) if (zip.has(path)) rules.read(new TextDecoder().decode(await zip.bytes(path)));

  const blocks: SourceBlock[] = [];
  const warnings: string[] = [];
  let length = 0;
  for (const [index, path] of paths.entries()) {
    onProgress?.({ stage: "read", done: index, total: paths.length });
    if (!zip.has(path)) {
      warnings.push(`The book lists ${path}, which it does not hold.`);
      continue;
    }
    const own = await readPart(zip, path, rules, chapters.get(keyOf(path)), contents && blocks.at(-1)?.chapter);
    // The guide also points at chapters that merely begin with a cover or a title.
    const isFrontMatter = frontMatter.has(path) && !own.some((block) => (block.text?.length ?? 0) > 600);
    for (const block of own) {
      length += block.text?.length ?? 0;
      blocks.push(isFrontMatter && paths.length > 1 ? { ...block, kind: "furniture", level: 0 } : block);
    }
    checkTextLength(length);
    checkBlockCount(blocks.length);
  }
  return { title: tidy(named("title")[0]?.text) || undefined, blocks, reading: { warnings } };
}

/** Fonts are often obfuscated too, which does no harm. */
async function refuseDrm(zip: Zip, paths: string[]): Promise<void> {
  const references = await zip.elements("META-INF/encryption.xml", "CipherReference");
  const encrypted = new Set(references.map(({ attributes }) => keyOf(resolvePath(attributes.URI ?? "", ""))));
  if (paths.some((path) => encrypted.has(keyOf(path)))) {
    throw new GlosaError("password-protected", "This EPUB is locked by DRM. Pass a copy that is sold without it.");
  }
}

/** The chapters of each file, from an EPUB 3 navigation document or an EPUB 2 NCX. */
async function readContents(zip: Zip, path: string): Promise<Map<string, Chapter[]>> {
  const chapters = new Map<string, Chapter[]>();
  const elements = await zip.elements(path, "nav", "a", "navMap", "pageList", "navList", "text", "content");
  let inContents = false;
  let label = "";
  for (const { name, attributes, text } of elements) {
    if (/^nav|^pageList$/.test(name)) inContents = name === "navMap" || /\btoc\b/.test(attributes["epub:type"] ?? "");
    if (name === "a" || name === "text") label = tidy(text.replaceAll("&nbsp;", " "));
    const href = attributes.href ?? attributes.src;
    if (!inContents || !href || !label) continue;
    const key = keyOf(resolvePath(href, path));
    const own = chapters.get(key) ?? [];
    own.push({ title: label, fragment: href.split("#")[1] ?? "" });
    chapters.set(key, own);
  }
  return chapters;
}

/** A file that the contents do not list continues the chapter before it, or else is named by its first heading. */
async function readPart(
  zip: Zip,
  path: string,
  rules: SheetRules,
  chapters: Chapter[] = [],
  continued?: string,
): Promise<SourceBlock[]> {
  const builder = new PageBuilder(true);
  const html = new HtmlHandler(builder, rules);
  const titles = new Map(chapters.toReversed().map(({ fragment, title }) => [fragment, title]));
  const starts = new Map([[0, titles.get("")]]);
  await zip.parse(path, "xhtml", {
    open(tag, attributes) {
      const isRead = html.open(tag, attributes);
      const title = titles.get((attributes.id ?? attributes.name) || "#");
      if (title) starts.set(builder.blocks.length, title);
      return isRead;
    },
    text: (data) => html.text(data),
    close: () => html.close(),
  });
  const { blocks } = builder.finish();
  const isHeading = (index: number) => blocks[index]?.kind === "heading";
  let chapter = continued ?? (isHeading(0) ? tidy(blocks[0]?.text) : undefined);
  return blocks.map((block, index) => {
    const title = starts.get(index);
    chapter = title ?? chapter;
    const isContents = block.kind !== "heading" && block.linked > 0.8 * block.text.length;
    if (isContents) return { kind: "furniture", text: block.text, chapter };
    // Many books set a chapter's title as a styled paragraph.
    const isTitle = block.kind === "paragraph" && title?.toLowerCase() === tidy(block.text).toLowerCase();
    return { ...toSourceBlock(isTitle ? { ...block, kind: "heading", level: 1 } : block), chapter };
  });
}
