// Notices when a page becomes another without loading: an app's route in the fragment, or its content swapped in place.
// The panel sees any other change of address for itself.
import type { DomReading } from "../../lib/read/dom.js";
import { lengthOf } from "./read.js";

const SAMPLES = 24;
const SAMPLE_LENGTH = 4;
const CHECK_INTERVAL_MS = 100;
/** Shares of the text that are still on show. A heading or a footer may well stay when the rest is replaced. */
const [ANOTHER_PAGE_BELOW, CHANGED_BELOW] = [0.2, 0.75];

/** The fragment, unless it only names a place in the page. */
function currentRoute(): string {
  const fragment = location.hash.slice(1);
  const isNamed = ({ id, name }: HTMLAnchorElement) =>
    [id, name].some((text) => typeof text === "string" && [text, encodeURI(text.toWellFormed())].includes(fragment));
  const isPlace =
    /^(top)?$/.test(fragment) || [...document.querySelectorAll<HTMLAnchorElement>("[id], a[name]")].some(isNamed);
  return isPlace ? "" : fragment;
}

export function watchRoute(gone: () => void, signal: AbortSignal): void {
  const route = currentRoute();
  const check = () => currentRoute() === route || gone();
  addEventListener("hashchange", check, { signal });
  // The only event that `pushState` fires.
  (window as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", check, { signal });
}

export function watchText(
  page: Document,
  { source, range }: DomReading,
  tell: { changed(): void; gone(): void },
  signal: AbortSignal,
): void {
  const holderOf = (start: number) => range(start, start + SAMPLE_LENGTH)?.startContainer.parentElement;
  const isShown = (start: number) => holderOf(start)?.checkVisibility() ?? false;
  const step = lengthOf(source) / SAMPLES;
  const places = Array.from({ length: SAMPLES }, (_, index) => Math.floor((index + 0.5) * step));
  // Reading a long page takes many tasks, between which it may have been replaced.
  if (step > 0 && !places.some((start) => holderOf(start)?.isConnected)) tell.gone();
  if (signal.aborted) return;
  const samples = places.filter(isShown);
  let toldOfChange = false;
  let checkIsDue = false;

  const check = () => {
    checkIsDue = false;
    const left = samples.length > 0 ? samples.filter(isShown).length / samples.length : 1;
    if (left < ANOTHER_PAGE_BELOW) return tell.gone();
    if (left >= CHANGED_BELOW || toldOfChange) return;
    toldOfChange = true;
    tell.changed();
  };
  const checkSoon = () => {
    if (!checkIsDue) setTimeout(check, CHECK_INTERVAL_MS);
    checkIsDue = true;
  };
  const observer = new MutationObserver(checkSoon);
  observer.observe(page, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  // A style sheet can swap sections by `:target`, with no change to the DOM.
  page.defaultView?.addEventListener("hashchange", checkSoon, { signal });
  page.defaultView?.addEventListener("pagehide", tell.gone, { signal });
}
