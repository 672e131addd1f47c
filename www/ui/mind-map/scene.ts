import type { DrawnNode, MindMapDrawing, MindNode } from "../../lib/index.js";
import { el, svg } from "../dom.js";
import type { Tree } from "./tree.js";

const pixels = (value: number) => `${value}px`;

/** Puts a drawing on the page. Elements outlive a redrawing, so that they keep the focus and glide to their places. */
export class Scene {
  readonly #tree: Tree;
  readonly #links = svg("g", { class: "mind-links" });
  readonly #edges = svg("g");
  readonly #items: HTMLElement;
  readonly #shown = new Map<number, { item: HTMLElement; edge: SVGPathElement }>();
  readonly element: HTMLElement;

  constructor(tree: Tree, attributes: Record<string, string>) {
    this.#tree = tree;
    this.#items = el("div", { role: "tree", "aria-label": "Mind map", ...attributes });
    const lines = svg("svg", { "aria-hidden": true }, this.#links, this.#edges);
    this.element = el("div", { class: "mind-scene" }, lines, this.#items);
  }

  item(id: number): HTMLElement | undefined {
    return this.#shown.get(id)?.item;
  }

  /** The node whose element holds an event's target. */
  nodeAt(target: EventTarget | null): MindNode | undefined {
    const item = target instanceof Element ? target.closest<HTMLElement>("[role=treeitem]") : null;
    return item ? this.#tree.nodes[Number(item.dataset.id)] : undefined;
  }

  draw({ nodes, links, fontFamily }: MindMapDrawing): void {
    this.element.style.fontFamily = fontFamily;
    this.#links.replaceChildren(...links.map((d) => svg("path", { d })));
    const ids = new Set(nodes.map(({ id }) => id));
    for (const [id, { item, edge }] of this.#shown) {
      if (ids.has(id)) continue;
      item.remove();
      edge.remove();
      this.#shown.delete(id);
    }
    let previous: HTMLElement | undefined;
    for (const drawn of nodes) {
      const { item, edge } = this.#shown.get(drawn.id) ?? this.#add(drawn, previous);
      edge.setAttribute("d", drawn.edge);
      place(item, drawn);
      previous = item;
    }
  }

  #add({ id, depth, branch, boxed, leaf }: DrawnNode, previous: HTMLElement | undefined) {
    const node = this.#tree.nodes[id] as MindNode;
    const siblings = this.#tree.parent(node)?.children ?? [node];
    const item = el(
      "div",
      {
        role: "treeitem",
        class: ["mind-node", boxed && "boxed", leaf && "leaf"].filter(Boolean).join(" "),
        tabindex: -1,
        title: node.label,
        "data-id": id,
        "aria-label": node.label,
        "aria-level": depth + 1,
        "aria-posinset": siblings.indexOf(node) + 1,
        "aria-setsize": siblings.length,
      },
      el("span", { class: "mind-label", dir: "auto" }),
      !leaf && depth > 0 && el("span", { class: "mind-knob", title: "Fold or unfold" }),
    );
    const edge = svg("path", { "stroke-width": depth === 1 ? 2 : 1.2 });
    for (const element of [item, edge]) element.style.setProperty("--hue", `var(--hue-${branch})`);
    if (previous) previous.after(item);
    else this.#items.prepend(item);
    // In a list siblings share a stem, and each stretch of it should take the colour of the next one down.
    this.#edges.prepend(edge);
    this.#shown.set(id, { item, edge });
    return { item, edge };
  }
}

function place(item: HTMLElement, drawn: DrawnNode): void {
  if (!drawn.leaf) item.ariaExpanded = String(drawn.open);
  item.classList.toggle("mirrored", drawn.mirrored);
  Object.assign(item.style, {
    translate: `${pixels(drawn.x)} ${pixels(drawn.y)}`,
    width: pixels(drawn.width),
    height: pixels(drawn.height),
    paddingInline: pixels(drawn.padding),
    fontSize: pixels(drawn.fontSize),
    lineHeight: pixels(drawn.lineHeight),
    fontWeight: drawn.bold ? "bold" : "normal",
  });
  item.style.setProperty("--knob", `${pixels(drawn.knob[0] - drawn.x)} ${pixels(drawn.knob[1] - drawn.y)}`);
  item.firstElementChild?.replaceChildren(drawn.lines.join("\n"));
}
