import "./summary.css";
import type { SummaryFormat } from "../../lib/index.js";
import { el, setChildren } from "../dom.js";
import { copyButton, downloadMenu } from "../save.js";
import type { SummaryTool, View, ViewContext } from "../view.js";
import { lengthSlider, questionBox } from "./controls.js";
import { omittedSections, readersCuts } from "./left-out.js";
import { notices, savings } from "./notices.js";
import { SentenceList } from "./sentences.js";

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
  readonly #tools: SummaryTool[];
  #list?: SentenceList;

  constructor(tools: SummaryTool[]) {
    this.#tools = tools;
  }

  mount(panel: HTMLElement, context: ViewContext): void {
    const figures = el("p", { class: "figures muted" });
    const remarks = el("div", { class: "remarks" });
    const toolPanels = el("div", { class: "tool-panels" });
    const tools = this.#tools.map((tool) => tool(context, toolPanels.appendChild(el("div"))));
    this.#list = new SentenceList(context);
    context.draft.watch((summary) => {
      const texts = notices(summary);
      figures.textContent = savings(summary);
      setChildren(
        remarks,
        texts.map((text) => el("p", { class: "note" }, text)),
      );
      context.announce([`Summary: ${savings(summary)}.`, ...texts].join(" "));
    });
    const shelves = [omittedSections(context, (id) => this.select(id)), readersCuts(context)];
    const body = el("div", { class: "summary-body" }, remarks, toolPanels, this.#list.element, ...shelves);
    const question = questionBox(context, () => body.scrollTo(0, 0));
    const inputs = el("div", { class: "summary-inputs" }, question, lengthSlider(context));
    const toolbar = el("div", { class: "toolbar" }, figures, ...tools, ...exportControls(context));
    panel.classList.add("summary");
    panel.append(el("div", { class: "summary-controls" }, inputs, toolbar), body);
  }

  select(id: number): void {
    this.#list?.select(id);
  }
}
