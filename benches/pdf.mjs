// A PDF's bytes to Glosa's blocks, beside pdf.js's own `getTextContent` on every page, in one Chromium thread.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openLibraryPage } from "../tests/support/browser.mjs";
import { corpusFolder, median } from "./support/corpus.mjs";

const folder = join(corpusFolder("node benches/pdf.mjs CORPUS_DIR"), "files/pdf");
const ROUNDS = 7;

async function setUp() {
  const core = await import("/build/wasm/core.js");
  await core.default({ module_or_path: "/dist/lib/core.wasm" });
  const loadReader = (name) => import(`/dist/lib/reader-${name}.js`);
  const { readPdf } = await loadReader("pdf");
  // With its worker half loaded, pdf.js runs in this thread, as Glosa's copy does.
  await import("/node_modules/pdfjs-dist/build/pdf.worker.min.mjs");
  const pdfjs = await import("/node_modules/pdfjs-dist/build/pdf.min.mjs");
  globalThis.readers = {
    glosa(bytes) {
      return readPdf(new Blob([bytes]), { core, loadReader }).then(
        (source) => source.reading.pages,
        (error) => error.code,
      );
    },
    async peer(bytes) {
      const task = pdfjs.getDocument({ data: bytes.slice(), verbosity: 0 });
      const pdf = await task.promise;
      for (let number = 1; number <= pdf.numPages; number++) await (await pdf.getPage(number)).getTextContent();
      await task.destroy();
    },
  };
}

async function time([base64, rounds]) {
  const bytes = Uint8Array.fromBase64(base64);
  const times = { glosa: [], peer: [] };
  const pages = await readers.glosa(bytes);
  await readers.peer(bytes);
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? ["glosa", "peer"] : ["peer", "glosa"]) {
      const start = performance.now();
      await readers[name](bytes);
      times[name].push(performance.now() - start);
    }
  }
  return { pages, ...times };
}

const { page, close } = await openLibraryPage();
await page.evaluate(setUp);
const rows = {};
for (const name of readdirSync(folder).filter((name) => name.endsWith(".pdf"))) {
  const { pages, glosa, peer } = await page.evaluate(time, [readFileSync(join(folder, name), "base64"), ROUNDS]);
  if (typeof pages !== "number") continue;
  const ratio = Number((median(glosa) / median(peer)).toFixed(2));
  rows[name] = { pages, "Glosa, ms": Math.round(median(glosa)), "pdf.js, ms": Math.round(median(peer)), ratio };
}
await close();
console.table(rows);
