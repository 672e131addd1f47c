import { ensureModel } from "../setup/model.mjs";
import { ensurePackages } from "../setup/packages.mjs";
import { SetupError } from "../shell.mjs";
import { buildWasm } from "./wasm.mjs";

/**
 * In build order. Parts that need npm packages are imported late, once those are installed.
 * @type {Record<string, (profile: string) => Promise<unknown>>}
 */
const PARTS = {
  core: (profile) => buildWasm("core", profile),
  encoder: async () => {
    await buildWasm("encoder", "release");
    await buildWasm("encoder-relaxed", "release");
  },
  lib: async () => (await import("./lib.mjs")).buildLib(),
  table: async () => (await import("./lib.mjs")).buildTable(),
  types: async () => (await import("./types.mjs")).buildTypes(),
  site: async () => (await import("./site.mjs")).buildSite(),
  extension: async () => (await import("./extension.mjs")).buildExtensions(),
  zips: async () => (await import("./extension.mjs")).zipExtensions(),
};

/** Sets up what is missing, then builds the named parts, or all. @param {string[]} [names] */
export async function buildParts(names = [], profile = "release") {
  const unknown = names.find((name) => !(name in PARTS));
  if (unknown) throw new SetupError(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(", ")}.`);
  ensurePackages();
  await ensureModel();
  for (const [name, build] of Object.entries(PARTS)) {
    if (names.length === 0 || names.includes(name)) await build(profile);
  }
}
