// What every script needs: the project's folders, and running other programs.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
/** Tools that outlive a checkout. */
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "glosa");

/** A failure whose message is all that the user needs. */
export class SetupError extends Error {}

/** @param {string[]} parts */
export const inRoot = (...parts) => join(root, ...parts);

/** Logs to stderr, which leaves stdout to `npm pack --json`. @param {string} message */
export const announce = (message) => console.error(`\n> ${message}`);

/** @param {string} command @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] */
export function succeeds(command, args, options = {}) {
  const shell = process.platform === "win32" && ["npm", "npx"].includes(command);
  return spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], shell, ...options }).status === 0;
}

/** @param {string} command @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] */
export function run(command, args, options) {
  if (!succeeds(command, args, options)) throw new SetupError(`Failed: ${command} ${args.join(" ")}`);
}

/** What a command prints, or undefined if it is missing or fails. @param {string} command @param {string[]} args */
export function output(command, args) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** @param {string} name */
export function onPath(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find((path) => existsSync(path));
}

/** @param {string} folder */
export function prependToPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

/** Every file at or under a path, in a fixed order. @param {string} path @returns {string[]} */
export function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Makes `product` unless it was last made from the same inputs and settings.
 * @param {string} product @param {string[]} inputs @param {string} settings @param {() => unknown} make
 */
export async function remake(product, inputs, settings, make) {
  const hash = createHash("sha256").update(settings);
  for (const file of inputs.flatMap((input) => filesUnder(inRoot(input)))) {
    hash.update(relative(root, file)).update(readFileSync(file));
  }
  const [stamp, fingerprint] = [`${product}.stamp`, hash.digest("hex")];
  if (existsSync(product) && existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) return;
  await make();
  writeFileSync(stamp, fingerprint);
}

/** @param {() => Promise<unknown>} script */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    console.error(error instanceof SetupError ? `\n${error.message}` : error);
    process.exitCode = 1;
  }
}
