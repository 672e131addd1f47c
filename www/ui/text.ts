import { el, pressable } from "./dom.js";
import type { ViewContext } from "./view.js";

type Text = Pick<ViewContext, "doc" | "outline">;

/** A sentence as a reader should see it. */
export function sentenceText({ doc, outline }: Text, id: number): string {
  const sentence = outline.sentences[id];
  return sentence ? (sentence.display ?? doc.text.slice(sentence.start, sentence.end)) : "";
}

const RIGHT_TO_LEFT = new Set(["ar", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"]);

export function textDirection({ outline }: Text): "ltr" | "rtl" {
  return RIGHT_TO_LEFT.has(outline.language) ? "rtl" : "ltr";
}

/** Attributes for an element that holds the document's own words. */
export function inOwnLanguage(text: Text) {
  // An Arabic sentence may well open with a Latin name, which "auto" would follow.
  return { lang: text.outline.language, dir: textDirection(text) === "rtl" ? "rtl" : "auto" };
}

/** A sentence that shows its place in the source when pressed. */
export function quote(context: ViewContext, id: number): HTMLElement {
  const text = el("div", { class: "quote prose", ...inOwnLanguage(context) }, sentenceText(context, id));
  return pressable(text, () => context.reveal(id));
}

/** A title that recurs, such as "Chapter II" in each volume, is given with its parent's. */
export function sectionTitle({ outline: { sections } }: Text, id: number): string {
  const { title, parent = -1 } = sections[id] ?? {};
  if (title === undefined) return "Text under no heading";
  const above = sections[parent]?.title;
  return above && sections.some((other) => other.id !== id && other.title === title) ? `${above} · ${title}` : title;
}

/** The section that holds a sentence and those above it, innermost first. */
export function sectionPath({ outline }: Text, id: number): number[] {
  const path = [];
  let section: number | undefined = indexAt(outline.sections, outline.sentences[id]?.start ?? 0);
  for (; section !== undefined; section = outline.sections[section]?.parent) path.push(section);
  return path;
}

/** The index of the last item that starts at or before `offset`, in a list ordered by `start`. */
export function indexAt(items: readonly { start: number }[], offset: number): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((items[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
