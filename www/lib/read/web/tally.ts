// How much prose each box of a page holds, and which boxes are set aside. Amounts are in Latin letters.
import { endsSentence, weightOf } from "../prose.js";
import type { Box, Page, PageBlock } from "./page.js";

export const SHORTEST_PARAGRAPH = 80;
export const SHORTEST_ARTICLE = 250;
const LONGEST_TEASER = 500;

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

/** What is known of a page before it is tallied. */
export interface Survey extends Page {
  /** One amount for each block. */
  prose: number[];
  /** The index of the block that is the page's title, or -1. */
  headline: number;
  /** Signs of an aside that this page puts on its content. */
  excused: Set<string>;
}

export const isLink = (block: PageBlock) => block.linked > 0.6 * block.text.length;

export function proseOf(block: PageBlock): number {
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

export class Tallies {
  readonly #page: Survey;
  readonly #tallies = new Map<Box, Tally>();

  /** In a thread, comments are content. */
  constructor(page: Survey, isThread = false) {
    this.#page = page;
    for (const box of page.boxes) {
      this.#tallies.set(box, { prose: 0, worth: 0, total: 0, holdsMain: false, setAside: false, children: [] });
    }
    let pageProse = 0;
    for (const [index, block] of page.blocks.entries()) {
      const [own, amount] = [this.of(block.box), page.prose[index] ?? 0];
      own.prose += amount;
      own.total += amount;
      own.worth += amount || -clutterOf(block);
      pageProse += amount;
    }
    for (const [box, own] of this.#tallies) {
      const isNeverContent = box.role === "chrome" || (box.role === "comments" && !isThread);
      const holdsHeadline = box.first <= page.headline && page.headline < box.end && own.total >= SHORTEST_ARTICLE;
      own.holdsMain ||= box.role === "main" || (box.role === "body" && own.prose > pageProse / 3);
      const wrapsContent = own.holdsMain || (holdsHeadline && (!isNeverContent || own.total > pageProse / 2));
      own.setAside = !wrapsContent && (isNeverContent || box.signs.some((sign) => !page.excused.has(sign)));
      if (!isThread && isTeaser(box, page, own.total)) own.worth = Math.min(own.worth, 0);
      if (!box.parent) continue;
      const parent = this.of(box.parent);
      parent.children.push(box);
      parent.total += own.total;
      parent.holdsMain ||= own.holdsMain;
      if (own.setAside) continue;
      parent.prose += own.prose;
      parent.worth += own.worth;
    }
  }

  get root(): Box {
    return this.#page.boxes.at(-1) as Box;
  }

  of(box: Box): Tally {
    return this.#tallies.get(box) as Tally;
  }

  /** `top` and the boxes in it, parents first, without those set aside and all that they hold. */
  openBoxes(top = this.root): Set<Box> {
    const open = new Set([top]);
    for (const box of open) for (const child of this.of(box).children) if (!this.of(child).setAside) open.add(child);
    return open;
  }

  /** The outermost boxes that are set aside. */
  closedBoxes(): Box[] {
    return [...this.openBoxes()].flatMap((box) => this.of(box).children.filter((child) => this.of(child).setAside));
  }

  /** The indices of the blocks in the open boxes. */
  blocksIn(top = this.root): number[] {
    const open = this.openBoxes(top);
    return this.#page.blocks.flatMap((block, index) => (open.has(block.box) ? [index] : []));
  }
}
