// Times the shipped wasm's neighbour search on a GPU beside its SIMD search, and checks that the two agree. It runs in
// Node on Dawn, which is Chromium's WebGPU, so that a machine with a GPU needs no browser.
// Usage: node benches/shader.mjs [--rows 1000,5000]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { initSync, NeighborProbe } from "../build/wasm/core.js";
import { ensurePackages } from "../scripts/setup/packages.mjs";
import { inRoot } from "../scripts/shell.mjs";
import { median } from "./support/corpus.mjs";
import { topicalRows } from "./support/topical-rows.mjs";

const { values: options } = parseArgs({
  options: { rows: { type: "string", default: "1000,5000,10000,20000,50000" } },
  allowPositionals: true,
});

ensurePackages(inRoot("benches"));
const { create, globals } = await import("webgpu");
const gpu = create([]);
// wgpu looks for the GPU only in a window or a worker.
Object.assign(globalThis, globals, { Window: Object });
Object.defineProperty(globalThis, "navigator", { value: { gpu } });
initSync({ module: readFileSync(inRoot("build/wasm/core_bg.wasm")) });

async function search(probe, { values, k }, dimensions) {
  const start = performance.now();
  const lists = await probe.search(values, dimensions, k);
  const result = { ms: performance.now() - start, backend: lists.backend(), indices: lists.indices() };
  lists.free();
  return result;
}

async function compare(probes, rows, dimensions) {
  const input = topicalRows(rows, dimensions);
  const times = { simd: [], webgpu: [] };
  let expected;
  for (const [backend, runs] of Object.entries({ simd: rows > 10_000 ? 1 : 5, webgpu: 7 })) {
    for (let run = 0; run < runs; run++) {
      const found = await search(probes[backend], input, dimensions);
      expected ??= found.indices;
      assert.equal(found.backend, backend);
      assert.deepEqual(found.indices, expected);
      times[backend].push(found.ms);
    }
  }
  const [simd, webgpu] = [median(times.simd), median(times.webgpu)];
  const round = (value) => Number(value.toFixed(1));
  const { backend: unset } = await search(new NeighborProbe(), input, dimensions);
  return { rows, dimensions, "SIMD ms": round(simd), "GPU ms": round(webgpu), ratio: round(simd / webgpu), unset };
}

const adapter = await gpu.requestAdapter();
if (!adapter || adapter.info.isFallbackAdapter) {
  console.log("This machine has no GPU to time.");
} else {
  const probes = { simd: new NeighborProbe(false), webgpu: new NeighborProbe(true) };
  const { ms } = await search(probes.webgpu, topicalRows(100, 128), 128);
  console.log(`${adapter.info.device}, ${adapter.info.description}: device and shader ready in ${Math.round(ms)} ms`);
  const results = [];
  for (const dimensions of [128, 384]) {
    for (const rows of options.rows.split(",")) results.push(await compare(probes, Number(rows), dimensions));
  }
  console.table(results);
  console.log("Every list of every run equals the SIMD search's.");
}
// Dawn keeps the process alive.
process.exit();
