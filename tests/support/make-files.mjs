// Writes small PDF, zip, DOCX and EPUB files.
import { crc32, deflateRawSync } from "node:zlib";

const FONTS = `/Font << /Plain << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>
  /Bold << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding >>
  /Japanese << /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [
    << /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3
       /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
       /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >> >> ] >> >>`;

function draw({ text, x = 72, y, size = 10, font = "Plain" }) {
  const bytes = font === "Japanese" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, "latin1");
  return `BT /${font} ${size} Tf ${x} ${792 - y} Td <${bytes.toString("hex")}> Tj ET`;
}

/**
 * Each page lists `{ text, x, y, size, font }`, with y from the top, or is `{ filter, bytes }`, its encoded content.
 * `locked` adds a password that nobody knows.
 */
export function makePdf(pages, { locked = false } = {}) {
  const kids = pages.map((_, index) => `${3 + 2 * index} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 612 792] /Resources << ${FONTS} >> >>`,
    ...pages.flatMap((page, index) => {
      const content = page.bytes?.toString("latin1") ?? page.map(draw).join("\n");
      const stream = `<< /Length ${content.length} ${page.bytes ? `/Filter ${page.filter}` : ""} >>\nstream\n${content}\nendstream`;
      return [`<< /Type /Page /Parent 2 0 R /Contents ${4 + 2 * index} 0 R >>`, stream];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${"ab".repeat(32)}>`;
  const lock = locked ? `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>` : "";
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}

/** Lines set one under the other. */
export const stack = (lines, x, y, style) => lines.map((text, row) => ({ text, x, y: y + 12 * row, ...style }));

/** Little-endian numbers of the given widths in bytes. */
function pack(...fields) {
  return Buffer.concat(fields.map(([width, value]) => Buffer.from(new Uint32Array([value]).buffer, 0, width)));
}

/** `parts` maps paths to contents. `sizes` overrides the inflated size that is declared for a path. */
export function makeZip(parts, { sizes = {}, encrypted = false } = {}) {
  const [files, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const data = deflateRawSync(bytes, { level: 1 });
    const sums = pack([4, crc32(bytes)], [4, data.length], [4, sizes[path] ?? bytes.length], [2, name.length], [2, 0]);
    const header = Buffer.concat([pack([2, 20], [2, 0x800 | Number(encrypted)], [2, 8], [4, 0x210000]), sums]);
    files.push(pack([4, 0x04034b50]), header, name, data);
    directory.push(pack([4, 0x02014b50], [2, 20]), header, Buffer.alloc(10), pack([4, offset]), name);
    offset += 30 + name.length + data.length;
  }
  const [count, listing] = [Object.keys(parts).length, Buffer.concat(directory)];
  const end = pack([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...files, listing, end]);
}

const relationships = (links) => {
  const link = ([type, target]) => `<Relationship Type="http://schemas.example/${type}" Target="${target}"/>`;
  return `<Relationships>${Object.entries(links).map(link).join("")}</Relationships>`;
};

export function docxParts(body, { styles = "", footnotes = "", numbering = "" } = {}) {
  return {
    "_rels/.rels": relationships({ officeDocument: "/word/document.xml" }),
    "word/_rels/document.xml.rels": relationships({
      styles: "styles.xml",
      footnotes: "footnotes.xml",
      numbering: "numbering.xml",
    }),
    "word/document.xml": `<?xml version="1.0"?><w:document><w:body>${body}</w:body></w:document>`,
    "word/styles.xml": `<w:styles>${styles}</w:styles>`,
    "word/footnotes.xml": `<w:footnotes>${footnotes}</w:footnotes>`,
    "word/numbering.xml": `<w:numbering>${numbering}</w:numbering>`,
  };
}

/** `chapters` maps file names to bodies, in reading order; they are stored in reverse. `contents` lists [href, title]. */
export function epubParts(chapters, contents = [], version = 3) {
  const names = Object.keys(chapters);
  const items = names.map((name, id) => `<item id="c${id}" href="text/${encodeURIComponent(name)}"/>`);
  const spine = names.map((_, id) => `<itemref idref="c${id}"/>`);
  const page = (body) =>
    `<?xml version="1.0"?><html><head><title/><script src="a.js"/></head><body>${body}</body></html>`;
  const link = ([href, title]) => `<li><a href="text/${href}">${title}</a></li>`;
  const point = ([href, title]) =>
    `<navPoint><navLabel><text>${title}</text></navLabel><content src="text/${href}"/></navPoint>`;
  const [listed, list] =
    version === 3
      ? ['properties="nav"', page(`<nav epub:type="toc"><ol>${contents.map(link).join("")}</ol></nav>`)]
      : ['media-type="application/x-dtbncx+xml"', `<ncx><navMap>${contents.map(point).join("")}</navMap></ncx>`];
  return {
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/book.opf"/></rootfiles></container>',
    "book/book.opf": `<package><metadata><dc:title>The Ferry</dc:title></metadata>
      <manifest><item id="toc" href="toc.xml" ${listed}/>${items.toReversed().join("")}</manifest>
      <spine>${spine.join("")}</spine></package>`,
    "book/toc.xml": list,
    ...Object.fromEntries(names.toReversed().map((name) => [`book/text/${name}`, page(chapters[name])])),
  };
}
