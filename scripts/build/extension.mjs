import { cpSync, createWriteStream, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Writable } from "node:stream";
import { Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { build } from "esbuild";
import { announce, filesUnder, inRoot } from "../shell.mjs";
import { buildFrames } from "./frames.mjs";
import { RUN_TIME_FILE } from "./lib.mjs";

const BROWSERS = ["chrome", "firefox"];

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(inRoot(path), "utf8"));
const { version } = readJson("package.json");
/** @param {string} name */
const inDist = (name) => inRoot("dist", "extension", name);

/** @param {string} browser */
function manifestFor(browser) {
  const [shared, own] = ["shared", browser].map((name) => readJson(`www/extension/manifest/${name}.json`));
  const permissions = [...shared.permissions, ...(own.permissions ?? [])];
  return { ...shared, ...own, version, permissions, action: { ...shared.action, ...own.action } };
}

/** Puts www/extension/platform.ts in place of the library's, and leaves the readers in their own files. @type {import("esbuild").Plugin} */
const fixedImports = {
  name: "fixed-imports",
  setup(bundler) {
    const platform = inRoot("www/extension/platform.ts");
    bundler.onResolve({ filter: /\/platform\.js$/ }, ({ importer }) =>
      importer === platform ? null : { path: platform },
    );
    bundler.onResolve({ filter: /\/read\/entries\// }, ({ path }) => ({
      path: `./reader-${basename(path)}`,
      external: true,
    }));
    bundler.onResolve({ filter: /\/llm\/index\.js$/ }, () => ({ path: "./llm.js", external: true }));
  },
};

/** Left unminified, for the stores' reviewers. @param {Record<string, string>} entryPoints @param {"esm" | "iife"} format */
const bundle = (entryPoints, format) =>
  build({
    entryPoints,
    format,
    absWorkingDir: inRoot("www/extension"),
    outdir: inDist("chrome"),
    bundle: true,
    plugins: format === "esm" ? [fixedImports] : [],
    target: "es2022",
    logLevel: "warning",
  });

/** Writes a folder for each browser. They differ in the manifest, and in Reword's frames, which need Chrome's sandbox. */
export async function buildExtensions() {
  announce("Bundling dist/extension");
  rmSync(inDist("."), { recursive: true, force: true });
  cpSync(inRoot("www/extension/public"), inDist("chrome"), { recursive: true });
  const runTime = filesUnder(inRoot("dist", "lib")).filter((file) => RUN_TIME_FILE.test(basename(file)));
  for (const file of [...runTime, inRoot("LICENSE"), inRoot("NOTICE")]) {
    cpSync(file, join(inDist("chrome"), basename(file)));
  }
  await bundle({ panel: "panel/main.ts", "analysis-worker": "../lib/analysis/worker.ts" }, "esm");
  await bundle({ background: "background.ts", page: "page/main.ts" }, "iife");
  cpSync(inDist("chrome"), inDist("firefox"), { recursive: true });
  await buildFrames(inDist("chrome"));
  for (const browser of BROWSERS) {
    writeFileSync(join(inDist(browser), "manifest.json"), JSON.stringify(manifestFor(browser), null, 2));
  }
}

/** @param {string} browser */
async function zip(browser) {
  const output = Writable.toWeb(createWriteStream(inDist(`glosa-${version}-${browser}.zip`)));
  // With a fixed date the same sources give the same bytes, which a store's reviewer checks.
  const writer = new ZipWriter(/** @type {WritableStream} */ (output), {
    lastModDate: new Date(2000, 0),
    extendedTimestamp: false,
    useWebWorkers: false,
  });
  for (const file of filesUnder(inDist(browser))) {
    await writer.add(basename(file), new Uint8ArrayReader(readFileSync(file)));
  }
  await writer.close();
}

export async function zipExtensions() {
  announce("Zipping dist/extension");
  await Promise.all(BROWSERS.map(zip));
}
