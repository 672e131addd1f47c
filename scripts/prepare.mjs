// npm runs this before it packs the package or installs it from git or a folder.
import { resolve } from "node:path";
import { buildParts } from "./build/parts.mjs";
import { main, root } from "./shell.mjs";

// It also runs after a plain `npm install` in the checkout, which should not start a build.
const installingHere =
  ["install", "ci"].includes(process.env.npm_command ?? "") && resolve(process.env.INIT_CWD ?? "") === resolve(root);
if (!installingHere) await main(() => buildParts(["core", "encoder", "lib", "table", "types"]));
