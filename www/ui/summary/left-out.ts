import type { OmittedSection } from "../../lib/index.js";
import { button, type Child, el, setChildren } from "../dom.js";
import { count } from "../format.js";
import { inOwnLanguage, sectionTitle, sentenceText, textDirection } from "../text.js";
import type { ViewContext } from "../view.js";

const FIRST_SHOWN = 8;
const MORE_SHOWN = 100;

/** A titled list that hides while empty and keeps the keyboard's place when an entry goes. */
function shelf(title: string, context: ViewContext) {
  const list = el("ul");
  const element = el(
    "section",
    { class: "shelf", dir: textDirection(context) },
    el("h2", { class: "caption" }, title),
    list,
  );
  const fill = (entries: Child[][]) => {
    const focused = [...list.children].findIndex((entry) => entry.matches(":focus-within"));
    setChildren(
      list,
      entries.map((entry) => el("li", {}, ...entry)),
    );
    element.hidden = entries.length === 0;
    if (focused < 0) return;
    const next = (list.children[focused] ?? list.lastElementChild)?.querySelector("button");
    (next ?? element.closest<HTMLElement>("[role=tabpanel]"))?.focus({ preventScroll: true });
  };
  return { element, fill };
}

/** The sections that gave nothing. One click brings a section's best sentence into the summary. */
export function omittedSections(context: ViewContext, select: (id: number) => void): HTMLElement {
  const { draft } = context;
  const { element, fill } = shelf("Not covered", context);
  let shown = FIRST_SHOWN;
  let expanding: number | undefined;
  const entry = ({ id, title, words, best }: OmittedSection) => {
    const label = title === context.outline.sections[id]?.title ? sectionTitle(context, id) : title;
    const expand = () => {
      expanding = best.id;
      draft.pin(best.id);
      context.reveal(best.id);
    };
    const name = el("span", { class: "shelf-name", ...inOwnLanguage(context) }, label);
    const size = el("bdi", { class: "muted" }, ` ${count(words, "word")} `);
    return [button([name, size, el("span", { class: "shelf-verb" }, "Expand")], expand)];
  };
  const draw = () => {
    const sections = draft.summary.omittedSections.filter(({ id }) => !draft.choices.excludeSections.includes(id));
    const showMore = () => {
      shown += MORE_SHOWN;
      draw();
    };
    const more =
      sections.length > shown && button(el("bdi", {}, `${count(sections.length - shown, "more section")}…`), showMore);
    fill([...sections.slice(0, shown).map(entry), ...(more ? [[more]] : [])]);
    if (expanding !== undefined) select(expanding);
    expanding = undefined;
  };
  draft.watch(draw);
  return element;
}

/** The sentences and sections that the reader took out, each one click from coming back. */
export function readersCuts(context: ViewContext): HTMLElement {
  const { draft } = context;
  const { element, fill } = shelf("You left out", context);
  const entry = (kind: string, text: string, restore: () => void) => {
    const name = el("span", { class: "shelf-name", ...inOwnLanguage(context) }, text);
    const verb = el("span", { class: "shelf-verb" }, "Restore");
    return [button([name, el("span", { class: "muted" }, ` ${kind} `), verb], restore)];
  };
  draft.watch(() => {
    const { exclude, excludeSections } = draft.choices;
    fill([
      ...excludeSections.map((id) => entry("section", sectionTitle(context, id), () => draft.restoreSection(id))),
      ...exclude.map((id) => entry("sentence", sentenceText(context, id), () => draft.release(id))),
    ]);
  });
  return element;
}
