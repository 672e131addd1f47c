// One text, written in each format that Glosa reads.
import { docxParts, epubParts, makePdf, makeZip, stack } from "../../tests/support/make-files.mjs";

const LINES_PER_PAGE = 52;
const SECONDS_PER_CUE = 4;

const escapeXml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const wrap = (text, width) => text.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)`, "g")) ?? [];
const clock = (seconds) => `${new Date(1000 * seconds).toISOString().slice(11, 19)},000`;

/** The opening `words` of the documents, as sections of `{ title, paragraphs }`. */
export function sectionsOf(documents, words) {
  let left = words;
  const fits = (paragraph) => {
    left -= paragraph.split(" ").length;
    return left >= 0;
  };
  const sections = documents.map(({ title, text }) => ({ title, paragraphs: text.split(/\n+/).filter(fits) }));
  return sections.filter(({ paragraphs }) => paragraphs.length > 0);
}

function pdf(sections) {
  const lines = sections.flatMap(({ title, paragraphs }) =>
    [title, ...paragraphs].flatMap((text) => [...wrap(text, 90), ""]),
  );
  const pages = Array.from({ length: Math.ceil(lines.length / LINES_PER_PAGE) }, (_, page) =>
    stack(lines.slice(page * LINES_PER_PAGE, (page + 1) * LINES_PER_PAGE), 72, 72),
  );
  return makePdf(pages);
}

/** Maps each file ending to the file's bytes. */
export function inEveryFormat(sections) {
  const plain = (mark) => sections.flatMap(({ title, paragraphs }) => [mark + title, ...paragraphs]).join("\n\n");
  const html = ({ title, paragraphs }) =>
    `<h2>${escapeXml(title)}</h2>${paragraphs.map((text) => `<p>${escapeXml(text)}</p>`).join("")}`;
  const paragraph = (text) => `<w:p><w:r><w:t>${escapeXml(text)}</w:t></w:r></w:p>`;
  const cue = (text, index) =>
    `${index + 1}\n${clock(SECONDS_PER_CUE * index)} --> ${clock(SECONDS_PER_CUE * (index + 1))}\n${text}\n`;
  return {
    txt: Buffer.from(plain("")),
    srt: Buffer.from(wrap(plain(""), 60).map(cue).join("\n")),
    html: Buffer.from(`<!doctype html><article>${sections.map(html).join("")}</article>`),
    docx: makeZip(docxParts(plain("").split("\n\n").map(paragraph).join(""))),
    epub: makeZip(epubParts(Object.fromEntries(sections.map((section, index) => [`${index}.xhtml`, html(section)])))),
    pdf: pdf(sections),
    md: Buffer.from(plain("## ")),
  };
}
