import "./mind-map.css";
import type { MindNode } from "../../lib/index.js";
import { button, el, setChildren } from "../dom.js";
import { type Download, downloadMenu } from "../save.js";
import { inOwnLanguage } from "../text.js";
import type { View, ViewContext } from "../view.js";
import { Explorer, ZOOM_STEP } from "./explorer.js";
import { svgToPng } from "./png.js";
import { searchField } from "./search.js";

const HINT = "Click a label to open its passage, or a dot to fold. Arrow keys move.";

/** Pictures show the map as it is unfolded; the outlines hold all that their readers can take. */
function downloads({ doc }: ViewContext, explorer: Explorer): Download[] {
  const picture = () => doc.exportMindMap("svg", { open: explorer.open });
  const file = (label: string, ending: string, type: string, content: Download["content"]) => ({
    label,
    suffix: `mind-map.${ending}`,
    type,
    content,
  });
  return [
    file("PNG picture", "png", "image/png", async () => svgToPng(await picture())),
    file("SVG picture", "svg", "image/svg+xml", picture),
    file("Markdown outline", "md", "text/markdown", () => doc.exportMindMap("markdown")),
    file("Mermaid", "mmd", "text/vnd.mermaid", () => doc.exportMindMap("mermaid")),
    file("Graphviz DOT", "dot", "text/vnd.graphviz", () => doc.exportMindMap("dot")),
  ];
}

function cameraButtons(explorer: Explorer): HTMLElement {
  const named = (name: string) => ({ "aria-label": name, title: name });
  return el(
    "div",
    { class: "mind-zoom" },
    button("−", () => explorer.camera.zoom(1 / ZOOM_STEP), named("Zoom out")),
    button("+", () => explorer.camera.zoom(ZOOM_STEP), named("Zoom in")),
    button("Fit", () => explorer.camera.fit(), { title: "Show all that is unfolded" }),
  );
}

export const mindMapView: View = {
  label: "Mind map",
  async mount(panel, context) {
    const map = await context.doc.mindMap({ signal: context.signal });
    const footnote = el("p", { class: "mind-footnote muted" }, el("span", {}, HINT));
    const linkTo = (leaf: MindNode) => {
      const follow = () => {
        explorer.goTo(leaf);
        explorer.focus();
      };
      return button(leaf.label, follow, { class: "link", ...inOwnLanguage(context) });
    };
    const explorer: Explorer = new Explorer(context, map, (node) => {
      const links = explorer.tree.linkedTo(node).map(linkTo);
      setChildren(footnote, [el("span", {}, links.length > 0 ? "Linked to" : HINT), ...links]);
    });
    const toolbar = el(
      "div",
      { class: "toolbar" },
      searchField(context, explorer),
      button("Reset", () => explorer.reset(), { title: "Fold the map as it opened" }),
      downloadMenu(context, downloads(context, explorer)),
    );
    const footer = el("div", { class: "mind-footer" }, footnote, cameraButtons(explorer));
    panel.append(el("div", { class: "mind-map" }, toolbar, explorer.element, footer));
    await explorer.start();
  },
};
