import { button, el, textBox, uniqueId } from "../dom.js";
import { count } from "../format.js";
import type { ViewContext } from "../view.js";

/** Round lengths in words, each about a fifth longer than the last. */
const LENGTHS = [
  20, 30, 40, 50, 60, 80, 100, 120, 150, 180, 220, 260, 300, 350, 400, 500, 600, 700, 800, 1000, 1200, 1500, 2000, 2500,
  3000, 4000, 5000,
];

export function lengthSlider({ draft }: ViewContext): HTMLElement {
  const { sourceWords } = draft.summary.stats;
  const lengths = [...new Set(LENGTHS.map((words) => Math.min(words, Math.max(1, sourceWords))))];
  const last = lengths.length - 1;
  const slider = el("input", { type: "range", id: uniqueId(), min: 0, max: last, disabled: last === 0 });
  const describe = () => {
    slider.ariaValueText = `Up to ${count(lengths[slider.valueAsNumber] ?? 0, "word")}`;
    slider.style.setProperty("--filled", `${(100 * slider.valueAsNumber) / Math.max(1, last)}%`);
  };
  slider.addEventListener("input", () => {
    describe();
    draft.choose({ words: lengths[slider.valueAsNumber] });
  });
  draft.watch(({ stats }) => {
    const step = lengths.findIndex((words) => words >= (draft.choices.words ?? stats.words));
    slider.valueAsNumber = step < 0 ? last : step;
    describe();
  });
  return el("div", { class: "length" }, el("label", { for: slider.id, class: "muted" }, "Length"), slider);
}

export function questionBox({ draft }: ViewContext, onAsk: () => void): HTMLElement {
  const input = textBox({
    type: "search",
    placeholder: "Ask a question",
    "aria-label": "Ask a question",
    enterkeyhint: "search",
    value: draft.choices.query,
  });
  const ask = () => {
    const query = input.value.trim() || undefined;
    if (query === draft.choices.query) return;
    box.ariaBusy = "true";
    draft.ask(query);
    onAsk();
  };
  const box = el("div", { class: "question", role: "search" }, input, button("Ask", ask));
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && ask());
  input.addEventListener("input", () => input.value === "" && ask());
  draft.watch(() => {
    box.ariaBusy = null;
  });
  return box;
}
