// Chooses the blocks of a page that are its content. Every pass is linear in the page.
import { endsSentence } from "../prose.js";
import type { Box, Page, PageBlock } from "./page.js";
import { isLink, proseOf, SHORTEST_ARTICLE, SHORTEST_PARAGRAPH, type Survey, Tallies } from "./tally.js";

/** With this much prose in one place, a page is an article whatever else it holds. */
const SURE_ARTICLE = 600;
/** A box gives way to a child that holds this share of its worth. */
const DOMINANT = 0.8;
const MOST_EXCUSED = 3;
const LONGEST_LINK_LABEL = 30;
const POST = / (post|message|reply) /;

/** `headline` is the index of the page's title block, or -1. With `whole`, no part of the page is preferred. */
export function chooseContent(page: Page, headline: number, whole: boolean): PageBlock[] {
  const survey = { ...page, headline, prose: page.blocks.map(proseOf), excused: new Set<string>() };
  let tallies = new Tallies(survey);
  for (let sign = misleadingSign(tallies); sign && survey.excused.size < MOST_EXCUSED; sign = misleadingSign(tallies)) {
    survey.excused.add(sign);
    tallies = new Tallies(survey);
  }
  const box = whole ? tallies.root : narrow(bestBox(tallies), tallies);
  if (!isArticle(box, survey, tallies)) return mainText(survey);
  return whole ? blocksAt(tallies.blocksIn(), page) : withoutEmptySections(articleBlocks(box, survey, tallies));
}

const blocksAt = (indices: number[], page: Page) => indices.map((index) => page.blocks[index] as PageBlock);

function commentProse(tallies: Tallies): number {
  const comments = tallies.closedBoxes().filter((box) => box.role === "comments");
  return comments.reduce((sum, box) => sum + tallies.of(box).total, 0);
}

/** A sign that hides nearly all of the page's prose, as "widget" does where a site builder puts every text in one. */
function misleadingSign(tallies: Tallies): string | undefined {
  const hidden = new Map<string, number>();
  for (const box of tallies.closedBoxes()) {
    if (box.role === "chrome" || box.role === "comments") continue;
    for (const sign of new Set(box.signs)) hidden.set(sign, (hidden.get(sign) ?? 0) + tallies.of(box).total);
  }
  const least = Math.max(SURE_ARTICLE, 4 * tallies.of(tallies.root).prose, commentProse(tallies) / 2);
  return [...hidden].filter(([, prose]) => prose > least).sort(([, a], [, b]) => b - a)[0]?.[0];
}

function bestBox(tallies: Tallies): Box {
  let best = tallies.root;
  for (const box of tallies.openBoxes()) if (tallies.of(box).worth > tallies.of(best).worth) best = box;
  return best;
}

/** Steps down past wrappers, whose few other words are notices and biographies, but never into a part of the text. */
function narrow(start: Box, tallies: Tallies): Box {
  const of = (box: Box) => tallies.of(box);
  for (let box = start; ; ) {
    const children = of(box).children.filter((child) => !of(child).setAside && of(child).prose > 0);
    const child = children.find((child) => of(child).worth >= DOMINANT * of(box).worth);
    if (!child || of(child).children.length === 0 || /^(ul|ol|dl|table|blockquote)$/.test(child.tag)) return box;
    const isPeer = (other: Box) =>
      other.tag === "p" || (other.tag === child.tag && other.names === child.names) || follows(other, child);
    const looseProse = children.reduce((rest, other) => rest - of(other).prose, of(box).prose);
    if (looseProse > SHORTEST_PARAGRAPH || children.some((other) => other !== child && isPeer(other))) return box;
    box = child;
  }
}

/** Whether `other` goes on with the thread that `post` opens: it is named alike but for its number, or holds answers. */
function follows(other: Box, post: Box): boolean {
  const unnumbered = (box: Box) => box.names.replace(/\d+/g, "");
  const isAlike = other.tag === post.tag && POST.test(post.names) && unnumbered(other) === unnumbered(post);
  return other.first >= post.end && (isAlike || (/ question /.test(post.names) && / answers? /.test(other.names)));
}

function isArticle(box: Box, page: Survey, tallies: Tallies): boolean {
  const { worth, prose } = tallies.of(box);
  if (worth >= SURE_ARTICLE) return true;
  const paragraphs = tallies.blocksIn(box).filter((index) => page.prose[index]).length;
  const opensThread = paragraphs < 3 && commentProse(tallies) > 2 * prose;
  return worth >= SHORTEST_ARTICLE && prose >= tallies.of(tallies.root).prose / 3 && !opensThread;
}

function articleBlocks(box: Box, page: Survey, tallies: Tallies): PageBlock[] {
  const { prose, headline } = page;
  // The headline and the opening paragraphs often stand apart from the body.
  const isOpening = (index: number) => headline >= 0 && headline < index && index < box.first && prose[index];
  const opening = tallies.blocksIn().filter(isOpening);
  const body = tallies.blocksIn(box).filter((index) => index !== headline);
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
function mainText(page: Survey): PageBlock[] {
  const tallies = new Tallies(page, true);
  const main = page.boxes.findLast((box) => box.role === "main");
  let blocks = blocksAt(tallies.blocksIn(main), page);
  if (blocks.every((block) => block.kind === "heading")) {
    for (const box of page.boxes) tallies.of(box).setAside &&= box.role === "chrome";
    blocks = blocksAt(tallies.blocksIn(), page);
  }
  if (!blocks.some(proseOf)) return blocks;
  const isControl = (block: PageBlock) =>
    block.kind !== "heading" && isLink(block) && block.text.length < LONGEST_LINK_LABEL;
  return blocks.map((block) => (isControl(block) ? { ...block, kind: "furniture", level: 0 } : block));
}
