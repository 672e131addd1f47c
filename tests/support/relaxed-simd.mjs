// Node 20 has relaxed SIMD behind a flag, which the CLI sets too.
import { setFlagsFromString } from "node:v8";

export function enableRelaxedSimd() {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");
}
