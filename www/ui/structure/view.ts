import "./structure.css";
import type { Structure } from "../../lib/index.js";
import { el, uniqueId } from "../dom.js";
import { quote, sentenceText } from "../text.js";
import type { View, ViewContext } from "../view.js";
import { barcode } from "./barcode.js";
import { hue, Ring } from "./ring.js";

function graphCaption({ sentences }: Structure, { draft }: ViewContext): string {
  const total = draft.summary.stats.sourceSentences;
  const part = `The ${sentences.length.toLocaleString("en")} weightiest of the text’s ${total.toLocaleString("en")} sentences`;
  return (
    `${sentences.length < total / 2 ? part : "The sentences"} run clockwise, taller where they matter more. ` +
    "A line joins two that say related things, and a dot marks one in your summary. Point at one to read it."
  );
}

function themeBarcode({ themes, sentences }: Structure, ring: Ring, context: ViewContext, group: string) {
  const salience = new Map(sentences.map(({ id, salience }) => [id, salience]));
  const strongestFirst = (a: number, b: number) => (salience.get(b) ?? 0) - (salience.get(a) ?? 0) || a - b;
  return barcode(context, {
    title: "Themes",
    noun: "theme",
    explanation:
      "A theme is a group of related sentences around one strong one. The longer its bar, the more it stands apart from the rest.",
    none: "No group of sentences stands apart from the rest.",
    group,
    bars: themes.map((theme, index) => ({
      ...theme,
      sentences: theme.sentences.toSorted(strongestFirst),
      colour: hue(index),
      pick: () => ring.pickTheme(index),
    })),
  });
}

function loopBarcode({ loops }: Structure, ring: Ring, context: ViewContext, group: string) {
  // Loops share sentences, so each is named by the one that is most its own.
  const uses = (id: number) => loops.filter(({ sentences }) => sentences.includes(id)).length;
  const mostOwn = (ids: number[]) => ids.toSorted((a, b) => uses(a) - uses(b) || a - b)[0] ?? 0;
  return barcode(context, {
    title: "Loops",
    noun: "loop",
    explanation:
      "A loop is a chain of sentences that leads back to its start, as a finding does through its remedy. The longer its bar, the firmer the chain.",
    none: "No chain of sentences leads back to its start.",
    group,
    bars: loops.map((loop, index) => ({
      ...loop,
      label: sentenceText(context, mostOwn(loop.sentences)),
      colour: "var(--muted)",
      pick: () => ring.pickLoop(index),
    })),
  });
}

async function mount(panel: HTMLElement, context: ViewContext): Promise<void> {
  const structure = await context.doc.structure();
  if (structure.edges.length === 0) {
    panel.append(el("p", { class: "muted" }, "This text is too short to have themes or loops."));
    return;
  }
  const pointed = el("div", { class: "ring-quote" });
  const ring = new Ring(structure, context, (id) => pointed.replaceChildren(quote(context, id)));
  const group = uniqueId();
  const [themes, loops] = [themeBarcode(structure, ring, context, group), loopBarcode(structure, ring, context, group)];
  const bars = el("div", { class: "barcodes" }, themes.element, loops.element);
  bars.addEventListener("toggle", () => bars.querySelector("[open]") ?? ring.pickNothing(), { capture: true });
  context.draft.watch((summary) => {
    ring.showKept(summary.sentences.map(({ id }) => id));
    themes.showKept((index) => summary.themes[index]?.kept ?? false);
    loops.showKept((index) => summary.loops[index]?.kept ?? false);
  });
  const caption = el("p", { class: "muted" }, graphCaption(structure, context));
  panel.append(el("div", { class: "structure" }, el("div", { class: "graph" }, ring.element, caption, pointed), bars));
}

export const structureView: View = { label: "Structure", mount };
