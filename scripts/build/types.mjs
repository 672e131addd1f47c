import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { announce, inRoot, run } from "../shell.mjs";

/** Writes the package's declarations to dist/types, beside those generated from Rust. */
export function buildTypes() {
  announce("Writing dist/types");
  rmSync(inRoot("dist/types"), { recursive: true, force: true });
  run("npx", ["tsc", "--project", "www/lib/tsconfig.package.json"]);
  mkdirSync(inRoot("dist/types/build/wasm"), { recursive: true });
  for (const name of ["core", "encoder"]) {
    copyFileSync(inRoot(`build/wasm/${name}.d.ts`), inRoot(`dist/types/build/wasm/${name}.d.ts`));
  }
}
