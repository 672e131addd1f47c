import type { Source } from "../../../../build/wasm/core.js";
import { chooseContent } from "./article.js";
import { type Page, type PageBlock, toSourceBlock } from "./page.js";

const comparable = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const lengthOf = (blocks: PageBlock[]) => blocks.reduce((sum, block) => sum + block.text.length, 0);

/** The heading that the page's titles repeat, which a site's name or a dialog's heading is not. */
function findHeadline({ blocks }: Page, titles: string[]): number {
  const known = titles.map(comparable);
  let best = -1;
  let longest = 0;
  blocks.forEach((block, index) => {
    if (block.kind !== "heading" || block.level > 3) return;
    const text = comparable(block.text);
    const length = text.length + (block.level === 1 ? 1 : 0);
    if (length > longest && known.some((title) => text.length >= title.length / 3 && title.includes(text))) {
      [best, longest] = [index, length];
    }
  });
  if (best >= 0) return best;
  const firsts = blocks.filter((block) => block.kind === "heading" && block.level === 1 && block.linked === 0);
  return firsts.length === 1 ? blocks.indexOf(firsts[0] as PageBlock) : -1;
}

/** `titles` are those that the page declares, best first. With `whole`, the caller has already chosen the content. */
export function extract(page: Page, titles: (string | null | undefined)[], whole = false) {
  const declared = titles.flatMap((title) => title?.slice(0, 500).replace(/\s+/g, " ").trim() || []);
  const headline = findHeadline(page, declared);
  const blocks = chooseContent(page, headline, whole);
  const source: Source = {
    ...toSource(blocks),
    title: page.blocks[headline]?.text ?? declared[0],
    reading: { share: lengthOf(blocks) / (lengthOf(page.blocks) || 1) },
  };
  return { source, blocks };
}

export function toSource(blocks: PageBlock[]): Source {
  const length = lengthOf(blocks);
  // Browsers show text files in one `pre`, and so do mail archives: its structure is still to be found.
  const isPlainText = blocks.some((block) => block.kind === "code" && block.text.length > 0.8 * length);
  return isPlainText ? { text: blocks.map((block) => block.text).join("\n\n") } : { blocks: blocks.map(toSourceBlock) };
}
