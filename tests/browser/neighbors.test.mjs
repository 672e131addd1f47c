import assert from "node:assert/strict";
import { after, test } from "node:test";
import { root } from "../../scripts/shell.mjs";
import { launchChromium, serve } from "../support/browser.mjs";

const server = await serve(root);
const browser = await launchChromium(["--enable-unsafe-webgpu"]);
after(async () => {
  await browser.close();
  server.close();
});

/** Runs in the page: loads the core module and defines `check(probe, rows, dimensions, k)`. */
async function prepare() {
  const core = await import("/build/wasm/core.js");
  await core.default({ module_or_path: "/build/wasm/core_bg.wasm" });

  // Whole numbers up to 127, so that scaling to 8 bits changes nothing, with repeated rows and rows of zeros.
  function integerRows(count, dimensions) {
    let state = count * dimensions;
    const next = () => {
      state = (state * 48271) % 2147483647;
      return state;
    };
    const rows = [new Array(dimensions).fill(0).fill(127, 0, 1)];
    for (let row = 1; row < count; row++) {
      if (row % 13 === 0) rows.push(new Array(dimensions).fill(0));
      else if (row % 7 === 0) rows.push(rows[next() % row]);
      else rows.push(Array.from({ length: dimensions }, () => (next() % 255) - 127));
    }
    return rows;
  }

  function bruteForce(rows, k) {
    const filled = rows.map((_, index) => index).filter((index) => rows[index].some(Boolean));
    return filled.flatMap((a) => {
      const sums = rows.map((other) => other.reduce((sum, value, at) => sum + value * rows[a][at], 0));
      const others = filled.filter((b) => b !== a);
      return others.sort((b, c) => sums[c] - sums[b] || b - c).slice(0, k);
    });
  }

  globalThis.NeighborProbe = core.NeighborProbe;
  globalThis.toValues = (count, dimensions) =>
    Float32Array.from(integerRows(count, dimensions).flat(), (x) => x / 4096);
  globalThis.check = async (probe, count, dimensions, k) => {
    const lists = await probe.search(toValues(count, dimensions), dimensions, k);
    const exact = String(lists.indices()) === String(bruteForce(integerRows(count, dimensions), k));
    return `${lists.backend()} ${exact ? "exact" : "wrong"}`;
  };
  /** Calls `before(call, ...parameters)` ahead of each use of a WebGPU method. */
  globalThis.watch = (type, method, before) => {
    const original = type.prototype[method];
    let calls = 0;
    type.prototype[method] = function (...parameters) {
      before(++calls, ...parameters);
      return original.apply(this, parameters);
    };
  };
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    globalThis.device = this;
    return createShaderModule.call(this, descriptor);
  };
}

async function inPage(script, argument) {
  const page = await browser.newPage();
  try {
    await page.goto(`${server.url}tests/support/blank.html`);
    await page.evaluate(prepare);
    return await page.evaluate(script, argument);
  } finally {
    await page.close();
  }
}

const SHAPES = [
  [2, 3, 1],
  [9, 1, 3],
  [7, 17, 50],
  [33, 5, 32],
  [64, 128, 6],
  [65, 130, 6],
  [131, 384, 7],
  [301, 31, 20],
  [517, 128, 9],
];

for (const [backend, gpu] of [
  ["webgpu", true],
  ["simd", false],
]) {
  test(`${backend} agrees with brute force at sizes that fill no whole tile`, async () => {
    const results = await inPage(
      async ([gpu, shapes]) => {
        const probe = new NeighborProbe(gpu);
        return Promise.all(shapes.map((shape) => check(probe, ...shape)));
      },
      [gpu, SHAPES],
    );
    assert.deepEqual(results, new Array(SHAPES.length).fill(`${backend} exact`));
  });
}

test("small buffer and dispatch limits are kept", async () => {
  for (const [limit, value] of [
    ["maxStorageBufferBindingSize", 10_000],
    ["maxComputeWorkgroupsPerDimension", 2],
  ]) {
    const { result, most } = await inPage(
      async ([limit, value]) => {
        Object.defineProperty(GPUSupportedLimits.prototype, limit, { get: () => value });
        const most = { maxStorageBufferBindingSize: 0, maxComputeWorkgroupsPerDimension: 0 };
        watch(GPUDevice, "createBuffer", (_, { size }) => {
          most.maxStorageBufferBindingSize = Math.max(most.maxStorageBufferBindingSize, size);
        });
        watch(GPUComputePassEncoder, "dispatchWorkgroups", (_, groups) => {
          most.maxComputeWorkgroupsPerDimension = Math.max(most.maxComputeWorkgroupsPerDimension, groups);
        });
        return { result: await check(new NeighborProbe(true), 333, 40, 8), most };
      },
      [limit, value],
    );
    assert.equal(result, "webgpu exact");
    assert.ok(most[limit] <= value, `${limit}: ${most[limit]}`);
  }
});

test("a device lost midway leaves the rest to the CPU, and the next search gets a new one", async () => {
  const results = await inPage(async () => {
    watch(GPUQueue, "submit", (call) => call === 2 && queueMicrotask(() => device.destroy()));
    const probe = new NeighborProbe(true);
    return [await check(probe, 517, 128, 9), await check(probe, 70, 20, 5)];
  });
  assert.deepEqual(results, ["simd exact", "webgpu exact"]);
});

test("a device lost between searches costs one search on the CPU", async () => {
  const results = await inPage(async () => {
    const probe = new NeighborProbe(true);
    const first = await check(probe, 70, 20, 5);
    device.destroy();
    return [first, await check(probe, 70, 20, 5), await check(probe, 70, 20, 5)];
  });
  assert.deepEqual(results, ["webgpu exact", "simd exact", "webgpu exact"]);
});

test("a dispatch that the device rejects is not taken for a result", async () => {
  const results = await inPage(async () => {
    watch(GPUDevice, "createBindGroup", (call, group) => call === 1 && group.entries.pop());
    const probe = new NeighborProbe(true);
    return [await check(probe, 517, 128, 9), await check(probe, 70, 20, 5)];
  });
  assert.deepEqual(results, ["simd exact", "webgpu exact"]);
});

test("with no adapter, or a shader that does not compile, the CPU does the work", async () => {
  const results = await inPage(async () => {
    watch(GPUDevice, "createShaderModule", (_, module) => Object.assign(module, { code: "requires the_future;" }));
    const uncompiled = await check(new NeighborProbe(true), 70, 20, 5);
    GPU.prototype.requestAdapter = async () => null;
    return [uncompiled, await check(new NeighborProbe(true), 70, 20, 5)];
  });
  assert.deepEqual(results, ["simd exact", "simd exact"]);
});

test("the default asks for a device only for a large input, and never of a software adapter", async () => {
  const requests = await inPage(async () => {
    let [software, requests] = [false, 0];
    Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { get: () => software });
    GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error(`Request ${++requests} is refused.`));
    const run = async (values) => {
      requests = 0;
      return [(await new NeighborProbe().search(values, 128, 5)).backend(), requests].join();
    };
    const large = toValues(18_000, 128);
    const onHardware = [await run(large.subarray(0, 6_500 * 128)), await run(large)];
    software = true;
    return [...onHardware, await run(large)];
  });
  assert.deepEqual(requests, ["simd,0", "simd,1", "simd,0"]);
});
