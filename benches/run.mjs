// Usage: npm run bench -- [CORPUS_DIR] [NAME...]
// Builds, then runs the named benchmarks, or all. Without a corpus, only the encoder's can run.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { buildParts } from "../scripts/build/parts.mjs";
import { announce, inRoot, main, run } from "../scripts/shell.mjs";

const all = readdirSync(inRoot("benches"))
  .filter((file) => file.endsWith(".mjs") && file !== "run.mjs")
  .map((file) => basename(file, ".mjs"));
const args = process.argv.slice(2);
const named = args.filter((arg) => all.includes(arg));
const rest = args.filter((arg) => !all.includes(arg));

await main(async () => {
  await buildParts();
  const everything = rest.length > 0 ? all : ["encoder"];
  for (const name of named.length > 0 ? named : everything) {
    announce(`benches/${name}.mjs`);
    run(process.execPath, [inRoot("benches", `${name}.mjs`), ...rest], { stdio: "inherit", cwd: process.env.INIT_CWD });
  }
});
