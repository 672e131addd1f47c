// Runs in a page: transformers.js in plain workers of one thread each, which is its fastest use of the cores.

function ask(worker, texts) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.values ? resolve(data.values) : reject(new Error(data.failure)));
    worker.onerror = () => reject(new Error("The peer's worker did not start."));
    worker.postMessage(texts);
  });
}

/** `embed` gives what Glosa's does. It batches texts of like length, so that little is padding. */
export function loadPeer({ workers: count = 1 } = {}) {
  const script = new URL("./worker.mjs", import.meta.url);
  const workers = Array.from({ length: count }, () => new Worker(script, { type: "module" }));

  async function embed(texts, batchSize = 8) {
    const waiting = texts.map((_, index) => index).sort((a, b) => texts[b].length - texts[a].length);
    const vectors = new Array(texts.length);
    const work = async (worker) => {
      while (waiting.length > 0) {
        const batch = waiting.splice(0, batchSize);
        const values = await ask(
          worker,
          batch.map((index) => texts[index]),
        );
        const width = values.length / batch.length;
        for (const [row, index] of batch.entries()) vectors[index] = values.subarray(row * width, (row + 1) * width);
      }
    };
    await Promise.all(workers.map(work));
    return vectors;
  }

  function dispose() {
    for (const worker of workers) worker.terminate();
  }

  return { embed, dispose };
}
