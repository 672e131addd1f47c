import { spawnSync } from "node:child_process";
import { after } from "node:test";
import { Glosa } from "../../dist/lib/index.js";
import { inRoot } from "../../scripts/shell.mjs";

/** An instance of the built package that is disposed of when the test file ends. Call it at the top level. */
export async function loadGlosa(options) {
  const glosa = await Glosa.load(options);
  after(() => glosa.dispose());
  return glosa;
}

/** Runs the built CLI and returns `{ status, stdout, stderr }`. */
export function runCli(args, input = "") {
  return spawnSync(process.execPath, [inRoot("dist/lib/cli.js"), ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
}
