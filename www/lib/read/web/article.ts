// Chooses the blocks of a page that are its content. Every pass is linear in the page.
import { endsSentence, weightOf } from "../prose.js";
import type { Box, Page, PageBlock } from "./page.js";

/** Amounts of text, in Latin letters. */
const SHORTEST_PARAGRAPH = 80;
const SHORTEST_ARTICLE = 250;
const SURE_ARTICLE = 600;
const LONGEST_TEASER = 500;
/** A box gives way to a child that holds this share of its worth. */
const DOMINANT = 0.8;

interface Tally {
  /** Prose in the box, and prose less clutter, both without the boxes that are set aside. */
  prose: number;
  worth: number;
  /** All prose in the box. */
  total: number;
  holdsMain: boolean;
  setAside: boolean;
  children: Box[];
}
type Tallies = Map<Box, Tally>;

const isLink = (block: PageBlock) => block.linked > 0.6 * block.text.length;

function proseOf(block: PageBlock): number {
  const weight = weightOf(block.text) * (1 - block.linked / block.text.length);
  if (block.kind === "code" || block.kind === "table") return isLink(block) ? 0 : weight / 3;
  if ((block.kind !== "paragraph" && block.kind !== "list-item") || isLink(block)) return 0;
  return weight >= SHORTEST_PARAGRAPH || endsSentence(block.text) ? weight : 0;
}

function clutterOf(block: PageBlock): number {
  if (block.kind === "reference" || block.kind === "caption") return 0;
  if (isLink(block)) return Math.min(weightOf(block.text), 60) / 2;
  return block.kind === "paragraph" && block.box.tag !== "p" ? 5 : 0;
}

/** A linked headline with a blurb, which advertises another page. */
function isTeaser(box: Box, page: Page, total: number): boolean {
  if (total > LONGEST_TEASER || box.end - box.first < 2 || box.end - box.first > 6) return false;
  return page.blocks.slice(box.first, box.first + 2).some((block) => block.kind === "heading" && isLink(block));
}

function tally(page: Page, prose: number[], headline: number, isThread: boolean): Tallies {
  const tallies: Tallies = new Map();
  for (const box of page.boxes) {
    tallies.set(box, { prose: 0, worth: 0, total: 0, holdsMain: false, setAside: false, children: [] });
  }
  let pageProse = 0;
  page.blocks.forEach((block, index) => {
    const own = tallies.get(block.box) as Tally;
    const amount = prose[index] ?? 0;
    own.prose += amount;
    own.total += amount;
    own.worth += amount || -clutterOf(block);
    pageProse += amount;
  });
  for (const [box, own] of tallies) {
    const holdsHeadline = box.first <= headline && headline < box.end && own.total >= SHORTEST_ARTICLE;
    const wrapsContent = own.holdsMain || (holdsHeadline && (box.role === "aside" || own.total > pageProse / 2));
    const isAside = box.role === "chrome" || box.role === "aside" || (box.role === "comments" && !isThread);
    own.setAside = isAside && !wrapsContent;
    own.holdsMain ||= box.role === "main" || (box.role === "body" && own.prose > pageProse / 3);
    if (!isThread && isTeaser(box, page, own.total)) own.worth = Math.min(own.worth, 0);
    const parent = box.parent && tallies.get(box.parent);
    if (!parent) continue;
    parent.children.push(box);
    parent.total += own.total;
    parent.holdsMain ||= own.holdsMain;
    if (own.setAside) continue;
    parent.prose += own.prose;
    parent.worth += own.worth;
  }
  return tallies;
}

/** The box of most worth. One inside an aside must be far better to win; one inside chrome or comments cannot. */
function bestBox(page: Page, tallies: Tallies): Box {
  const trust = new Map<Box | undefined, number>([[undefined, 1]]);
  let best = page.boxes.at(-1) as Box;
  let most = 0;
  for (const box of page.boxes.toReversed()) {
    const { worth, setAside } = tallies.get(box) as Tally;
    const factor = Math.min(trust.get(box.parent) ?? 1, !setAside ? 1 : box.role === "aside" ? 0.2 : 0);
    trust.set(box, factor);
    if (worth * factor > most) [best, most] = [box, worth * factor];
  }
  return best;
}

/** Steps down past wrappers, whose few other words are notices and biographies, but never into a part of the text. */
function narrow(start: Box, tallies: Tallies): Box {
  const of = (box: Box) => tallies.get(box) as Tally;
  for (let box = start; ; ) {
    const children = of(box).children.filter((child) => !of(child).setAside && of(child).prose > 0);
    const child = children.find((child) => of(child).worth >= DOMINANT * of(box).worth);
    if (!child || of(child).children.length === 0 || /^(ul|ol|dl|table|blockquote)$/.test(child.tag)) return box;
    const isPeer = (other: Box) => other.tag === "p" || (other.tag === child.tag && other.names === child.names);
    const looseProse = children.reduce((rest, other) => rest - of(other).prose, of(box).prose);
    if (looseProse > SHORTEST_PARAGRAPH || children.some((other) => other !== child && isPeer(other))) return box;
    box = child;
  }
}

/** The indices of the blocks in `box` that no box set aside holds. */
function blocksOf(box: Box, page: Page, tallies: Tallies): number[] {
  const open = new Set([box]);
  for (const inner of open) {
    for (const child of tallies.get(inner)?.children ?? []) if (!tallies.get(child)?.setAside) open.add(child);
  }
  return page.blocks.flatMap((block, index) => (open.has(block.box) ? [index] : []));
}

function articleBlocks(box: Box, page: Page, tallies: Tallies, prose: number[], headline: number): PageBlock[] {
  // The headline and the opening paragraphs often stand apart from the body.
  const isOpening = (index: number) => headline >= 0 && headline < index && index < box.first && prose[index];
  const opening = blocksOf(page.boxes.at(-1) as Box, page, tallies).filter(isOpening);
  const body = blocksOf(box, page, tallies).filter((index) => index !== headline);
  const indices = [...(headline >= 0 ? [headline] : []), ...opening, ...body];
  if (headline > box.first && headline < box.end) indices.sort((a, b) => a - b);
  return indices.flatMap((index): PageBlock[] => {
    const block = page.blocks[index] as PageBlock;
    if (block.kind !== "paragraph" && block.kind !== "list-item") return [block];
    if (isLink(block)) return block.linked < 0.9 * block.text.length && endsSentence(block.text) ? [block] : [];
    const isLabel =
      !prose[index] && block.kind === "paragraph" && /^(div|header|figure|section|article)$/.test(block.box.tag);
    return [isLabel ? { ...block, kind: "furniture" } : block];
  });
}

/** Drops headings whose sections were left out, such as "Related stories". The first block may be the headline. */
function withoutEmptySections(blocks: PageBlock[]): PageBlock[] {
  let headsTextFrom = 0;
  const kept = blocks.toReversed().filter((block, index) => {
    if (block.kind !== "heading") {
      if (block.kind !== "furniture") headsTextFrom = Number.POSITIVE_INFINITY;
      return true;
    }
    if (block.level >= headsTextFrom) return index === blocks.length - 1;
    headsTextFrom = block.level;
    return true;
  });
  return kept.reverse();
}

/** A thread, a list or a reference page: all of its main text, in which links and rows may be the content. */
function mainText(page: Page, tallies: Tallies): PageBlock[] {
  const root = page.boxes.at(-1) as Box;
  const read = (box: Box) => blocksOf(box, page, tallies).map((index) => page.blocks[index] as PageBlock);
  const main = page.boxes.findLast((box) => box.role === "main");
  const blocks = read(main ?? root);
  if (blocks.some((block) => block.kind !== "heading")) return blocks;
  for (const [box, own] of tallies) own.setAside &&= box.role === "chrome";
  return read(root);
}

/** `headline` is the index of the page's title block, or -1. With `whole`, no part of the page is preferred. */
export function chooseContent(page: Page, headline: number, whole: boolean): PageBlock[] {
  const prose = page.blocks.map(proseOf);
  const root = page.boxes.at(-1) as Box;
  const tallies = tally(page, prose, headline, false);
  const box = whole ? root : narrow(bestBox(page, tallies), tallies);
  const found = tallies.get(box) as Tally;
  const rest = (tallies.get(root) as Tally).prose;
  const isArticle = found.worth >= SURE_ARTICLE || (found.worth >= SHORTEST_ARTICLE && found.prose >= rest / 3);
  if (!isArticle) return mainText(page, tally(page, prose, headline, true));
  if (whole) return blocksOf(root, page, tallies).map((index) => page.blocks[index] as PageBlock);
  return withoutEmptySections(articleBlocks(box, page, tallies, prose, headline));
}
