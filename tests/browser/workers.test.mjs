import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { after, beforeEach, test } from "node:test";
import { inRoot } from "../../scripts/shell.mjs";
import { openLibraryPage } from "../support/browser.mjs";
import { report } from "../support/texts.mjs";

let requests = [];
/** What the server does instead of serving model.onnx. */
let modelFault;

const { page, close } = await openLibraryPage({
  intercept(request, response) {
    requests.push(request.url.split("/").pop());
    if (!request.url.endsWith("model.onnx") || !modelFault) return false;
    modelFault(response);
    return true;
  },
});
after(close);

await page.evaluate(() => {
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      started.push(this);
      this.addEventListener("message", () => Object.assign(this, { booted: true }));
    }
  };
});

beforeEach(async () => {
  [requests, modelFault] = [[], undefined];
  await page.evaluate(async () => {
    globalThis.glosa?.dispose();
    globalThis.started = [];
    globalThis.glosa = await Glosa.load({ workers: 2 });
  });
});

test("nothing starts before a call needs it, and fast never loads the model", async () => {
  assert.equal(await page.evaluate(() => started.length), 0);
  await page.evaluate((text) => glosa.summarize(text, { effort: "fast" }), report(100));
  assert.equal(await page.evaluate(() => started.length), 1);
  assert.ok(requests.includes("table.bin") && !requests.includes("model.onnx"), String(requests));
});

test("embed loads neither the core nor the table, and runs on relaxed SIMD", async () => {
  await page.evaluate(() => glosa.embed(["One sentence."]));
  assert.deepEqual(requests.toSorted(), ["encoder-relaxed.wasm", "encoder-worker.js", "model.onnx", "tokenizer.json"]);
  assert.equal(await page.evaluate(() => glosa.stats.kernel), "relaxed-simd");
});

test("encoder workers that die midway fail no call", async () => {
  const texts = report(150).split(". ");
  const same = await page.evaluate(async (texts) => {
    const onProgress = ({ stage, done }) => {
      if (stage === "encode" && done === 3) for (const worker of started) worker.terminate();
    };
    const survived = await glosa.embed(texts, { onProgress });
    const undisturbed = await glosa.embed(texts);
    return survived.every((vector, row) => vector.every((value, column) => value === undisturbed[row][column]));
  }, texts);
  assert.ok(same);
  assert.ok((await page.evaluate(() => started.length)) > 2);
});

test("abort ends a worker that is deep in one long text, and other calls carry on", async () => {
  const outcome = await page.evaluate(async (long) => {
    glosa.dispose();
    globalThis.glosa = await Glosa.load({ workers: 1 });
    const [before] = await glosa.embed(["A sentence."]);
    const stop = new AbortController();
    const aborted = glosa.embed([long], { signal: stop.signal }).catch((error) => error.code);
    const behind = glosa.embed(["A sentence."]);
    setTimeout(() => stop.abort(), 100);
    const [after] = await behind;
    return [await aborted, after.every((value, index) => value === before[index]), started.length];
  }, report(20_000));
  assert.deepEqual(outcome, ["aborted", true, 2]);
});

test("the model is fetched once for a pool that grows, and not for a text that it cannot read", async () => {
  const fetches = () => requests.filter((name) => name === "model.onnx").length;
  await page.evaluate(() =>
    glosa.summarize("Всю неделю шёл дождь. Река поднялась на два метра. Мост закрыли на ремонт."),
  );
  assert.equal(fetches(), 0);
  for (const sentences of [5, 300]) await page.evaluate((text) => glosa.summarize(text), report(sentences));
  assert.deepEqual([fetches(), await page.evaluate(() => started.length)], [1, 3]);
});

test("a document outlives its analysis worker", async () => {
  const [before, restored] = await page.evaluate(async (text) => {
    const doc = await glosa.analyze(text);
    const before = await doc.summary();
    started[0].terminate();
    return [before, await doc.summary()];
  }, report(50));
  assert.deepEqual(restored, before);
});

test("amid random aborts and deaths, each call gives its right result or names its fault", async () => {
  const texts = Array.from({ length: 20 }, (_, index) => report(4 + 9 * index, 50 + index));
  const outcomes = await page.evaluate(async (texts) => {
    let state = 7;
    const random = (below) => {
      state = (state * 48271) % 2147483647;
      return state % below;
    };
    const call = async (index, signal) => {
      if (index % 4 === 0) return String(await glosa.embed(texts[index].split(". ").slice(0, 30), { signal }));
      const doc = await glosa.analyze(texts[index], { signal });
      const view = index % 2 ? doc.summary({ signal, query: "harbour" }) : doc.mindMap({ signal });
      return JSON.stringify(await view.finally(() => doc.dispose()));
    };
    const anyWorker = () => started.filter(({ booted }) => booted).at(-1 - random(3));
    const results = [];
    for (let round = 0; round < 4; round++) {
      const deaths = [1, 2].map(() => setTimeout(() => anyWorker()?.terminate(), random(1200)));
      const signals = texts.map(() => (random(3) === 0 ? AbortSignal.timeout(random(1200)) : undefined));
      results.push(await Promise.all(signals.map((signal, index) => call(index, signal).catch((error) => error))));
      deaths.forEach(clearTimeout);
      if (round === 3) break;
      // Starting is where most can go wrong.
      glosa.dispose();
      globalThis.glosa = await Glosa.load({ workers: 2 });
    }
    const expected = await Promise.all(texts.map((_, index) => call(index)));
    const judged = (result, index) => result.code ?? (result === expected[index] ? "right" : "wrong");
    return results.flatMap((round) => round.map(judged));
  }, texts);
  assert.deepEqual(
    outcomes.filter((outcome) => !["right", "aborted", "worker-failed"].includes(outcome)),
    [],
  );
  assert.ok(outcomes.includes("right") && outcomes.includes("aborted"));
});

test("a missing, cut or corrupt model is reported, and the next call works", async () => {
  const codeOfNextCall = () =>
    page.evaluate(() =>
      glosa.embed(["A sentence."]).then(
        () => "ok",
        (error) => error.code,
      ),
    );
  modelFault = (response) => response.writeHead(404).end();
  assert.equal(await codeOfNextCall(), "model-unavailable");
  modelFault = (response) => response.writeHead(200, { "content-length": 9000 }).write("cut", () => response.destroy());
  assert.equal(await codeOfNextCall(), "model-unavailable");
  modelFault = (response) => response.end(Buffer.alloc(9000, 7));
  assert.equal(await codeOfNextCall(), "invalid-model");
  modelFault = undefined;
  assert.equal(await codeOfNextCall(), "ok");
});

test("two instances take turns to download one file", async () => {
  let [open, most] = [0, 0];
  modelFault = (response) => {
    most = Math.max(most, ++open);
    // Not cacheable, so the browser itself would send both requests at once.
    response.writeHead(200, { "cache-control": "no-store" }).flushHeaders();
    setTimeout(() => {
      open--;
      createReadStream(inRoot("dist/lib/model.onnx")).pipe(response);
    }, 500);
  };
  const lengths = await page.evaluate(async () => {
    const other = await Glosa.load();
    const vectors = await Promise.all([glosa, other].map((instance) => instance.embed(["A sentence."])));
    other.dispose();
    return vectors.map(([vector]) => vector.length);
  });
  assert.deepEqual([lengths, most], [[384, 384], 1]);
});

test("abort stops a download that hangs", async () => {
  const closed = new Promise((resolve) => {
    modelFault = (response) => {
      response.on("close", resolve);
      page.evaluate(() => stopper.abort());
    };
  });
  const code = await page.evaluate(() => {
    globalThis.stopper = new AbortController();
    return glosa.embed(["A sentence."], { signal: stopper.signal }).catch((error) => error.code);
  });
  assert.equal(code, "aborted");
  await closed;
});
