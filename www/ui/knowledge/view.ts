import "./knowledge.css";
import type { KnowledgeFormat, KnowledgeMap } from "../../lib/index.js";
import { el, textBox } from "../dom.js";
import { count } from "../format.js";
import { type Download, downloadMenu } from "../save.js";
import type { View, ViewContext } from "../view.js";
import { Page } from "./page.js";
import { Painter } from "./painter.js";
import { type Shelf, shelves } from "./shelves.js";

/** Without it, Excel reads a CSV in the system's legacy encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

function downloads({ doc }: ViewContext, page: Page): Download[] {
  const file = (label: string, suffix: string, type: string, format: KnowledgeFormat) => ({
    label,
    suffix,
    type,
    content: () => doc.exportKnowledgeMap(format),
  });
  const table: Download = {
    label: "The open list, unfiltered (CSV)",
    get suffix() {
      return `${page.chosen?.category ?? "lists"}.csv`;
    },
    type: "text/csv",
    async content() {
      const lists = page.chosen?.category ? [page.chosen.category] : [];
      return BYTE_ORDER_MARK + (await doc.exportKnowledgeMap("csv", { lists }));
    },
  };
  return [
    file("Indexed summary (Markdown)", "indexed-summary.md", "text/markdown", "markdown"),
    table,
    file("JSON", "knowledge-map.json", "application/json", "json"),
    file("YAML", "knowledge-map.yaml", "application/yaml", "yaml"),
    {
      label: "Skill draft (SKILL.md)",
      suffix: "SKILL.md",
      fixed: true,
      type: "text/markdown",
      content: () => doc.skillDraft(),
    },
  ];
}

function sourceChoice({ sources }: KnowledgeMap): HTMLSelectElement {
  const options = sources.map(({ name, title }, index) => el("option", {}, name ?? title ?? `Document ${index + 1}`));
  const all = el("option", {}, `All ${count(sources.length, "document")}`);
  return el("select", { "aria-label": "Document", hidden: sources.length < 2 }, all, ...options);
}

/** An empty list is a finding too. */
function absences(all: Shelf[], { counts }: KnowledgeMap): HTMLElement | false {
  const names = all.flatMap(({ category }) => (category && counts[category] === 0 ? [category] : []));
  return names.length > 0 && el("p", { class: "knowledge-absent muted" }, `None found: ${names.join(", ")}.`);
}

export const knowledgeView: View = {
  label: "Knowledge",
  async mount(panel, context) {
    const map = await context.doc.knowledgeMap({ signal: context.signal });
    const painter = new Painter(context, map);
    const all = shelves(map, painter);
    const page = new Page(all);
    const search = textBox({ type: "search", placeholder: "Search the lists", "aria-label": "Search the lists" });
    const source = sourceChoice(map);
    const filter = () => {
      painter.sought = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      const only = source.selectedIndex - 1;
      return page.filter(
        ({ words, sources }) =>
          (only < 0 || sources.includes(only)) && painter.sought.every((word) => words.includes(word)),
      );
    };
    const refilter = () => context.announce(`${count(filter(), "result")}.`);
    search.addEventListener("input", refilter);
    source.addEventListener("change", refilter);
    filter();
    const toolbar = el("div", { class: "toolbar" }, search, downloadMenu(context, downloads(context, page)));
    const notices = map.notices.map((notice) => el("p", { class: "note" }, notice));
    panel.append(
      el("div", { class: "knowledge" }, toolbar, source, page.menu, ...notices, page.body, absences(all, map)),
    );
  },
};
