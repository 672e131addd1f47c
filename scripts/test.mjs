import { spawn } from "node:child_process";
import { once } from "node:events";
import { ensureChromium, tryForFirefox } from "./setup/browsers.mjs";
import { ensurePackages } from "./setup/packages.mjs";
import { ensureRust, ensureRustLinters, WASM_TARGET } from "./setup/rust.mjs";
import { announce, filesUnder, inRoot, main, run, SetupError } from "./shell.mjs";

/** @param {string} command @param {string[]} args */
function check(command, ...args) {
  announce([command, ...args].join(" "));
  run(command, args, { stdio: "inherit" });
}

/** Much of a release build runs on one core, so `checks` use the others meanwhile. @param {() => void} checks */
async function buildDuring(checks) {
  const build = spawn(process.execPath, [inRoot("scripts/build.mjs")], { stdio: ["ignore", 2, 2] });
  const exit = once(build, "exit");
  try {
    checks();
  } catch (error) {
    build.kill();
    throw error;
  }
  const [status] = await exit;
  if (status !== 0) throw new SetupError("Failed: the build");
}

function nodeTests() {
  announce("Tests in tests/browser and tests/node");
  const files = ["tests/browser", "tests/node"].flatMap((folder) => filesUnder(inRoot(folder)));
  const flags = ["--test", "--test-reporter=spec", "--test-concurrency=2", "--test-timeout=600000"];
  run(process.execPath, [...flags, ...files.filter((file) => file.endsWith(".test.mjs"))], { stdio: "inherit" });
}

await main(async () => {
  ensurePackages();
  ensureRust();
  ensureRustLinters();
  await ensureChromium();
  const hasFirefox = tryForFirefox();
  check("cargo", "fmt", "--check");
  check("npx", "biome", "ci", "--error-on-warnings");
  await buildDuring(() => {
    check("cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "-D", "warnings");
    check("cargo", "clippy", "--locked", "--target", WASM_TARGET, "--features", "relaxed-simd", "--", "-D", "warnings");
    check("cargo", "test", "--locked");
  });
  check("npx", "tsc");
  nodeTests();
  if (!hasFirefox) announce("The Firefox tests did NOT run. Put Firefox on the PATH, or set FIREFOX to its program.");
});
