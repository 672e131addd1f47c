import { renameSync } from "node:fs";
import { join } from "node:path";
import { ensureRust, WASM_TARGET } from "../setup/rust.mjs";
import { announce, inRoot, remake, run } from "../shell.mjs";

const SHARED = ["Cargo.toml", "Cargo.lock", ".cargo"];
const ENCODER = [
  ...SHARED,
  "src/lib.rs",
  "src/error.rs",
  "src/embed/mod.rs",
  "src/embed/encoder",
  "src/embed/tokenizer.rs",
  "src/embed/vectors.rs",
  "src/simd",
  "src/wasm/mod.rs",
  "src/wasm/bytes.rs",
  "src/wasm/error.rs",
  "src/wasm/encoder.rs",
];
/** Both encoders run under one glue file, and a module names its glue in its imports. */
const MODULES = {
  core: { feature: "analysis", glue: "core", inputs: [...SHARED, "src", "shaders"] },
  encoder: { feature: "encoder", glue: "encoder", inputs: ENCODER },
  "encoder-relaxed": { feature: "relaxed-simd", glue: "encoder", inputs: ENCODER },
};

/** Writes a module and its glue to build/wasm. @param {keyof typeof MODULES} name @param {string} profile */
export async function buildWasm(name, profile) {
  const { feature, glue, inputs } = MODULES[name];
  const product = inRoot("build", "wasm", `${name}_bg.wasm`);
  await remake(product, inputs, profile, () => {
    ensureRust();
    announce(`Compiling ${name}.wasm`);
    // Cargo skips link-time optimization for a crate that is also an rlib. That suits the encoders: over tract it takes
    // a minute a build, and the gzipped module comes out no smaller.
    const crateType = glue === "encoder" ? "cdylib,rlib" : "cdylib";
    const target = ["--lib", "--crate-type", crateType, "--target", WASM_TARGET, "--profile", profile];
    run("cargo", ["rustc", "--locked", ...target, "--no-default-features", "--features", feature]);
    const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", WASM_TARGET, profile, "glosa.wasm");
    const folder = inRoot("build", "wasm", name === glue ? "" : name);
    const strip = profile === "release" ? ["--remove-name-section", "--remove-producers-section"] : [];
    const flags = ["--target", "web", "--omit-default-module-path", ...strip];
    run("wasm-bindgen", [...flags, "--out-dir", folder, "--out-name", glue, compiled]);
    renameSync(join(folder, `${glue}_bg.wasm`), product);
  });
}
