// One suite over every format, which Node and Chromium both run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { docxParts, epubParts, makePdf, makeZip, stack } from "./make-files.mjs";

const MB = 2 ** 20;

export const fixturePage = (name) => readFileSync(new URL(`../fixtures/pages/${name}.html`, import.meta.url), "utf8");

/** What was read, with a "kind: text" line for each block, or the error. It also runs inside the page. */
export async function describeReading(glosa, input) {
  try {
    const doc = await glosa.analyze(input, { effort: "fast" });
    const { blocks, sentences } = await doc.outline();
    const textOf = (block) =>
      doc.text.slice(sentences[block.firstSentence].start, sentences[block.endSentence - 1].end);
    const lines = blocks.map((block) => `${block.kind}${block.level || ""}: ${textOf(block)}`);
    const places = blocks.map(({ locator }) => locator?.page ?? locator?.chapter);
    doc.dispose();
    return { title: doc.title, text: doc.text, lines, places, reading: doc.sources[0].reading };
  } catch ({ code, message }) {
    return { code, message };
  }
}

const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (runs, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;
const styled = (text, style) => paragraph(run(text), `<w:pStyle w:val="${style}"/>`);
const style = (id, inner) => `<w:style w:styleId="${id}">${inner}</w:style>`;
const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join("")}</w:tr>`;
const box = `<w:txbxContent>${paragraph(run("A note in a box."))}</w:txbxContent>`;

export const DOCX = docxParts(
  [
    styled("Ferry report", "Titel"),
    styled("Costs 2", "Verzeichnis1"),
    styled("Costs", "Kapitel"),
    paragraph(
      `${run("The boat cost ")}<w:del>${run("three")}</w:del><w:ins>${run("two")}</w:ins>${run(" million &amp; no more.")}` +
        `${run("SECRET", "<w:vanish/>")}<w:r><w:instrText>PAGEREF x</w:instrText><w:footnoteReference w:id="1"/></w:r>`,
      '<w:rPr><w:vanish/></w:rPr><w:tabs><w:tab w:pos="1"/></w:tabs>',
    ),
    paragraph(run("Savings", "<w:b/>")),
    paragraph(run("Fuel is cheaper."), '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="3"/></w:numPr>'),
    `<w:tbl>${row("Fare", "Price")}${row("Adult", "4")}</w:tbl>`,
    paragraph(`<w:r><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:r>${run("The pier is new.")}`),
  ].join(""),
  {
    styles:
      style("Titel", '<w:name w:val="Title"/>') +
      style("Verzeichnis1", '<w:name w:val="toc 1"/>') +
      style("berschrift1", '<w:name w:val="heading 1"/>') +
      style("Kapitel", '<w:name w:val="Kapitel"/><w:basedOn w:val="berschrift1"/>'),
    footnotes: `<w:footnote w:id="1">${paragraph(run("At last year's prices."))}</w:footnote>`,
  },
);

const CHAPTERS = {
  "title.xhtml": '<section epub:type="titlepage"><p>Printed on the island.</p></section>',
  "z one.xhtml": '<h1>Leaving</h1><p>The boat<a id="p1"/> left&nbsp;at seven.<span epub:type="pagebreak">2</span></p>',
  "m.xhtml": '<p>Gulls followed it.</p><p id="two">Arriving</p><p>It came in early.</p>',
};
const CONTENTS = [
  ["z%20one.xhtml", "Leaving"],
  ["m.xhtml#two", "Arriving"],
];
export const EPUB = epubParts(CHAPTERS, CONTENTS);

const furniture = (number) => [
  { text: "Journal of Island Transport", y: 30, size: 8 },
  { text: String(number), x: 300, y: 760 },
];
const LEFT = [
  "The council bought a second-hand boat and had",
  "it refitted at the yard on the mainland, where in-",
  "spectors found that the hull was sound but that",
];
const RIGHT = [
  "both engines were worn, so that the work took",
  "all summer and the first crossing, which had",
  "been promised for the spring, was not made until",
];
export const PDF = makePdf([
  [
    ...furniture(1),
    { text: "The Skarra Ferry", y: 80, size: 18, font: "Bold" },
    // Drawn row by row, across the columns.
    ...[...stack(LEFT, 72, 120), ...stack(RIGHT, 320, 120)].sort((a, b) => a.y - b.y),
  ],
  furniture(2),
  [
    ...furniture(3),
    { text: "the middle of October.", y: 80 },
    { text: "Fares", y: 110, font: "Bold" },
    { text: "Children travel free on school days.", y: 126 },
  ],
]);

export function assertArticle({ title, lines, text, reading }) {
  assert.equal(title, "The ferry returns to Skarra");
  assert.deepEqual(
    lines.map((line) => line.slice(0, 46)),
    [
      "heading1: The ferry returns to Skarra",
      "paragraph: After three winters without a boat,",
      "paragraph: The first crossing left at seven on",
      "paragraph: The council bought the boat second-",
      "heading2: What changes",
      "paragraph: Islanders expect three things of th",
      "list-item1: Fresh bread by nine",
      "list-item2: Rolls on Saturdays",
      "list-item1: A doctor twice a week",
      "caption: The boat at the new pier",
      "table: Fare\tPrice",
      "table: Adult\t£4",
      "paragraph: The school, which had been due to c",
      "paragraph: Fishermen are less pleased, as the ",
    ],
  );
  assert.match(text, /forty passengers, two tractors and a piano\. It arrived .*hand & refitted .* communities\./s);
  assert.ok(reading.share > 0.25 && reading.share < 0.45, `share ${reading.share}`);
}

/** Pages that are no plain article, and what must be read of each. */
export const OTHER_PAGES = {
  thread: ["stays flat.\n\nWhat am I", "too cold", "nine hours", "That fixed it"],
  question: ["one good saw", "teeth on both edges", "sawing offcuts"],
  builder: ["A flat roof", "Wind is the price", "about the stairs"],
  list: ["The ferry returns", "go to auction", "twice as many pups", "Tide tables"],
  manual: ["one connection", "tern.open()\n    .retry(3) # at most", "Seconds to wait", "Cookies that", "clear method"],
};

export function assertHolds(text, parts) {
  for (const part of parts) assert.ok(text.includes(part), `"${part}" is missing from: ${text}`);
  assert.doesNotMatch(text, /NOISE/);
}

/** `read(bytes, name)` gives `describeReading` of that file. */
export function testFormats(read) {
  test("an HTML file gives its article alone", async () => assertArticle(await read(fixturePage("article"), "a.html")));

  for (const [name, parts] of Object.entries(OTHER_PAGES)) {
    test(`an HTML ${name} gives its main text`, async () =>
      assertHolds((await read(fixturePage(name), "")).text, parts));
  }

  test("an HTML fragment is read, and so is a page that is one preformatted text", async () => {
    assert.equal((await read("<p>One <b>short</b> line.<p>Another.", "note.htm")).text, "One short line.\n\nAnother.");
    const { lines } = await read("<html><pre>The boat is late.\n\nIt sails at noon.</pre>", "mail.html");
    assert.deepEqual(lines, ["paragraph: The boat is late.", "paragraph: It sails at noon."]);
  });

  test("a thread gives its replies, however long its first post", async () => {
    const long = "<p>The loaf stays flat, although I proof it for hours and follow the recipe to the letter.".repeat(
      12,
    );
    const reply = "<p>Your kitchen is too cold.";
    const post = (id, text) => `<div id="post_${id}" class="topic-body"><div class="cooked">${text}</div></div>`;
    const question = `<div class="question"><div>${long}</div></div><div id="answers"><div>${reply}</div></div>`;
    for (const thread of [post(1, long) + post(2, reply), question])
      assertHolds((await read(`<main>${thread}</main>`, "a.html")).text, ["stays flat", "too cold"]);
  });

  test("a page keeps its warnings, and loses its struck words, note marks and maintenance notices", async () => {
    const page = `<table class="ambox"><tr><td>NOISE: this article needs more citations.</table>
      <p>The fare is <del>NOISE</del> four pounds.<a class="footnote-anchor" href="#n">NOISE</a>
      It rose in May.<sup class="reference">NOISE</sup> ${"The boat sails at noon on every day. ".repeat(20)}
      <aside class="admonition"><p>Never board in a gale.</aside><aside><p>NOISE about other things.</aside>`;
    assertHolds((await read(page, "a.html")).text, ["The fare is four pounds. It rose in May. The", "Never board"]);
  });

  test("a wiki's formula leaves no hole in its sentence", async () => {
    const formula = '<span class="mwe-math-mathml-inline" style="display: none"><math><mi>x</mi></math></span><img>';
    assert.equal((await read(`<p>The load is ${formula} tons.`, "a.html")).text, "The load is x tons.");
  });

  test("raised numbers stay raised", async () => {
    const expected = "It holds 10⁶ m³ at 10⁻² bar on the 4th.";
    const html = "<p>It holds 10<sup>6</sup> m<sup>3</sup> at 10<sup>−2</sup> bar on the 4<sup>th</sup>.";
    const parts = html.slice(3).split(/<\/?sup>/);
    const runs = parts.map((part, index) => run(part, index % 2 ? '<w:vertAlign w:val="superscript"/>' : ""));
    assert.equal((await read(html, "a.html")).text, expected);
    assert.equal((await read(makeZip(docxParts(paragraph(runs.join("")))), "a.docx")).text, expected);
  });

  test("exponents stay raised in formulas and where a style sheet raises them", async () => {
    const expected = "It holds 10⁶ litres.";
    const sentence = (power) => `<p>It holds ${power} litres.</p>`;
    const styled = sentence('10<span class="c1 c2">6</span>');
    for (const html of [
      sentence("<math><msup><mn>10</mn><mn>6</mn></msup></math>"),
      sentence('10<span style="vertical-align: super">6</span>'),
      `<style>.c1{color:red}span.c2{vertical-align:super}</style>${styled}`,
    ])
      assert.equal((await read(html, "a.html")).text, expected);
    const book = { ...epubParts({ "a.xhtml": styled }), "book/a.css": ".c2 { position: relative; top: -0.33em }" };
    book["book/book.opf"] = book["book/book.opf"].replace("<item ", '<item href="a.css" media-type="text/css"/><item ');
    assert.equal((await read(makeZip(book), "a.epub")).text, expected);
    const part = (name, text) => `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;
    const formula = `<m:sSup>${part("e", 10)}${part("sup", 6)}</m:sSup>${run(" or ")}<m:f>${part("num", 1)}${part("den", 2)}</m:f>`;
    assert.equal((await read(makeZip(docxParts(paragraph(formula))), "a.docx")).text, "10⁶ or 1/2");
  });

  test("a manual's section is read whatever its subject, and its readers' comments are not", async () => {
    const prose = (subject) => `<p>${`This part of the manual explains ${subject} in full. `.repeat(6)}</p>`;
    const subjects = ["Names", "Comments", "Cookies", "Navigation", "Numbers"];
    for (const tag of ["section", "div"]) {
      const section = (name, inner = prose(name)) =>
        `<${tag} id="${name.toLowerCase()}"><h2>2. ${name}</h2>${inner}</${tag}>`;
      const manual = subjects.map((name) => section(name)).join("");
      const posted = section("Comments", `<div class="comment">${prose("NOISE")}</div>`);
      const page = `<div>${manual}${posted}</div>${section("Comments", prose("NOISE"))}`;
      assertHolds(
        (await read(page, "a.html")).text,
        subjects.map((name) => `explains ${name}`),
      );
    }
  });

  test("an e-mail in MIME encoding is refused, and one in plain text is read", async () => {
    const mail = (encoding, body) =>
      `From: a@example.org\r\nMIME-Version: 1.0\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n${body}`;
    assert.match((await read(mail("quoted-printable", "It=E2=80=99s late."), "a.eml")).message, /MIME encoding/);
    const { lines } = await read(mail("8bit", "It’s late."), "a.eml");
    assert.deepEqual(
      lines.filter((line) => !line.startsWith("furniture")),
      ["paragraph: It’s late."],
    );
  });

  test("a PDF is read by columns and across pages, without its margins", async () => {
    const { title, lines, places, reading } = await read(PDF, "report.pdf");
    assert.equal(title, "The Skarra Ferry");
    assert.deepEqual(lines, [
      "heading1: The Skarra Ferry",
      `paragraph: ${[...LEFT, ...RIGHT].join(" ").replace("in- ", "in")} the middle of October.`,
      "heading2: Fares",
      "paragraph: Children travel free on school days.",
    ]);
    assert.deepEqual([places, reading.pages, reading.pagesWithoutText], [[1, 1, 3, 3], 3, [2]]);
  });

  test("a PDF's stream is read when it is compressed, and when its checksum is missing", async () => {
    const noise = Array.from({ length: 3000 }, (_, index) => `% ${index * 7919}\n`).join("");
    const bytes = deflateSync(`${noise}BT /Plain 10 Tf 72 700 Td (The boat is late.) Tj ET`);
    for (const content of [bytes, bytes.subarray(0, -4)])
      assert.equal(
        (await read(makePdf([{ filter: "/FlateDecode", bytes: content }]), "a.pdf")).text,
        "The boat is late.",
      );
  });

  test("a Japanese PDF is read through its character map", async () => {
    const lines = ["島と本土を結ぶ船は三年ぶりに運航を再", "開した。最初の便は七時に出た。"];
    assert.equal((await read(makePdf([stack(lines, 72, 100, { font: "Japanese" })]), "ja.pdf")).text, lines.join(""));
  });

  test("a DOCX is read as Word shows it with all changes accepted", async () => {
    const { title, lines } = await read(makeZip(DOCX), "report.docx");
    assert.equal(title, "Ferry report");
    assert.deepEqual(lines, [
      "heading1: Ferry report",
      "furniture: Costs 2",
      "heading1: Costs",
      "paragraph: The boat cost two million & no more.",
      "heading2: Savings",
      "list-item2: Fuel is cheaper.",
      "table: Fare\tPrice",
      "table: Adult\t4",
      "paragraph: A note in a box.",
      "paragraph: The pier is new.",
      "reference: At last year's prices.",
    ]);
  });

  for (const version of [2, 3]) {
    test(`an EPUB ${version} is read in spine order, with its chapters`, async () => {
      const { title, lines, places } = await read(makeZip(epubParts(CHAPTERS, CONTENTS, version)), "book.epub");
      assert.equal(title, "The Ferry");
      assert.deepEqual(lines, [
        "furniture: Printed on the island.",
        "heading1: Leaving",
        "paragraph: The boat left at seven.",
        "paragraph: Gulls followed it.",
        "heading1: Arriving",
        "paragraph: It came in early.",
      ]);
      assert.deepEqual(places.slice(1), ["Leaving", "Leaving", "Leaving", "Arriving", "Arriving"]);
    });
  }

  test("a stray NUL or old line ends do no harm", async () => {
    assert.deepEqual((await read("The boat is late.\0\n", "a.txt")).lines, ["paragraph: The boat is late."]);
    assert.equal(
      (await read("<html><pre>The boat\ris late.\r\nWait.</pre>", "a.html")).text,
      "The boat\nis late.\nWait.",
    );
  });

  test("content decides the format, and a byte-order mark changes nothing", async () => {
    assert.equal((await read(PDF, "notes.txt")).title, "The Skarra Ferry");
    assert.equal((await read(makeZip(DOCX), "report.pdf")).title, "Ferry report");
    assert.equal((await read("\ufeffThe café opens at nine.", "a.txt")).text, "The café opens at nine.");
    assert.equal((await read("A PDF starts with %PDF-1.4 as a rule.", "a.txt")).code, undefined);
  });

  const locked = '<encryption><CipherReference URI="book/text/m.xhtml"/></encryption>';
  const office = (stream) => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
  const main = "word/document.xml";
  const many = () => Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [index, ""]));
  const blanks = () => deflateSync(Buffer.alloc(201 * MB, " "), { level: 1 });
  const inflating = (filter, bytes) => makePdf([[{ text: "The boat is late.", y: 100 }], { filter, bytes }]);
  const refusals = [
    ["bomb.pdf", () => inflating("/FlateDecode", blanks()), "too-large", /inflated.*200 MB/],
    ["twice.pdf", () => inflating("[/FlateDecode /FlateDecode]", deflateSync(blanks())), "too-large", /200 MB/],
    // Each pair of bytes stands for 128 spaces. pdf.js decodes this filter in its own code.
    ["runs.pdf", () => inflating("/RunLengthDecode", Buffer.alloc(4 * MB, "8120", "hex")), "too-large", /200 MB/],
    ["scan.pdf", () => makePdf([[], []]), "no-text", /OCR/],
    ["locked.pdf", () => makePdf([[]], { locked: true }), "password-protected", /password/],
    ["cut.pdf", () => PDF.subarray(0, 200), "unreadable", /truncated or damaged/],
    ["login.pdf", () => "<!doctype html><p>Sign in.", "unreadable", /labelled PDF but holds a web page/],
    ["cut.docx", () => makeZip(DOCX).subarray(0, 600), "unreadable", /truncated or damaged/],
    ["locked.docx", () => office("EncryptedPackage"), "password-protected", /password/],
    ["zipped.docx", () => makeZip(DOCX, { encrypted: true }), "password-protected", /password/],
    ["old.doc", () => office("WordDocument"), "unreadable", /older Office/],
    ["blank.docx", () => makeZip(docxParts("<w:p/>")), "no-text", /no text/],
    ["sheet.xlsx", () => makeZip({ "xl/workbook.xml": "" }), "unreadable", /Excel/],
    ["nested.zip", () => makeZip({ "a.docx": makeZip(DOCX) }), "unreadable", /no DOCX or EPUB/],
    ["bomb.docx", () => makeZip(DOCX, { sizes: { [main]: 201 * MB } }), "too-large", /inflated.*200 MB/],
    ["understated.docx", () => makeZip(DOCX, { sizes: { [main]: 10 } }), "unreadable", /damaged/],
    ["many.epub", () => makeZip(many()), "too-large", /20000 files/],
    ["long.docx", () => makeZip(docxParts(paragraph(run("word ".repeat(MB))).repeat(5))), "too-large", /20 MB/],
    ["drm.epub", () => makeZip({ ...EPUB, "META-INF/encryption.xml": locked }), "password-protected", /DRM/],
    ["deep.html", () => `${"<div>".repeat(2001)}Text.`, "too-large", /nested deeper/],
    ["latin1.txt", () => Buffer.from("Le café est fermé.", "latin1"), "unreadable", /not UTF-8/],
    ["utf16.txt", () => Buffer.from("The shop is shut.", "utf16le"), "unreadable", /UTF-16/],
    ["utf16.html", () => Buffer.from("<p>The shop is shut.</p>", "utf16le"), "unreadable", /UTF-16/],
    ["photo.txt", () => Buffer.from("89504e470d0a1a0a", "hex"), "unreadable", /picture/],
    ["empty.pdf", () => "", "empty-input", /empty|no text/],
  ];
  for (const [name, make, code, message] of refusals) {
    test(`${name} is refused with its cause, and the next call works`, async () => {
      const refusal = await read(make(), name);
      assert.equal(refusal.code, code, refusal.message);
      assert.match(refusal.message, message);
      assert.equal((await read("All is well.", "next.txt")).text, "All is well.");
    });
  }
}
