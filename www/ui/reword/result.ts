import type { Rewrite, RewriteSentence } from "../../lib/index.js";
import { button, type Child, el } from "../dom.js";
import { count } from "../format.js";
import { inOwnLanguage, quote, sentenceText } from "../text.js";
import type { ViewContext } from "../view.js";

const STATUSES: Record<RewriteSentence["status"], { label: string; meaning: string }> = {
  supported: { label: "Checked", meaning: "The model's words. They agree with the sentences that are cited." },
  corrected: { label: "Corrected", meaning: "The model's second try. It agrees with the sentences that are cited." },
  quoted: { label: "Quoted", meaning: "The source's own words." },
  unverified: { label: "Unverified", meaning: "The model's words. Glosa could not check them." },
};

function sentenceList(context: ViewContext, sentences: RewriteSentence[]): HTMLElement {
  const cited = [...new Set(sentences.flatMap(({ sources }) => sources.map(({ id }) => id)))];
  const citation = ({ id }: { id: number }) => {
    const number = cited.indexOf(id) + 1;
    const attributes = { class: "citation", "aria-label": `Source ${number}`, title: sentenceText(context, id) };
    return button(String(number), () => context.reveal(id), attributes);
  };
  const items = sentences.map(({ text, status, sources }) =>
    el(
      "li",
      { "data-status": status },
      el("span", { class: "caption", title: STATUSES[status].meaning }, STATUSES[status].label),
      el("p", { class: "prose" }, el("span", inOwnLanguage(context), text), " ", ...sources.map(citation)),
    ),
  );
  return el("ol", { class: "reworded" }, ...items);
}

function shelf(title: string, open: boolean, items: Child[][]): Child {
  const list = el("ul", {}, ...items.map((item) => el("li", {}, ...item)));
  return items.length > 0 && el("details", { open }, el("summary", {}, title), list);
}

/** The rewording, and all that it lost or was denied. */
export function drawRewrite(context: ViewContext, { sentences, droppedThemes, rejected, notices }: Rewrite): Child[] {
  const own = inOwnLanguage(context);
  return [
    ...notices.map((notice) => el("p", { class: "note" }, notice)),
    sentenceList(context, sentences),
    shelf(
      `${count(droppedThemes.length, "theme")} left out`,
      true,
      droppedThemes.map(({ label, passage }) => [el("strong", own, label), quote(context, passage.id)]),
    ),
    shelf(
      `${count(rejected.length, "sentence")} of the model's failed the check`,
      false,
      rejected.map(({ text, problem }) => [el("s", own, text), el("p", { class: "muted" }, problem)]),
    ),
    el("p", { class: "muted" }, "The check can miss a fault. Open the sources of whatever matters."),
  ];
}
