import assert from "node:assert/strict";
import { test } from "node:test";
import { loadGlosa, runCli } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const glosa = await loadGlosa();

const BEES = `Honey bees live in colonies of many thousands. The queen bee lays all the eggs of the colony.
Worker bees gather nectar and pollen from flowers. They store honey in wax combs for the winter.
A beekeeper calms the hive with smoke. Varroa mites are the worst threat to honey bees.`.replaceAll("\n", " ");
const RAIL =
  `The railway company opened a new line through the mountains. Electric trains now cross the pass in an hour.
The longest rail tunnel took nine years to dig. Ticket prices will rise next spring.
Freight trains use the railway at night. Two old stations along the railway were rebuilt.`.replaceAll("\n", " ");
const BREAD = `Sourdough bread rises without bought yeast. The baker feeds the starter with flour and water.
The dough rests overnight in a cool room. A very hot oven gives the loaf its crust.
Rye flour makes a denser dough than wheat. Sourdough bread keeps fresh for a week.`.replaceAll("\n", " ");

const walk = (node) => [node, ...node.children.flatMap(walk)];
const labels = (nodes) => nodes.map(({ label }) => label);

/** Maps `input`, and checks what holds of every map. */
async function mapOf(input, options) {
  const doc = await glosa.analyze(input, options);
  const [map, outline] = [await doc.mindMap(), await doc.outline()];
  doc.dispose();
  const nodes = walk(map.root);
  for (const [index, { id, label, children, sentences, best, start, end }] of nodes.entries()) {
    assert.equal(id, index);
    assert.ok(label.trim(), "every node has a label");
    assert.ok(sentences.includes(best));
    assert.ok(start <= outline.sentences[best].start && outline.sentences[best].end <= end);
    if (children.length === 0) {
      assert.ok(sentences.length === 1, `the leaf "${label}" has ${sentences.length} sentences`);
      continue;
    }
    assert.ok(children.length >= 2 && children.length <= 7, `"${label}" has ${children.length} children`);
    assert.equal(new Set(labels(children)).size, children.length, `the children of "${label}" differ`);
    const below = children.flatMap((child) => child.sentences);
    assert.deepEqual(
      below.toSorted((a, b) => a - b),
      sentences,
    );
  }
  assert.ok(map.segments.every(({ start, end }, at) => start < end && start >= (map.segments[at - 1]?.end ?? 0)));
  return { ...map, nodes, text: doc.text };
}

test("a text without headings is cut where its subject changes, and each part is named", async () => {
  const { root, segments, text, phrases } = await mapOf(`🐝 ${BEES} ${RAIL} ${BREAD}`);
  assert.deepEqual(
    segments.map(({ start, end }) => text.slice(start, end)),
    [`🐝 ${BEES}`, RAIL, BREAD],
  );
  const [bees, rail, bread] = labels(root.children);
  assert.match(bees, /^Honey bees/);
  assert.match(rail, /rail/i);
  assert.match(bread, /^Sourdough bread/);
  assert.ok(
    ["honey bees", "sourdough bread"].every((phrase) => phrases.slice(0, 5).join().toLowerCase().includes(phrase)),
  );
});

test("a leaf is the sentence that its offsets point to", async () => {
  const { nodes, text } = await mapOf(`𝒜 is a letter from outside the basic plane. ${BEES}\n\n${RAIL}`);
  const leaves = nodes.filter(({ kind }) => kind === "sentence");
  assert.ok(leaves.length >= 7);
  for (const { label, start, end } of leaves) assert.equal(text.slice(start, end), label);
});

test("the author's headings are the branches", async () => {
  const { root } = await mapOf(
    `# Country notes\n\n## Hives\n\n${BEES}\n\n## Trades\n\n### Rails\n\n${RAIL}\n\n### Ovens\n\n${BREAD}`,
  );
  assert.equal(root.label, "Country notes");
  assert.deepEqual(labels(root.children), ["Hives", "Trades"]);
  assert.deepEqual(labels(root.children[1].children), ["Rails", "Ovens"]);
});

test("a heading that is only a number gains a phrase, and one over a single sentence joins it", async () => {
  const { root } = await mapOf(
    `## CHAPTER I\n\n${BEES}\n\n## CHAPTER II\n\n${BREAD}\n\n## Thanks\n\nThe village library lent every book.`,
  );
  const [first, second, third] = labels(root.children);
  assert.match(first, /^Chapter I: .*bees/i);
  assert.match(second, /^Chapter II: .*(bread|dough)/i);
  assert.equal(third, "Thanks: The village library lent every book.");
});

test("a shouted heading is calmed but for its acronyms, a repeated one goes on, and thanks are left out", async () => {
  const [rules, thanks] = [
    "## THE RULES OF THE RSPB",
    "## Acknowledgements\n\nWe thank the library. We thank our readers.",
  ];
  const { root } = await mapOf(
    [rules, `${BEES} The RSPB agrees.`, rules, RAIL, "## Ovens", BREAD, thanks].join("\n\n"),
  );
  assert.deepEqual(labels(root.children), ["The Rules of the RSPB", "Ovens"]);
});

test("a group of chapters is named by its range, and a shouted title adds no level", async () => {
  const chapters = Array.from(
    { length: 24 },
    (_, n) =>
      `### Chapter ${n + 1}: What befell on the morning of day ${n + 1}\n\n${report(6, n + 1).replace(/^#.*/, "")}`,
  );
  const { root } = await mapOf(`# The Long Year\n\n## THE LONG YEAR\n\n${chapters.join("\n\n")}`, { effort: "fast" });
  assert.equal(root.label, "The Long Year");
  for (const label of labels(root.children)) assert.match(label, /^Chapters? \d+(–\d+)?: /);
});

test("long appendices are grouped before a short part of the body is hidden", async () => {
  const section = (title, sentences, seed) => `## ${title}\n\n${report(sentences, seed).replace(/^#.*/, "")}`;
  const body = ["Scope", "Ports", "Ships", "Crews", "Conclusions", "Recommendations"];
  const appendices = ["I", "II", "III"].map((number, n) => section(`Appendix ${number}: Tables`, 24, 10 + n));
  const text = [...body.map((title, n) => section(title, 4, n + 1)), ...appendices].join("\n\n");
  assert.deepEqual(labels((await mapOf(text, { effort: "fast" })).root.children).slice(0, 6), body);
});

test("each of several sources is a branch", async () => {
  const { root } = await mapOf([new File([BEES], "bees.txt"), new File([RAIL], "rail.txt")]);
  assert.deepEqual(labels(root.children), ["bees.txt", "rail.txt"]);
});

test("one sentence, or the same one many times, is a root alone", async () => {
  const sentence = "The lighthouse keeper climbed the stairs.";
  for (const text of [sentence, `${sentence} `.repeat(300)]) {
    const { nodes, links } = await mapOf(text);
    assert.deepEqual([labels(nodes), nodes[0].kind, links], [[sentence], "root", []]);
  }
});

test("texts with no phrase to speak of still give a map", async () => {
  for (const text of [
    "It is. So be it. Is it so? It was. Be it so. So it is.",
    "1 2 3. 4 5 6.",
    "# Only a heading",
    "x".repeat(5000),
  ]) {
    await mapOf(text);
  }
});

test("Chinese gets phrases, not whole clauses", async () => {
  const { phrases } = await mapOf(
    "人工智能正在改变医院。医生用人工智能阅读影像。有人担心人工智能带来风险。高速铁路连接两座城市。高速铁路票价明年上涨。",
  );
  assert.deepEqual(phrases.slice(0, 2), ["人工智能", "高速铁路"]);
});

test("a long text keeps every heading, grouped, and its picture opens folded", async () => {
  const text = report(2000);
  const { nodes } = await mapOf(text, { effort: "fast" });
  assert.deepEqual(labels(nodes.filter(({ kind }) => kind === "section")), text.match(/(?<=## ).*/g));
  const doc = await glosa.analyze(text, { effort: "fast" });
  assert.ok((await doc.drawMindMap()).nodes.length <= 57);
});

test("loops become links between leaves that hold their sentences", async () => {
  const { nodes, links } = await mapOf(report(120));
  assert.ok(links.length > 0);
  for (const { from, to, sentences } of links) {
    for (const id of [from, to]) {
      assert.equal(nodes[id].kind, "sentence");
      assert.ok(nodes[id].sentences.some((sentence) => sentences.includes(sentence)));
    }
  }
});

test("no two nodes of a drawing overlap, at any width", async () => {
  const doc = await glosa.analyze(report(120), { effort: "fast" });
  for (const width of [340, 800, 1400]) {
    const drawing = await doc.drawMindMap({ depth: 9, width });
    assert.equal(drawing.nodes.length, walk((await doc.mindMap()).root).length);
    for (const [at, a] of drawing.nodes.entries()) {
      assert.ok(a.x >= 0 && a.y >= 0 && a.x + a.width <= drawing.width && a.y + a.height <= drawing.height);
      const meets = (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      assert.equal(drawing.nodes.slice(at + 1).find(meets), undefined);
    }
    if (width === 340) assert.ok(drawing.width <= width, "a narrow drawing needs no sideways pan");
  }
});

test("an aborted map and a wrong option leave the document usable", async () => {
  const doc = await glosa.analyze(report(300), { effort: "fast" });
  await assert.rejects(doc.mindMap({ signal: AbortSignal.abort() }), { code: "aborted" });
  await assert.rejects(doc.exportMindMap("pdf"), { code: "invalid-option", message: /mermaid/ });
  await assert.rejects(doc.exportMindMap("svg", { depth: -1 }), { code: "invalid-option", message: /depth/ });
  assert.ok((await doc.mindMap()).root.children.length > 1);
});

test("the CLI prints the API's map, and cuts an outline at a depth", async () => {
  const text = `# Notes\n\n## Hives\n\n${BEES}\n\n## Rails\n\n${RAIL}`;
  const map = await (await glosa.analyze(text)).mindMap();
  assert.deepEqual(JSON.parse(runCli(["map", "--format", "json"], text).stdout), map);
  assert.equal(runCli(["map", "--depth", "1", "--effort", "fast"], text).stdout, "# Notes\n\n- Hives\n- Rails\n");
});
