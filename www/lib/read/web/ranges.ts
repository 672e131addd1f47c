// Maps offsets in the text that was read back to the live text nodes.
import type { PageBlock, Piece } from "./page.js";

/** All that reading adds or removes, so both sides hold the same other characters in the same order. */
const UNCOUNTED = /[\s\u00ad\u200b\u2060]/;

/** The index of the last item that starts at or before `offset`. */
function lastAtOrBefore(items: { offset: number }[], offset: number): number {
  let [low, high] = [0, items.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.offset ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

export function rangeFinder(blocks: PageBlock[]): (start: number, end: number) => Range | undefined {
  const text = blocks.map((block) => block.text).join("\n\n");
  const pieces: Piece[] = [];
  let blockStart = 0;
  for (const block of blocks) {
    for (const piece of block.pieces) pieces.push({ ...piece, offset: blockStart + piece.offset });
    blockStart += block.text.length + 2;
  }

  /** Where the visible character at `offset` stands, unless the page has changed there since. */
  function locate(offset: number): [Text, number] | undefined {
    const piece = pieces[lastAtOrBefore(pieces, offset)];
    if (!piece?.node.parentNode || !piece.node.data.startsWith(piece.data, piece.start)) return undefined;
    let before = 0;
    for (let at = piece.offset; at < offset; at++) if (!UNCOUNTED.test(text.charAt(at))) before++;
    for (let at = 0; at < piece.data.length; at++) {
      if (!UNCOUNTED.test(piece.data.charAt(at)) && before-- === 0) return [piece.node, piece.start + at];
    }
    return undefined;
  }

  const wasConnected = pieces[0]?.node.isConnected;
  return (start, end) => {
    const passage = start >= 0 ? text.slice(start, Math.max(start, end)) : "";
    if (!passage.trim()) return undefined;
    const first = locate(start + passage.length - passage.trimStart().length);
    const last = locate(start + passage.trimEnd().length - 1);
    if (!first || !last || (wasConnected && !(first[0].isConnected && last[0].isConnected))) return undefined;
    const range = first[0].ownerDocument.createRange();
    range.setStart(...first);
    range.setEnd(last[0], last[1] + 1);
    if (range.collapsed) {
      // A range cannot leave its shadow tree: it covers the passage's first text node instead.
      range.selectNodeContents(first[0]);
      range.setStart(...first);
    }
    return range;
  };
}
