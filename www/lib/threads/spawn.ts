// Starting a worker, in a browser or in Node.
import { node } from "../platform.js";
import type { FromWorker, ToWorker } from "./protocol.js";

export interface WorkerHandle {
  post(message: ToWorker, transfer: ArrayBuffer[]): void;
  /** Whether the worker keeps a Node process from exiting. */
  keepAlive(busy: boolean): void;
  terminate(): void;
}

export interface WorkerEvents {
  message(message: FromWorker): void;
  died(cause: string): void;
}

function spawnInNode(threads: typeof import("node:worker_threads"), url: string, events: WorkerEvents): WorkerHandle {
  // Flags such as --input-type are meant for the main script and would stop a worker from loading.
  const worker = new threads.Worker(new URL(url), { execArgv: [] });
  worker.on("message", events.message);
  worker.on("error", (error) => events.died(error.message));
  worker.on("exit", () => events.died("it exited"));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

/**
 * A worker started from a blob inherits the page's Content Security Policy and may come from another origin; one
 * started from its URL does neither, and serves where the policy, as in an extension, forbids blobs.
 */
function spawnInBrowser(url: string, events: WorkerEvents): WorkerHandle {
  const script = `import(${JSON.stringify(url)}).catch((error) => postMessage({ type: "crash", cause: String(error) }));`;
  const blob = /^https?:/.test(url) ? URL.createObjectURL(new Blob([script], { type: "text/javascript" })) : undefined;
  let ready = false;
  const start = (from: string): Worker => {
    const started = new Worker(from, { type: "module" });
    started.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      ready = true;
      // No event tells of a worker that was ended from outside, but its lock is released.
      if (data.type === "ready" && data.lock)
        void navigator.locks.request(data.lock, () => events.died("it was ended"));
      events.message(data);
    };
    started.onerror = (event) => {
      event.preventDefault();
      if (!ready && from === blob && new URL(url).origin === location.origin) worker = start(url);
      else events.died(event.message ?? `${url} did not load`);
    };
    return started;
  };
  let worker = start(blob ?? url);
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: () => {},
    terminate: () => {
      worker.terminate();
      if (blob) URL.revokeObjectURL(blob);
    },
  };
}

export function spawn(url: string, events: WorkerEvents): WorkerHandle {
  return node && url.startsWith("file:")
    ? spawnInNode(node("node:worker_threads"), url, events)
    : spawnInBrowser(url, events);
}
