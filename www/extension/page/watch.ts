// Notices when a page becomes another without loading: a single-page app's route, or its content swapped in place.
import type { DomReading } from "../../lib/read/dom.js";
import { lengthOf } from "./read.js";

const SAMPLES = 24;
const SAMPLE_LENGTH = 4;
const CHECK_INTERVAL_MS = 100;

/** The address, less a fragment that only names a place in the page. Any other fragment is an app's route. */
function routeOf(page: Document): string {
  const [address, ...rest] = page.URL.split("#");
  const fragment = rest.join("#");
  const isPlace =
    /^(top)?$/.test(fragment) ||
    page.querySelector(":target") !== null ||
    [...page.querySelectorAll<HTMLElement>("[id], a[name]")].some(
      (element) => encodeURI((element.id || element.getAttribute("name") || "").toWellFormed()) === fragment,
    );
  return isPlace ? `${address}` : page.URL;
}

export function watchText(
  page: Document,
  { source, range }: DomReading,
  tell: { changed(): void; gone(): void },
  signal: AbortSignal,
): void {
  const isShown = (start: number) =>
    range(start, start + SAMPLE_LENGTH)?.startContainer.parentElement?.checkVisibility() ?? false;
  const step = lengthOf(source) / SAMPLES;
  const samples = Array.from({ length: SAMPLES }, (_, index) => Math.floor((index + 0.5) * step)).filter(isShown);
  const route = routeOf(page);
  let address = page.URL;
  let toldOfChange = false;
  let timer: number | undefined;

  const check = () => {
    timer = undefined;
    if (signal.aborted) return;
    const moved = page.URL !== address;
    address = page.URL;
    const left = samples.length > 0 ? samples.filter(isShown).length / samples.length : 1;
    // A heading or a footer may well stay when the rest is replaced.
    if (left < 0.2 || (moved && routeOf(page) !== route)) return tell.gone();
    if (left < 0.75 && !toldOfChange) {
      toldOfChange = true;
      tell.changed();
    }
  };
  const observer = new MutationObserver(() => {
    timer ??= window.setTimeout(check, CHECK_INTERVAL_MS);
  });
  observer.observe(page, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  page.defaultView?.addEventListener("hashchange", check, { signal });
  page.defaultView?.addEventListener("pagehide", tell.gone, { signal });
}
