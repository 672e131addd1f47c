import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce, cache, inRoot, onPath, output, prependToPath, run, SetupError, succeeds } from "../shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/** @param {string} file @param {RegExp} pattern */
const declared = (file, pattern) => readFileSync(inRoot(file), "utf8").match(pattern)?.[1] ?? "";

function rustIsRecent() {
  const needed = Number(declared("Cargo.toml", /rust-version = "1\.(\d+)/));
  return Number(output("rustc", ["--version"])?.match(/ 1\.(\d+)/)?.[1]) >= needed;
}

function hasWasmTarget() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function ensureToolchain() {
  if (rustIsRecent() && hasWasmTarget()) return;
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  if (!existsSync(join(prefix, "lib", "rustlib", WASM_TARGET))) {
    announce(`Installing Rust's ${WASM_TARGET} target`);
    if (rustIsRecent() && succeeds("rustup", ["target", "add", WASM_TARGET], { timeout: 180_000 })) return;
    const conda = ["micromamba", "mamba", "conda"].find(onPath);
    if (!conda) {
      throw new SetupError(
        `Glosa needs a recent Rust with the ${WASM_TARGET} target. Run \`rustup update\` and \`rustup target add ${WASM_TARGET}\`, or install micromamba so that a toolchain can come from conda-forge.`,
      );
    }
    announce("Taking a toolchain from conda-forge instead");
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run(conda, [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      ...packages,
    ]);
  }
  prependToPath(join(prefix, "bin"));
}

function ensureWasmBindgen() {
  const version = declared("Cargo.lock", /name = "wasm-bindgen"\s+version = "(.+)"/);
  const prefix = join(cache, `wasm-bindgen-${version}`);
  const matches = () => output("wasm-bindgen", ["--version"]) === `wasm-bindgen ${version}`;
  if (matches()) return;
  prependToPath(join(prefix, "bin"));
  if (matches()) return;
  announce(`Installing wasm-bindgen ${version}`);
  // Unoptimized, it compiles in a third of the time and takes only seconds to run.
  run("cargo", [
    "install",
    "wasm-bindgen-cli",
    "--version",
    version,
    "--locked",
    "--debug",
    // Only its test runner has a use for TLS.
    "--no-default-features",
    "--root",
    prefix,
    "--bin",
    "wasm-bindgen",
  ]);
}

/** Puts a toolchain that can build for wasm, and the matching wasm-bindgen, on this process's PATH. */
export function ensureRust() {
  ensureToolchain();
  ensureWasmBindgen();
}

export function ensureRustLinters() {
  if (output("cargo", ["clippy", "--version"]) && output("cargo", ["fmt", "--version"])) return;
  run("rustup", ["component", "add", "clippy", "rustfmt"]);
}
