// Each export goes through the program that it is for, which must show every label as it was written.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mindmap } from "@mermaid-js/diagram-mindmap";
import mermaid from "@mermaid-js/mermaid-base";
import { instance as graphviz } from "@viz-js/viz";
import { DomUtils, parseDocument } from "htmlparser2";
import { Transformer } from "markmap-lib";
import { loadGlosa } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const HEADINGS = [
  `The "quoted" plan (draft) [v2] {x}`,
  "<script>alert(1)</script> &amp; <b>more</b>",
  "**bold** _low_ `code` ==hi== ++in++ x^2^ $$a$$",
  "港口「起重机」的（故障）",
  String.raw`C:\new\N "]; a -> b #1; %%{init}%% ::icon(x)`,
  "1. [link](https://example.org) fa:fa-car",
];

const glosa = await loadGlosa();
const blocks = HEADINGS.flatMap((text) => [
  { kind: "heading", level: 1, text },
  { text: `The crew wrote ${text} on the harbour wall. The mayor then read ${text} aloud.` },
]);
const doc = await glosa.analyze({ title: `A "map" <of> 中文`, blocks }, { effort: "fast" });
const map = await doc.mindMap();

const walk = (node) => [node, ...node.children.flatMap(walk)];
const squeeze = (text) => text.replace(/\s/g, "");
const expected = walk(map.root).map(({ label }) => squeeze(label));
const elements = (xml, name) => DomUtils.getElementsByTagName(name, parseDocument(xml, { xmlMode: true }));
const textsOf = (xml) => elements(xml, "text").map((text) => squeeze(DomUtils.textContent(text)));

test("the map under test holds the awkward labels", () => {
  assert.deepEqual(
    map.root.children.map(({ label }) => label),
    HEADINGS,
  );
});

test("SVG holds each label as text, and nothing but shapes", async () => {
  const svg = await doc.exportMindMap("svg");
  assert.deepEqual(textsOf(svg), expected);
  const names = new Set(elements(svg, () => true).map(({ name }) => name));
  assert.deepEqual(names, new Set(["svg", "title", "rect", "g", "path", "circle", "text", "tspan"]));
});

test("markmap reads the outline as the same tree", async () => {
  const { root } = new Transformer().transform(await doc.exportMindMap("markdown"));
  const shown = ({ content, children }) => {
    assert.doesNotMatch(content, /</, "no label becomes an element");
    return [DomUtils.textContent(parseDocument(content)), children.map(shown)];
  };
  const written = ({ label, children }) => [label, children.map(written)];
  assert.deepEqual(shown(root), written(map.root));
});

test("Mermaid draws each label, and takes a book", async () => {
  await mermaid.registerPlugins([mindmap]);
  const { svg } = await mermaid.render("map", await doc.exportMindMap("mermaid"));
  assert.deepEqual(textsOf(svg), expected);

  const book = await glosa.analyze(report(3000), { effort: "fast" });
  const drawn = await mermaid.render("book", await book.exportMindMap("mermaid"));
  assert.equal(drawn.diagramType, "mindmap");
  assert.ok(textsOf(drawn.svg).length > 8);
});

test("Graphviz draws each label, each branch and each cross-link", async () => {
  const viz = await graphviz();
  const svg = viz.renderString(await doc.exportMindMap("dot"), { format: "svg" });
  const nodes = elements(svg, "g").filter(({ attribs }) => attribs.class === "node");
  const drawn = nodes.map((node) => squeeze(DomUtils.textContent(DomUtils.getElementsByTagName("text", node))));
  assert.deepEqual(drawn.toSorted(), expected.toSorted());

  const looped = await glosa.analyze(report(120), { effort: "fast" });
  const { edges } = viz.renderJSON(await looped.exportMindMap("dot"));
  assert.equal(edges.filter(({ style }) => style !== "dashed").length, walk((await looped.mindMap()).root).length - 1);
  assert.ok(edges.some(({ style }) => style === "dashed"));
});
