import type { Source } from "../../../build/wasm/core.js";
import { Pace } from "./pace.js";
import { extract, toSource } from "./web/extract.js";
import { declaredLook, type Look } from "./web/look.js";
import { PageBuilder } from "./web/page.js";
import { rangeFinder } from "./web/ranges.js";

export interface DomReading {
  /** Plain JSON. */
  source: Source;
  /** Offsets are UTF-16 units into the blocks' texts joined by "\n\n". Undefined where the page has since changed. */
  range(start: number, end: number): Range | undefined;
}

// Not `instanceof`, which fails for the nodes of another frame.
const [ELEMENT, TEXT, CDATA, DOCUMENT] = [1, 3, 4, 9];

/** Reads a page's article, or an element's content, in short tasks. It only looks: nothing is copied or changed. */
export async function readDom(root: Document | Element, signal?: AbortSignal): Promise<DomReading> {
  const page = root.nodeType === DOCUMENT ? (root as Document) : (root as Element).ownerDocument;
  const isPage = root === page || root === page.documentElement || root === page.body;
  const top = isPage ? (page.body ?? page.documentElement) : (root as Element);
  const pace = new Pace(signal);
  const builder = new PageBuilder();
  if (top) await walk(top, builder, pace);
  await pace.rest();
  const titles = isPage ? [page.querySelector('meta[property="og:title"]')?.getAttribute("content"), page.title] : [];
  const { source, blocks } = extract(builder.finish(), titles, !isPage);
  await pace.rest();
  return { source, range: rangeFinder(blocks) };
}

/** Reads all the text that a range holds, wherever in the page it stands. */
export async function readRange(range: Range, signal?: AbortSignal): Promise<DomReading> {
  const common = range.commonAncestorContainer;
  const top = common.nodeType === ELEMENT ? (common as Element) : common.parentElement;
  const builder = new PageBuilder();
  if (top) await walk(top, builder, new Pace(signal), range);
  const { blocks } = builder.finish();
  return { source: toSource(blocks), range: rangeFinder(blocks) };
}

async function walk(top: Element, builder: PageBuilder, pace: Pace, clip?: Range): Promise<void> {
  const view = top.isConnected ? top.ownerDocument.defaultView : null;
  const { visible, keepsLines } = view ? computedLook(top, view) : declaredLook("", () => undefined);
  builder.open(top.localName === "pre" ? "pre" : "div", () => undefined, { display: "block", visible, keepsLines });
  // `null` stands for an element's end.
  const stack: (Node | null)[] = [];
  pushChildren(top, stack);
  for (let steps = 1, node = stack.pop(); node !== undefined; steps++, node = stack.pop()) {
    if (node === null) {
      builder.close();
    } else if (clip && node.getRootNode() === top.getRootNode() && !clip.intersectsNode(node)) {
      continue;
    } else if (node.nodeType === TEXT || node.nodeType === CDATA) {
      const start = node === clip?.startContainer ? clip.startOffset : 0;
      const end = node === clip?.endContainer ? clip.endOffset : undefined;
      builder.text((node as Text).data.slice(start, end), node as Text, start);
    } else if (node.nodeType === ELEMENT) {
      const element = node as Element;
      const attribute = (name: string) => element.getAttribute(name);
      const look = view ? computedLook(element, view) : declaredLook(element.localName, attribute);
      if (builder.open(element.localName, attribute, look)) {
        stack.push(null);
        pushChildren(element, stack);
      }
    }
    if (steps % 32 === 0 && pace.due) await pace.rest();
  }
}

/** Pushes what is shown inside an element, last first. */
function pushChildren(element: Element, stack: (Node | null)[]): void {
  const slotted = element.localName === "slot" ? (element as HTMLSlotElement).assignedNodes?.() : undefined;
  if (slotted?.length) for (const node of slotted.reverse()) stack.push(node);
  else for (let node = (element.shadowRoot ?? element).lastChild; node; node = node.previousSibling) stack.push(node);
}

function computedLook(element: Element, view: Window): Look {
  const style = view.getComputedStyle(element);
  const { display } = style;
  if (display === "none") return { display };
  if (/^(absolute|fixed)$/.test(style.position) && isOutOfSight(style)) return { display: "none" };
  const visible = style.visibility === "visible" && style.fontSize !== "0px";
  const keepsLines = /^(pre|break-spaces)/.test(style.whiteSpace);
  // A floated letter is a drop capital.
  const isInline =
    /^(inline|contents|ruby|math)/.test(display) ||
    element.namespaceURI === "http://www.w3.org/1998/Math/MathML" ||
    (style.cssFloat !== "none" && /^(span|b|i|em|strong|big)$/.test(element.localName));
  const isBox = display !== "inline" && /^(li|div|p|td|th|article|main|aside|nav|section)$/.test(element.localName);
  // Text that fades in as the reader scrolls is content.
  const doubtful =
    style.opacity === "0" &&
    style.transform === "none" &&
    style.transitionDuration === "0s" &&
    style.animationName === "none";
  const raised = element.localName === "span" && style.verticalAlign === "super";
  return { display: isInline && !isBox ? "inline" : "block", visible, keepsLines, raised, doubtful };
}

/** The usual ways to keep text for screen readers alone. */
function isOutOfSight({ clip, clipPath, left, top }: CSSStyleDeclaration): boolean {
  const isClipped = /^rect\(([01]px,? ?){4}\)$/.test(clip) || /^inset\((50|100)%\)$/.test(clipPath);
  return isClipped || Number.parseFloat(left) <= -999 || Number.parseFloat(top) <= -9999;
}
