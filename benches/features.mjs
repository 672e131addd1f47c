// Every feature through every interface, on 500, 5,000 and 50,000 words of encyclopedia articles.
// A file's row starts cold, with no worker running. The other rows follow on the open Markdown file, but for the CLI,
// which starts anew for each.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { openLibraryPage } from "../tests/support/browser.mjs";
import { BrowserWithGlosa } from "../tests/support/extension.mjs";
import { runCli } from "../tests/support/node.mjs";
import { Reader, serveSite } from "../tests/support/site.mjs";
import { corpusFolder, readCorpus } from "./support/corpus.mjs";
import { inEveryFormat, sectionsOf } from "./support/every-format.mjs";

const SIZES = [500, 5_000, 50_000];
const QUERY = "Which city grew the fastest?";

/** Looks on every frame, where a locator would look up to half a second late. */
const shown = ({ page }, selector) => page.waitForFunction((selector) => document.querySelector(selector), selector);

const openTab = (name) => async (reader) => {
  await reader.page.getByRole("tab", { name }).click();
  await shown(reader, "body:not(:has([role=tabpanel][aria-busy]))");
};
const save =
  (label) =>
  async ({ page }) => {
    const panel = page.getByRole("tabpanel");
    await panel.getByRole("button", { name: "Download" }).click();
    await Promise.all([page.waitForEvent("download"), panel.getByRole("button", { name: label }).click()]);
  };

/** Each is a call of the API, a command line, and what a reader does. */
const VIEWS = {
  "Another length": { api: ["summary", { words: 250 }], ui: (reader) => reader.slide("ArrowRight") },
  "Summary as Markdown": {
    api: ["exportSummary", "markdown"],
    cli: ["--format", "markdown"],
    ui: save("Markdown, in order"),
  },
  Query: { api: ["summary", { query: QUERY }], cli: ["--query", QUERY], ui: (reader) => reader.ask(QUERY) },
  Structure: { api: ["structure"], ui: openTab("Structure") },
  Levels: { api: ["levels"] },
  "Mind map": { api: ["mindMap"], cli: ["map"], ui: openTab("Mind map") },
  "Mind map as SVG": { api: ["exportMindMap", "svg"], cli: ["map", "--format", "svg"], ui: save("SVG") },
  "Knowledge map": { api: ["knowledgeMap"], cli: ["knowledge"], ui: openTab("Knowledge") },
  "Knowledge map as CSV": {
    api: ["exportKnowledgeMap", "csv"],
    cli: ["knowledge", "--format", "csv"],
    ui: save("CSV"),
  },
  "Skill draft": { api: ["skillDraft"], cli: ["skill"], ui: save("Skill") },
};

/** An interface gives `open(file)`, which prepares and returns the work to time, and the same for a `view`. */
async function api() {
  const { page, close } = await openLibraryPage();
  return {
    async open(path) {
      await page.evaluate(
        ([name, base64]) => {
          globalThis.glosa?.dispose();
          globalThis.file = new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name);
        },
        [basename(path), readFileSync(path, "base64")],
      );
      return () =>
        page.evaluate(async () => {
          globalThis.glosa = await Glosa.load();
          globalThis.doc = await glosa.analyze(file);
          await doc.summary();
        });
    },
    view:
      ({ api }) =>
      () =>
        page.evaluate(async ([name, ...args]) => void (await doc[name](...args)), api),
    close,
  };
}

function cli() {
  const command = (args) => () => {
    const { status, stderr } = runCli(args);
    if (status !== 0) throw new Error(stderr);
  };
  return { open: (path) => command([path]), view: ({ cli }, path) => cli && command([...cli, path]), close() {} };
}

function workspace(reader, close) {
  return {
    async open(path) {
      await reader.page.reload();
      return async () => {
        await reader.page.locator("input[type=file]").first().setInputFiles(path);
        await shown(reader, "[data-pass=final], [data-state=offer]");
        await reader.careful();
      };
    },
    view: ({ ui }) => ui && (() => ui(reader)),
    close,
  };
}

async function site() {
  const [server, { browser, close }] = [await serveSite(), await openLibraryPage()];
  const reader = await Reader.visit(await browser.newContext(), server.url);
  // A returning visitor, whose browser holds the model.
  await reader.openSample();
  return workspace(reader, () => close().finally(server.close));
}

async function extension() {
  const browser = await BrowserWithGlosa.launch();
  return workspace(new Reader(await browser.visit(`${browser.origin}panel.html`)), () => browser.close());
}

const articles = readCorpus(corpusFolder("node benches/features.mjs CORPUS_DIR"), "squad");
const folder = mkdtempSync(join(tmpdir(), "glosa-features-"));
const filesBySize = SIZES.map((words) =>
  Object.entries(inEveryFormat(sectionsOf(articles, words))).map(([ending, bytes]) => {
    const path = join(folder, `${words}.${ending}`);
    writeFileSync(path, bytes);
    return path;
  }),
);

const interfaces = { API: api, CLI: cli, Site: site, Extension: extension };
const table = {};
for (const [column, start] of Object.entries(interfaces)) {
  const driver = await start();
  const time = async (row, work) => {
    if (!work) return;
    const began = performance.now();
    await work();
    table[row] ??= {};
    table[row][column] = [...(table[row][column] ?? []), Math.round(performance.now() - began)];
  };
  try {
    for (const files of filesBySize) {
      for (const path of files) await time(`Summary of a ${extname(path)} file`, await driver.open(path));
      for (const [row, view] of Object.entries(VIEWS)) await time(row, driver.view(view, files.at(-1)));
    }
  } finally {
    await driver.close();
  }
}
rmSync(folder, { recursive: true });

const columns = Object.keys(interfaces);
console.log(`| Milliseconds | ${columns.join(" | ")} |\n|${" --- |".repeat(columns.length + 1)}`);
for (const [row, times] of Object.entries(table)) {
  console.log(`| ${row} | ${columns.map((column) => times[column]?.join(" / ") ?? "").join(" | ")} |`);
}
