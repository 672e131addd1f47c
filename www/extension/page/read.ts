// Chooses what to read in a tab, and says what had to be left unread.
import type { Source } from "../../lib/index.js";
import { type DomReading, readDom, readRange } from "../../lib/read/dom.js";

type Found = [page: Document, reading: DomReading];

const LONGEST_WAIT_MS = 3000;
/** In characters. With less text than this, a page may be only the surround of what is embedded in it. */
const SHORT_PAGE = 1000;
/** Nearly every page has menus and links to leave out; below this share the reader should be told. */
const SMALL_SHARE = 0.25;

const STILL_LOADING = "The page was still loading, so only its first part was read.";
const EMBEDDED = "Part of this page is an embedded document or a drawing, which Glosa could not read.";
const MOSTLY_LEFT_OUT =
  "Glosa read only what looks like the main text, a small part of this page. For another part, select it and right-click.";

export function lengthOf({ text, blocks = [] }: Source): number {
  return text?.length ?? blocks.reduce((sum, { text = "" }) => sum + text.length + 2, 0);
}

/** Undefined for another site's frame, and for anything that is not a frame of text. */
function documentIn(element: Element | null): Document | undefined {
  const inner = (element as HTMLIFrameElement | null)?.contentDocument;
  return inner && inner.contentType !== "application/pdf" ? inner : undefined;
}

/** Frames, viewers and drawings that are big enough to be what the reader came for. */
function embeddedIn(page: Document, textLength: number): Element[] {
  const { innerWidth, innerHeight } = page.defaultView ?? window;
  const [width, height] = textLength < SHORT_PAGE ? [300, 200] : [0.5 * innerWidth, 0.9 * innerHeight];
  return [...page.querySelectorAll("iframe, frame, embed, object, canvas")].filter((element) => {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    const isBackdrop = textLength >= SHORT_PAGE && /fixed|absolute/.test(getComputedStyle(element).position);
    return element.clientWidth >= width && element.clientHeight >= height && !isBackdrop;
  });
}

function parsed(page: Document): Promise<unknown> {
  return new Promise((resolve) => {
    if (page.readyState !== "loading") return resolve(undefined);
    page.addEventListener("readystatechange", resolve, { once: true });
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}

/** The page's main text, or that of a large frame of the same site if it holds more. */
export async function readPage(signal: AbortSignal, page = document): Promise<Found> {
  await parsed(page);
  const warnings = page.readyState === "loading" ? [STILL_LOADING] : [];
  const reading = await readDom(page, signal);
  const { source } = reading;
  const embedded = embeddedIn(page, lengthOf(source));
  if (embedded.some((element) => !documentIn(element))) warnings.push(EMBEDDED);
  if (lengthOf(source) > 0 && (source.reading?.share ?? 1) < SMALL_SHARE) warnings.push(MOSTLY_LEFT_OUT);
  source.reading = { ...source.reading, warnings };

  const found: Found[] = [[page, reading]];
  for (const inner of embedded.flatMap((element) => documentIn(element) ?? [])) {
    found.push(await readPage(signal, inner));
  }
  const [longest = [page, reading], next] = found.sort(([, a], [, b]) => lengthOf(b.source) - lengthOf(a.source));
  if (next && lengthOf(next[1].source) >= SHORT_PAGE) {
    longest[1].source.reading?.warnings?.push("This page is made of several frames. Glosa read only the longest.");
  }
  return longest;
}

export async function readSelection(signal: AbortSignal, page = document): Promise<Found | undefined> {
  const inner = documentIn(page.activeElement);
  if (inner) return readSelection(signal, inner);
  const selection = page.getSelection();
  // What is selected there is not the page's selection, which may be an older one. Firefox allows several ranges.
  if (page.activeElement?.matches("iframe, frame, embed, object, input, textarea") || selection?.rangeCount !== 1) {
    return undefined;
  }
  const reading = await readRange(selection.getRangeAt(0).cloneRange(), signal);
  return lengthOf(reading.source) > 0 ? [page, reading] : undefined;
}
