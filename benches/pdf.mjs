// A PDF file to Glosa's blocks, beside pdf.js's own `getTextContent` on every page, in one Chromium thread.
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
    glosa(file) {
      return readPdf(file, { core, loadReader }).then(
        (source) => source.reading.pages,
        (error) => error.code,
      );
    },
    async peer(file) {
      const task = pdfjs.getDocument({ data: await file.arrayBuffer(), verbosity: 0 });
      const pdf = await task.promise;
      for (let number = 1; number <= pdf.numPages; number++) await (await pdf.getPage(number)).getTextContent();
      await task.destroy();
    },
  };
}

const { page, close } = await openLibraryPage();
await page.evaluate(setUp);
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });

async function threadMs() {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
}

/** The thread's CPU time, which other work on the machine does not add to. */
async function time(reader) {
  const start = await threadMs();
  await page.evaluate((reader) => readers[reader](file), reader);
  return (await threadMs()) - start;
}

const rows = {};
for (const name of readdirSync(folder).filter((name) => name.endsWith(".pdf"))) {
  const warmUp = async (base64) => {
    globalThis.file = new Blob([Uint8Array.fromBase64(base64)]);
    await readers.peer(file);
    return readers.glosa(file);
  };
  const pages = await page.evaluate(warmUp, readFileSync(join(folder, name), "base64"));
  if (typeof pages !== "number") continue;
  const times = { glosa: [], peer: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const reader of round % 2 ? ["glosa", "peer"] : ["peer", "glosa"]) times[reader].push(await time(reader));
  }
  const [glosa, peer] = [median(times.glosa), median(times.peer)];
  const ratio = Number((glosa / peer).toFixed(2));
  rows[name] = { pages, "Glosa, CPU ms": Math.round(glosa), "pdf.js, CPU ms": Math.round(peer), ratio };
}
await close();
console.table(rows);
