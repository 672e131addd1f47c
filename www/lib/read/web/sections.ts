// Manuals make each section's id from its heading, so "comments", "cookies" or "navigation" is then only a subject.
import type { Box, Page } from "./page.js";

const FEWEST_SECTIONS = 3;

const lettersOf = (text: string) =>
  text
    .slice(0, 200)
    .toLowerCase()
    .replace(/\P{L}+/gu, "");

/** Takes back the roles that such ids gave. Readers' comments still show by the names of the boxes inside them. */
export function restoreSections({ blocks, boxes }: Page): void {
  const sections = boxes.filter(({ tag, id, first }) => {
    const block = blocks[first];
    return id && /^(section|div)$/.test(tag) && block?.kind === "heading" && lettersOf(block.text) === lettersOf(id);
  });
  if (sections.length < FEWEST_SECTIONS) return;
  const holdsComments = new Set<Box | undefined>();
  for (const box of boxes) if (box.role === "comments" || holdsComments.has(box)) holdsComments.add(box.parent);
  // A real menu or comment list stands apart from the text, not among its sections.
  const isPlain = (box: Box) => !box.role && box.signs.length === 0;
  const inText = new Set(sections.filter(isPlain).flatMap((box) => [box, box.parent]));
  for (const box of sections) {
    if (isPlain(box) || holdsComments.has(box) || !inText.has(box.parent)) continue;
    if (box.role === "comments" || box.role === "chrome") box.role = undefined;
    box.signs = [];
  }
}
