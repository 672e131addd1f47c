import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce, root, run } from "../shell.mjs";

/** @param {string} file @returns {Record<string, { version?: string, optional?: boolean }>} */
const lockedPackages = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});

/** Installs a folder's locked npm packages unless they are all there. */
export function ensurePackages(folder = root) {
  const installed = lockedPackages(join(folder, "node_modules", ".package-lock.json"));
  const complete = Object.entries(lockedPackages(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
  if (complete) return;
  announce("Installing the npm packages");
  // Under `npm pack --dry-run` or `npm install -g`, the outer command's settings would otherwise apply here too.
  run("npm", ["install", "--no-save", "--include=dev", "--ignore-scripts", "--no-dry-run", "--no-global"], {
    cwd: folder,
  });
}
