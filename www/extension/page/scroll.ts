/** How far down its pane a passage is put: clear of a sticky header, with room for its later lines. */
const PLACE = 0.35;

function* ancestorsOf(node: Node): Generator<Element> {
  let element: Element | null | undefined = node.parentElement;
  while (element) {
    yield element;
    element = element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  }
}

/** Whether nothing covers or clips the range's first line, and its last is in the window. */
function isInSight(range: Range, holder: Element): boolean {
  const [line] = range.getClientRects();
  const root = holder.getRootNode() as Document | ShadowRoot;
  const { bottom } = range.getBoundingClientRect();
  const shows = (y: number) => line && holder.contains(root.elementFromPoint(line.x + line.width / 2, y));
  return Boolean(line && shows(line.top + 1) && shows(line.bottom - 1)) && bottom < window.innerHeight;
}

/**
 * Scrolls to the range itself, as its element may be a whole book in one `pre`. False if the page does not show it,
 * as in a folded section.
 */
export function scrollToRange(range: Range): boolean {
  const ancestors = [...ancestorsOf(range.startContainer)];
  const holder = ancestors.find((element) => getComputedStyle(element).display !== "contents");
  const view = holder?.ownerDocument.defaultView;
  if (!holder?.checkVisibility() || !view) return false;
  if (isInSight(range, holder)) return true;
  // This takes care of sideways scrolling, and of the frames around the page.
  holder.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const scroll = (pane: Element | Window, top: number, height: number) =>
    pane.scrollBy({ top: range.getBoundingClientRect().top - top - PLACE * height, behavior: "instant" });
  for (const pane of ancestors) {
    if (pane === holder.ownerDocument.scrollingElement || !/auto|scroll/.test(getComputedStyle(pane).overflowY))
      continue;
    scroll(pane, pane.getBoundingClientRect().top, pane.clientHeight);
  }
  scroll(view, 0, view.innerHeight);
  return true;
}
