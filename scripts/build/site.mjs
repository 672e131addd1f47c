import { createHash } from "node:crypto";
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { build } from "esbuild";
import { announce, filesUnder, inRoot } from "../shell.mjs";
import { buildFrames } from "./frames.mjs";
import { RUN_TIME_FILE } from "./lib.mjs";

const WEIGHTS_RUNNER = /^(weights\..*|wllama\.wasm)$/;
const FULL_ONLY = /^(encoder.*|model\.onnx|reader-cmaps\.js)$/;

/** @param {string | Buffer} content */
const sha256 = (content) => createHash("sha256").update(content).digest("hex");

/** @param {string} entry @param {string} outfile @param {import("esbuild").BuildOptions} options */
const bundle = (entry, outfile, options) =>
  build({
    entryPoints: [inRoot(entry)],
    outfile,
    bundle: true,
    minify: true,
    target: "es2022",
    logLevel: "warning",
    ...options,
  });

/** @param {string} name */
function tierOf(name) {
  if (WEIGHTS_RUNNER.test(name)) return "optional";
  if (FULL_ONLY.test(name)) return "full";
  return RUN_TIME_FILE.test(name) || name.startsWith("relay.") ? "essential" : "shell";
}

/** @param {string} site @param {string} file @returns {import("../../www/site/offline/release.js").SiteFile} */
function describe(site, file) {
  const content = readFileSync(file);
  const path = relative(site, file).replaceAll(sep, "/");
  return { path, bytes: content.length, sha256: sha256(content), tier: tierOf(basename(file)) };
}

/**
 * Writes the site. Its code and data go in a folder named for their content, so that no cache can ever combine the
 * files of two releases. `lib` is the built library.
 */
export async function buildSite({ site = inRoot("dist", "site"), lib = inRoot("dist", "lib") } = {}) {
  announce("Bundling dist/site");
  rmSync(site, { recursive: true, force: true });
  cpSync(inRoot("www/site/public"), site, { recursive: true });
  const unnamed = join(site, "release");
  await bundle("www/site/main.ts", join(unnamed, "main.js"), { format: "esm", loader: { ".md": "text" } });
  for (const file of filesUnder(lib)) {
    if (RUN_TIME_FILE.test(basename(file))) cpSync(file, join(unnamed, basename(file)));
  }
  await buildFrames(unnamed, { minify: true });
  cpSync(inRoot("NOTICE"), join(unnamed, "NOTICE.txt"));

  const template = readFileSync(inRoot("www/site/index.html"), "utf8");
  const described = filesUnder(site).map((file) => describe(site, file));
  const folder = `release-${sha256(template + JSON.stringify(described)).slice(0, 12)}`;
  renameSync(unnamed, join(site, folder));
  const page = template.replaceAll("RELEASE/", `${folder}/`);
  writeFileSync(join(site, "index.html"), page);

  const files = described.map((file) => ({ ...file, path: file.path.replace(/^release\//, `${folder}/`) }));
  const define = { RELEASE: JSON.stringify({ folder, page, files }) };
  await bundle("www/site/offline/service-worker.ts", join(site, "service-worker.js"), { define });
}
