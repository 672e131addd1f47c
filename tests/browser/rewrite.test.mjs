// What only a browser has: CORS, the Prompt API and wllama.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openLibraryPage } from "../support/browser.mjs";
import { BRIDGE, says, scriptedServer } from "../support/llm.mjs";

const GOOD = "Repairs will cost 240,000 pounds and take nine months.";
const fetched = [];
const { page, close } = await openLibraryPage({ intercept: (request) => void fetched.push(request.url) });
after(close);

await page.evaluate(async (text) => {
  globalThis.doc = await (await Glosa.load()).analyze(text, { effort: "fast" });
}, BRIDGE);

const rewrite = (options) => page.evaluate((given) => doc.rewrite({ words: 40, retries: 0, ...given }), options);

test("a plain summary loads no client", async () => {
  await page.evaluate(() => doc.summary());
  assert.ok(fetched.length > 0 && !fetched.some((url) => url.includes("llm")));
});

test("a server that allows the origin streams; a CORS refusal is told from a stopped server", async () => {
  const [open, closed] = [await scriptedServer({ cors: true }), await scriptedServer()];
  open.script(says(GOOD));
  const [allowed, refused] = [await rewrite({ llm: open.url }), await rewrite({ llm: closed.url })];
  open.close();
  closed.close();
  assert.equal(allowed.text, GOOD);
  assert.deepEqual([refused.failure.cause, refused.text], ["cors", refused.extractive.text]);
  assert.equal((await rewrite({ llm: closed.url })).failure.cause, "unreachable");
});

test("the Prompt API gets a session for each request, after its download", async () => {
  const { text, log, downloads } = await page.evaluate(async (reply) => {
    const [log, downloads] = [[], []];
    globalThis.LanguageModel = {
      availability: async () => "downloadable",
      async create({ monitor, initialPrompts, expectedOutputs }) {
        const target = new EventTarget();
        monitor?.(target);
        target.dispatchEvent(new ProgressEvent("downloadprogress", { loaded: 1 }));
        log.push(`create ${initialPrompts?.[0].role} ${expectedOutputs[0].languages}`);
        const promptStreaming = () => new Response(reply).body.pipeThrough(new TextDecoderStream());
        return { promptStreaming, destroy: () => log.push("destroy") };
      },
    };
    const onProgress = ({ stage, done }) => stage === "download" && downloads.push(done);
    return { text: (await doc.rewrite({ llm: "chrome", words: 40, onProgress })).text, log, downloads };
  }, GOOD);
  assert.deepEqual([text, downloads], [GOOD, [100]]);
  assert.deepEqual(log, ["create undefined en", "destroy", "create system en", "destroy"]);
});

test("a Prompt API that is full, unavailable or missing is named", async () => {
  await page.evaluate(() => {
    LanguageModel.availability = async () => "available";
    LanguageModel.create = () => Promise.reject(new DOMException("The input is too large.", "QuotaExceededError"));
  });
  assert.equal((await rewrite({ llm: "chrome", words: 25 })).failure.cause, "context-overflow");
  await page.evaluate(() => Object.assign(LanguageModel, { availability: async () => "unavailable" }));
  assert.match((await rewrite({ llm: "chrome", words: 25 })).failure.message, /does not run on this device/);
  await page.evaluate(() => delete globalThis.LanguageModel);
  assert.match((await rewrite({ llm: "chrome", words: 25 })).failure.message, /no Prompt API/);
});

test("wllama is given its weights once, and a file that is no model is named", async () => {
  const { texts, loads, failure } = await page.evaluate(async (content) => {
    let loads = 0;
    const stand = {
      isModelLoaded: () => loads > 0,
      exit: async () => {},
      loadModel: async () => loads++,
      createChatCompletion: async ({ onData }) => onData({ choices: [{ delta: { content }, finish_reason: "stop" }] }),
    };
    const llm = { wllama: stand, weights: new File(["GGUF"], "model.gguf") };
    const texts = [(await doc.rewrite({ llm, words: 40 })).text, (await doc.rewrite({ llm, words: 20 })).text];

    const { Wllama } = await import("/node_modules/@wllama/wllama/esm/index.js");
    const wllama = new Wllama({ default: "/node_modules/@wllama/wllama/esm/wasm/wllama.wasm" });
    const { failure } = await doc.rewrite({ llm: { wllama, weights: new File(["A letter."], "model.gguf") } });
    return { texts, loads, failure };
  }, GOOD);
  assert.deepEqual([texts, loads], [[GOOD, GOOD], 1]);
  assert.match(failure.message, /not a GGUF file/);
});
