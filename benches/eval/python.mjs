// The Python side: sumy, rouge-score and numpy, in an environment that is made on first use.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { announce, cache, inRoot, remake, run, SetupError } from "../../scripts/shell.mjs";

const REQUIREMENTS = "benches/eval/requirements.txt";
const folder = join(cache, "eval-python");
const python = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** Runs a script of this folder, with `input` as JSON on its stdin, and parses what it prints. */
export async function callPython(script, { args = [], input } = {}) {
  await remake(folder, [REQUIREMENTS], "", () => {
    announce(`Installing the evaluation's Python packages in ${folder}`);
    run(process.platform === "win32" ? "python" : "python3", ["-m", "venv", folder]);
    run(python, ["-m", "pip", "install", "--quiet", "-r", inRoot(REQUIREMENTS)]);
  });
  const { status, stdout } = spawnSync(
    python,
    ["-X", "utf8", "-W", "ignore", inRoot("benches/eval", script), ...args],
    {
      input: JSON.stringify(input ?? null),
      stdio: ["pipe", "pipe", "inherit"],
      env: { ...process.env, OPENBLAS_NUM_THREADS: "1" },
      maxBuffer: 2 ** 30,
    },
  );
  if (status !== 0) throw new SetupError(`${script} failed`);
  return JSON.parse(stdout.toString());
}
