// What differs between a browser and Node, other than threads.

/** Node's built-in modules, reached without an `import` that a bundler would try to resolve. */
export const node: NodeJS.Process["getBuiltinModule"] | undefined = globalThis.process?.getBuiltinModule;

const GIGABYTES_PER_WORKER = 1;
const MOST_WORKERS = 4;

export function defaultWorkerCount(): number {
  const os = node?.("node:os");
  const cores = os?.availableParallelism() ?? navigator.hardwareConcurrency ?? 2;
  const gigabytes = os ? os.totalmem() / 2 ** 30 : ((navigator as { deviceMemory?: number }).deviceMemory ?? 4);
  return Math.max(1, Math.min(cores, Math.floor(gigabytes / GIGABYTES_PER_WORKER), MOST_WORKERS));
}

/** Lets waiting messages in. Unlike a timer, it is neither clamped nor throttled in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (node) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export function importModule<Module>(url: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ url);
}

/** Frees a large array now. An idle thread seldom collects garbage, so it could stay for good. */
export function discard({ buffer }: Uint8Array<ArrayBuffer>): void {
  buffer.transfer?.(0);
}
