// Usage: node scripts/build.mjs [--quick] [PART...]
import { parseArgs } from "node:util";
import { buildParts } from "./build/parts.mjs";
import { main } from "./shell.mjs";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
await main(() => buildParts(positionals, values.quick ? "quick" : "release"));
