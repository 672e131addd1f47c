import { buildParts } from "./build/parts.mjs";
import { ensureChromium, tryForFirefox } from "./setup/browsers.mjs";
import { ensurePackages } from "./setup/packages.mjs";
import { ensureRust, ensureRustLinters, WASM_TARGET } from "./setup/rust.mjs";
import { announce, filesUnder, inRoot, main, run } from "./shell.mjs";

/** @param {string} command @param {string[]} args */
function check(command, ...args) {
  announce([command, ...args].join(" "));
  run(command, args, { stdio: "inherit" });
}

/** @param {string} folder */
function nodeTests(folder) {
  announce(`Tests in ${folder}`);
  const files = filesUnder(inRoot(folder)).filter((file) => file.endsWith(".test.mjs"));
  run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=1", "--test-timeout=600000", ...files], {
    stdio: "inherit",
  });
}

await main(async () => {
  ensurePackages();
  ensureRust();
  ensureRustLinters();
  await ensureChromium();
  const hasFirefox = tryForFirefox();
  check("cargo", "fmt", "--check");
  check("npx", "biome", "ci", "--error-on-warnings");
  check("cargo", "clippy", "--locked", "--all-targets", "--all-features", "--", "-D", "warnings");
  check("cargo", "clippy", "--locked", "--target", WASM_TARGET, "--features", "relaxed-simd", "--", "-D", "warnings");
  await buildParts();
  check("npx", "tsc");
  check("cargo", "test", "--locked");
  nodeTests("tests/node");
  nodeTests("tests/browser");
  if (!hasFirefox) announce("The Firefox tests did NOT run. Put Firefox on the PATH, or set FIREFOX to its program.");
});
