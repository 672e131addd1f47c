import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { inRoot } from "../shell.mjs";

const FRAMES = ["relay", "weights"];

/** Writes the frames in which Reword reaches a model. Their scripts are classic ones, as a sandbox loads no module. */
export async function buildFrames(/** @type {string} */ outdir, { minify = false } = {}) {
  /** @param {string} file */
  const source = (file) => inRoot("www/ui/reword/frames", file);
  const entryPoints = FRAMES.map((name) => source(`${name}.ts`));
  await build({ entryPoints, outdir, minify, bundle: true, format: "iife", target: "es2022", logLevel: "warning" });
  for (const name of FRAMES) copyFileSync(source(`${name}.html`), join(outdir, `${name}.html`));
  copyFileSync(inRoot("node_modules/@wllama/wllama/esm/wasm/wllama.wasm"), join(outdir, "wllama.wasm"));
}
