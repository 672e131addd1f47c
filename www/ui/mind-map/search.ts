import type { MindNode } from "../../lib/index.js";
import { el, textBox } from "../dom.js";
import { sentenceText } from "../text.js";
import type { ViewContext } from "../view.js";
import type { Explorer } from "./explorer.js";

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A field that finds words in all the labels and sentences, folded or not. Enter steps through the matches. */
export function searchField(context: ViewContext, explorer: Explorer): HTMLElement {
  const input = textBox({ type: "search", placeholder: "Find", "aria-label": "Find in the map" });
  const count = el("span", { class: "muted" });
  const textOf = ({ label, children, sentences }: MindNode) =>
    plain([label, ...(children.length > 0 ? [] : sentences.map((id) => sentenceText(context, id)))].join("\n"));
  let texts: string[] | undefined;
  let matches: MindNode[] = [];
  let place = 0;
  let unfolded: number[] = [];

  const show = (target: number) => {
    place = (target + matches.length) % (matches.length || 1);
    const match = matches[place];
    count.textContent = match ? `${place + 1} of ${matches.length}` : input.value.trim() && "No match";
    if (count.textContent) context.announce(match ? `${count.textContent}: ${match.label}` : count.textContent);
    if (match) unfolded = explorer.goTo(match, unfolded);
  };
  input.addEventListener("input", () => {
    const query = plain(input.value.trim());
    texts ??= explorer.tree.nodes.map(textOf);
    matches = query ? explorer.tree.nodes.filter(({ id }) => texts?.[id]?.includes(query)) : [];
    explorer.mark(matches);
    show(0);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") show(place + (event.shiftKey ? -1 : 1));
    if (event.key === "ArrowDown") explorer.focus();
  });
  // Once the reader moves on, what the search unfolded is theirs to keep.
  input.addEventListener("blur", () => {
    unfolded = [];
  });
  return el("div", { class: "mind-search" }, input, count);
}
