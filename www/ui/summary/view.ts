import "./summary.css";
import type { Summary, SummaryFormat } from "../../lib/index.js";
import { el, setChildren } from "../dom.js";
import { count, readingTime } from "../format.js";
import { rewordButton } from "../reword/tool.js";
import { copyButton, downloadMenu } from "../save.js";
import type { View, ViewContext } from "../view.js";
import { lengthSlider, questionBox } from "./controls.js";
import { omittedSections, readersCuts } from "./left-out.js";
import { SentenceList } from "./sentences.js";

/** "180 of 1,200 words" and "saves 4 min". */
function savings({ stats }: Summary): string[] {
  const length = `${stats.words.toLocaleString("en")} of ${count(stats.sourceWords, "word")}`;
  const saved = readingTime(stats.sourceWords - stats.words);
  return saved ? [length, `saves ${saved}`] : [length];
}

function exportControls(context: ViewContext): HTMLElement[] {
  const { doc, draft } = context;
  const written = (format: SummaryFormat) => () => doc.exportSummary(format, draft.options);
  const json = () => `${JSON.stringify(draft.summary, null, 2)}\n`;
  return [
    copyButton(context, written("text")),
    downloadMenu(context, [
      { label: "Markdown, in order", suffix: "summary.md", type: "text/markdown", content: written("markdown") },
      { label: "Markdown, by theme", suffix: "themes.md", type: "text/markdown", content: written("grouped") },
      { label: "JSON", suffix: "summary.json", type: "application/json", content: json },
    ]),
  ];
}

export class SummaryView implements View {
  readonly label = "Summary";
  #list?: SentenceList;

  mount(panel: HTMLElement, context: ViewContext): void {
    const figures = el("p", { class: "figures muted" });
    const remarks = el("div", { class: "remarks" });
    const reworded = el("div");
    this.#list = new SentenceList(context);
    context.draft.watch((summary) => {
      figures.replaceChildren(...savings(summary).map((figure) => el("span", {}, figure)));
      setChildren(
        remarks,
        summary.notices.map((text) => el("p", { class: "note" }, text)),
      );
      context.announce([`Summary: ${savings(summary).join(", ")}.`, ...summary.notices].join(" "));
    });
    const shelves = [omittedSections(context, (id) => this.select(id)), readersCuts(context)];
    const body = el("div", { class: "summary-body" }, remarks, reworded, this.#list.element, ...shelves);
    const question = questionBox(context, () => body.scrollTo(0, 0));
    const inputs = el("div", { class: "summary-inputs" }, question, lengthSlider(context));
    const actions = el(
      "div",
      { class: "summary-actions" },
      rewordButton(context, reworded),
      ...exportControls(context),
    );
    const toolbar = el("div", { class: "toolbar" }, figures, actions);
    panel.classList.add("summary");
    panel.append(el("div", { class: "summary-controls" }, inputs, toolbar), body);
  }

  select(id: number): void {
    this.#list?.select(id);
  }
}
