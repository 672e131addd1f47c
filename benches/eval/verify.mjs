// How many planted faults `doc.verify` catches, and how many faithful rewordings it flags.
// node benches/eval/verify.mjs [CASES] [--misses] [--within TEXT_FILE] [--effort fast]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Glosa } from "../../dist/lib/index.js";
import { inRoot } from "../../scripts/shell.mjs";
import { judgeCases } from "../support/rewordings.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" }, within: { type: "string" }, effort: { type: "string" } },
});
const glosa = await Glosa.load();
const surroundings = values.within && readFileSync(values.within, "utf8");
const file = positionals[0] ?? inRoot("benches/eval/faults.txt");
const results = await judgeCases(glosa, file, { surroundings, effort: values.effort });
glosa.dispose();

if (values.misses) {
  for (const { label, verdict, text, problem } of results) {
    if (verdict !== (label === "faithful" ? "supported" : "unsupported"))
      console.log(`${label}: ${text}`, problem ?? "");
  }
}
const kinds = new Set(results.map(({ label }) => label).filter((label) => label !== "faithful"));
console.log("| Kind | Cases | Unsupported | Unverified | Supported |\n| --- | --- | --- | --- | --- |");
for (const group of [...kinds, "all faults", "faithful"]) {
  const cases = results.filter(({ label }) => (group === "all faults" ? label !== "faithful" : label === group));
  const shares = ["unsupported", "unverified", "supported"].map((wanted) => {
    const count = cases.filter(({ verdict }) => verdict === wanted).length;
    return `${count} (${((100 * count) / Math.max(1, cases.length)).toFixed(1)}%)`;
  });
  console.log(`| ${[group, cases.length, ...shares].join(" | ")} |`);
}
