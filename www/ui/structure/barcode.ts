import { button, el } from "../dom.js";
import { count } from "../format.js";
import { inOwnLanguage, quote } from "../text.js";
import type { ViewContext } from "../view.js";

export interface Bar {
  label: string;
  colour: string;
  birth: number;
  death: number;
  /** In the order to quote them. */
  sentences: number[];
  /** Marks it in the graph. */
  pick(): void;
}

interface Options {
  title: string;
  noun: string;
  explanation: string;
  /** What to say when there are no bars. */
  none: string;
  bars: Bar[];
  /** Shared by barcodes, so that only one bar is open among them. */
  group: string;
}

const BARS_AT_A_TIME = 6;
const QUOTES_AT_A_TIME = 7;

/** Lists the first few items, with a button for the next few. */
function inPortions<T>(items: T[], portion: number, noun: string, draw: (item: T) => HTMLElement): HTMLElement {
  const list = el("div");
  const extend = () => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + portion).map(draw));
    more.textContent = `${count(items.length - list.childElementCount, `more ${noun}`)}…`;
    more.hidden = list.childElementCount === items.length;
    const first = list.children[shown] as HTMLElement | undefined;
    if (shown > 0) (first?.querySelector("summary") ?? first)?.focus({ preventScroll: true });
  };
  const more = button("", extend, { class: "barcode-more" });
  extend();
  return el("div", {}, list, more);
}

/** One bar for each theme or loop, from where it appears to where it ends. A bar opens to show its sentences. */
export function barcode(context: ViewContext, { title, noun, explanation, none, bars, group }: Options) {
  const ends = bars.flatMap(({ birth, death }) => [birth, death]);
  const [lowest, highest] = [Math.min(...ends), Math.max(...ends)];
  // Themes are born at high values and loops at low ones; both are drawn from left to right.
  const falling = bars.some(({ birth, death }) => birth > death);
  const percent = (value: number) => (100 * (falling ? highest - value : value - lowest)) / (highest - lowest || 1);
  const keptMarks = new Map(
    bars.map((bar) => [bar, el("span", { class: "bar-kept", role: "img", "aria-label": "In the summary" })]),
  );

  const row = (bar: Bar) => {
    const line = el("span");
    line.style.marginLeft = `${percent(bar.birth)}%`;
    line.style.width = `${percent(bar.death) - percent(bar.birth)}%`;
    const head = el(
      "summary",
      {},
      el("span", { class: "bar-label", ...inOwnLanguage(context), title: bar.label }, bar.label),
      el("span", { class: "visually-hidden" }, `, ${count(bar.sentences.length, "sentence")}`),
      el("span", { class: "bar-track" }, line),
      keptMarks.get(bar),
    );
    const details = el("details", { class: "bar", name: group }, head);
    details.style.setProperty("--colour", bar.colour);
    details.addEventListener("toggle", () => {
      if (!details.open) return;
      bar.pick();
      if (details.childElementCount > 1) return;
      details.append(inPortions(bar.sentences, QUOTES_AT_A_TIME, "sentence", (id) => quote(context, id)));
    });
    return details;
  };

  const element = el(
    "section",
    { class: "barcode" },
    el("h2", { class: "caption" }, title),
    el("p", { class: "muted" }, bars.length > 0 ? explanation : none),
    inPortions(bars, BARS_AT_A_TIME, noun, row),
  );
  const showKept = (isKept: (index: number) => boolean) => {
    for (const [index, mark] of [...keptMarks.values()].entries()) mark.hidden = !isKept(index);
  };
  return { element, showKept };
}
