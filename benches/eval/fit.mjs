// Fits the ranking's weights and writes src/analysis/weights.rs.
// With --hold-out it instead fits without each corpus in turn, rebuilds the core, and scores that corpus.
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { announce, inRoot, main, run, SetupError } from "../../scripts/shell.mjs";
import { readIfPresent, SUMMARY_CORPORA } from "./corpora.mjs";
import { callPython } from "./python.mjs";

const WEIGHTS = inRoot("src/analysis/weights.rs");
/** bbc's references are machine-made extracts, and show nothing of what a person would write. */
const TRAINING = Object.keys(SUMMARY_CORPORA).filter((name) => name !== "bbc");
const EXAMPLE = "--quiet --no-default-features --features analysis --profile quick --example evidence".split(" ");

function writeEvidence(folder, name) {
  const file = inRoot("build/evidence", `${name}.jsonl`);
  mkdirSync(join(file, ".."), { recursive: true });
  const input = readIfPresent(folder, name).map((example) => JSON.stringify(example));
  if (input.length === 0) throw new SetupError(`${folder} has no ${name}.jsonl`);
  const output = openSync(file, "w");
  run("cargo", ["run", ...EXAMPLE], { input: input.join("\n"), stdio: ["pipe", output, 2] });
  closeSync(output);
  return file;
}

async function fit(files) {
  const table = ([name, weights]) => {
    const lines = Object.entries(weights).map(
      ([key, weight]) => `    ("${key}", ${Number(weight.toFixed(2)).toFixed(2)}),\n`,
    );
    return `\npub const ${name}: Weights = &[\n${lines.join("")}];\n`;
  };
  const tables = Object.entries(await callPython("fit.py", { args: files })).map(table);
  const source = readFileSync(WEIGHTS, "utf8");
  writeFileSync(WEIGHTS, source.slice(0, source.indexOf("\npub const ")) + tables.join(""));
}

async function holdOut(folder, files) {
  const shipped = readFileSync(WEIGHTS);
  const buildCore = () => run("node", ["scripts/build.mjs", "--quick", "core"]);
  try {
    for (const [index, name] of TRAINING.entries()) {
      announce(`Fitting without ${name}`);
      await fit(files.toSpliced(index, 1));
      buildCore();
      run("node", ["benches/eval/run.mjs", folder, "--columns", name, "--systems", "default"], { stdio: "inherit" });
    }
  } finally {
    writeFileSync(WEIGHTS, shipped);
    buildCore();
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({ options: { "hold-out": { type: "boolean" } }, allowPositionals: true });
  const [folder] = positionals;
  if (!folder) throw new SetupError("Usage: node benches/eval/fit.mjs CORPUS_DIR [--hold-out]");
  const files = TRAINING.map((name) => writeEvidence(folder, name));
  await (values["hold-out"] ? holdOut(folder, files) : fit(files));
});
