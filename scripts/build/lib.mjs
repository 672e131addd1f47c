import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { manifest, modelFolder } from "../setup/model.mjs";
import { announce, inRoot, remake, root, run } from "../shell.mjs";

const folder = inRoot("dist", "lib");

/** What an app that bundles the library needs of dist/lib: the files that are loaded at run time. */
export const RUN_TIME_FILE = /^(llm\.js|reader-.*\.js|.*-worker\.js|.*\.(wasm|onnx|bin)|tokenizer\.json)$/;

/** @param {Record<string, string>} entryPoints @param {import("esbuild").BuildOptions} [options] */
const bundle = (entryPoints, options) =>
  build({
    entryPoints,
    absWorkingDir: root,
    outdir: folder,
    bundle: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    ...options,
  });

/** The other entries import the library instead of holding a copy of it. @type {import("esbuild").Plugin} */
const shareIndex = {
  name: "share-index",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\.?\/index\.js$/ }, () => ({ path: "./index.js", external: true })),
};

/** For www/lib/read/pdf/inflation.ts. @type {import("esbuild").Plugin} */
const exportPdfDecoder = {
  name: "export-pdf-decoder",
  setup: (bundler) =>
    bundler.onLoad({ filter: /pdf\.worker\.mjs$/ }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}\nexport { DecodeStream };`,
    })),
};

/** Writes dist/lib. Workers and readers are each one self-contained file, as bundlers copy them without looking inside. */
export async function buildLib() {
  announce("Bundling dist/lib");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const readers = readdirSync(inRoot("www/lib/read/entries")).map((file) => [
    `reader-${basename(file, ".ts")}`,
    `www/lib/read/entries/${file}`,
  ]);
  const workers = { "analysis-worker": "www/lib/analysis/worker.ts", "encoder-worker": "www/lib/encoding/worker.ts" };
  await Promise.all([
    bundle(
      { index: "www/lib/index.ts", element: "www/lib/element.ts", summarizer: "www/lib/summarizer/index.ts" },
      { plugins: [shareIndex] },
    ),
    bundle(
      { ...workers, llm: "www/lib/llm/index.ts", ...Object.fromEntries(readers) },
      { minify: true, plugins: [exportPdfDecoder] },
    ),
    bundle({ cli: "www/cli/main.ts" }, { platform: "node", banner: { js: "#!/usr/bin/env node" } }),
  ]);
  chmodSync(join(folder, "cli.js"), 0o755);
  const copies = {
    "core.wasm": inRoot("build/wasm/core_bg.wasm"),
    "encoder.wasm": inRoot("build/wasm/encoder_bg.wasm"),
    "encoder-relaxed.wasm": inRoot("build/wasm/encoder-relaxed_bg.wasm"),
    "model.onnx": join(modelFolder, manifest.onnx.path),
    "tokenizer.json": join(modelFolder, manifest.tokenizer.path),
    "table.bin": join(modelFolder, "table.bin"),
    "knowledge-map.schema.json": inRoot("www/lib/knowledge-map.schema.json"),
    LICENSE: inRoot("LICENSE"),
    NOTICE: inRoot("NOTICE"),
  };
  // The table is missing on a first build: the CLI written here is what derives it.
  for (const [name, file] of Object.entries(copies)) if (existsSync(file)) copyFileSync(file, join(folder, name));
}

export async function buildTable() {
  const table = join(modelFolder, "table.bin");
  await remake(table, ["models/manifest.json", "src/embed/table", "src/embed/encoder"], "", () => {
    announce("Deriving the token table");
    run(process.execPath, [join(folder, "cli.js"), "table", "--model", modelFolder]);
  });
  copyFileSync(table, join(folder, "table.bin"));
}
