import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { ensureRust, WASM_TARGET } from "../setup/rust.mjs";
import { announce, inRoot, remake, run } from "../shell.mjs";

const SHARED = ["Cargo.toml", "Cargo.lock", ".cargo"];
const ENCODER = [
  ...SHARED,
  "src/error.rs",
  "src/embed/encoder",
  "src/embed/tokenizer.rs",
  "src/embed/vectors.rs",
  "src/simd",
  "src/wasm/error.rs",
  "src/wasm/encoder.rs",
];
const MODULES = {
  core: { feature: "analysis", inputs: [...SHARED, "src", "shaders"] },
  encoder: { feature: "encoder", inputs: ENCODER },
  "encoder-relaxed": { feature: "relaxed-simd", inputs: ENCODER },
};

/** Writes a module and its glue to build/wasm. @param {keyof typeof MODULES} name @param {string} profile */
export async function buildWasm(name, profile) {
  const { feature, inputs } = MODULES[name];
  const folder = inRoot("build", "wasm");
  mkdirSync(folder, { recursive: true });
  await remake(join(folder, `${name}_bg.wasm`), inputs, profile, () => {
    ensureRust();
    announce(`Compiling ${name}.wasm`);
    const target = ["--target", WASM_TARGET, "--profile", profile];
    run("cargo", ["build", "--locked", ...target, "--no-default-features", "--features", feature]);
    const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", WASM_TARGET, profile, "glosa.wasm");
    const names = profile === "release" ? ["--remove-name-section", "--remove-producers-section"] : [];
    run("wasm-bindgen", [
      "--target",
      "web",
      "--omit-default-module-path",
      ...names,
      "--out-dir",
      folder,
      "--out-name",
      name,
      compiled,
    ]);
  });
}
