// The server client and the CLI, against a scripted server on loopback.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inRoot } from "../../scripts/shell.mjs";
import { BRIDGE, delta, event, fails, parrots, says, scriptedServer, startStream } from "../support/llm.mjs";
import { loadGlosa } from "../support/node.mjs";
import { report } from "../support/texts.mjs";

const glosa = await loadGlosa();
const doc = await glosa.analyze(BRIDGE, { effort: "fast" });
const server = await scriptedServer();
after(server.close);

const GOOD = "Repairs will cost 240,000 pounds and take nine months.";
const KEY = "sk-made-up-for-this-test";
let models = 0;

/** Under a new model's name, so that nothing is cached. */
function rewrite(steps, llm = {}, options = {}, on = doc) {
  server.script(...steps);
  return on.rewrite({ llm: { url: server.url, model: `model-${++models}`, ...llm }, words: 40, ...options });
}

function assertFailed(result, cause, message = /./) {
  assert.equal(result.failure?.cause, cause);
  assert.match(result.failure.message, message);
  assert.ok(result.notices.includes(result.failure.message));
  assert.equal(result.text, result.extractive.text);
  assert.ok(result.sentences.length > 0 && result.sentences.every(({ status }) => status === "quoted"));
}

test("a request follows the API, and the server's own counts are reported", async () => {
  const usage = { prompt_tokens: 111, completion_tokens: 22 };
  const result = await rewrite([says(GOOD, { usage })], { apiKey: KEY, url: server.url.replace("/v1", "/") });
  const [{ body, path, headers }] = server.requests;
  assert.deepEqual([path, headers.authorization, body.stream], ["/v1/chat/completions", `Bearer ${KEY}`, true]);
  assert.deepEqual(
    body.messages.map(({ role }) => role),
    ["system", "user"],
  );
  assert.deepEqual([result.text, result.usage.inputTokens, result.usage.outputTokens], [GOOD, 111, 22]);
});

test("a stream may have comments and CRLF and be split anywhere, or not be a stream at all", async () => {
  const text = "Repairs will cost £240,000 and take nine months.";
  const byBytes = async (response) => {
    startStream(response);
    for (const byte of Buffer.from(`: ping\n\n${delta(text)}${event("[DONE]")}`.replaceAll("\n", "\r\n"))) {
      response.write(Buffer.of(byte));
      await sleep(0);
    }
  };
  const whole = (response) => response.end(JSON.stringify({ choices: [{ message: { content: text } }] }));
  for (const step of [byBytes, whole]) assert.equal((await rewrite([step], {}, { verify: false })).text, text);
});

const PASSING = {
  silence: ["timeout", () => {}],
  "a stall within the stream": ["timeout", (response) => startStream(response).write(delta("Repairs"))],
  429: ["rate-limited", fails(429, "slow down", { "retry-after": "0" })],
  503: ["server-error", fails(503, "Loading model", { "retry-after": "0" })],
  "an error within the stream": ["server-error", (response) => startStream(response).end(event({ error: "crashed" }))],
  "a stream that ends early": ["cut-stream", (response) => startStream(response).end(delta("The bridge is open."))],
  "a dropped connection": [
    "cut-stream",
    (response) => startStream(response).write(delta("The"), () => response.destroy()),
  ],
  "malformed JSON": ["malformed", (response) => startStream(response).end(event('{"choices": [{'))],
  "a web page": ["malformed", (response) => response.end("<!doctype html>")],
  "an empty reply": ["empty", says(" ")],
  "reasoning up to the cap": ["length-capped", says("<think>Let me see", { finish: "length" })],
};

for (const [name, [cause, step]] of Object.entries(PASSING)) {
  test(`${name} is retried, and named if it lasts`, async () => {
    const llm = cause === "timeout" ? { timeout: 500 } : {};
    const recovered = await rewrite([step, says(GOOD)], llm);
    assert.deepEqual([recovered.text, recovered.failure, recovered.usage.retries > 0], [GOOD, undefined, true]);
    assertFailed(await rewrite([step], llm, { retries: 0 }), cause);
    assert.equal(server.requests.length, 1);
  });
}

test("Retry-After is obeyed, as seconds or a date, unless it is too long", async () => {
  await rewrite([fails(429, "", { "retry-after": "1" }), says(GOOD)]);
  assert.ok(server.requests[1].at - server.requests[0].at >= 990);
  const tomorrow = new Date(Date.now() + 86_400_000).toUTCString();
  assertFailed(await rewrite([fails(429, "", { "retry-after": tomorrow })]), "rate-limited", /retry after 86\d{3} s/);
  assert.equal(server.requests.length, 1);
});

test("retries are bounded, and what cannot pass gets none", async () => {
  assertFailed(await rewrite([fails(500, "broken", { "retry-after": "0" })]), "server-error", /HTTP 500.*broken/);
  assert.equal(server.requests.length, 3);
  assertFailed(await rewrite([fails(404, "model not found")]), "rejected", /model not found/);
  assert.equal(server.requests.length, 1);
  assertFailed(await rewrite([fails(307, "", { location: "/elsewhere" })]), "rejected", /redirects/);
  assert.equal(server.requests.length, 1);
});

test("a server that has stopped is named", async () => {
  const stopped = await scriptedServer();
  stopped.close();
  assertFailed(await doc.rewrite({ llm: stopped.url, retries: 0 }), "unreachable", /ECONNREFUSED/);
});

test("a capped reply gets more room, and never shows its unfinished sentence", async () => {
  const result = await rewrite([says(`${GOOD} The county has agreed to`, { finish: "length" })]);
  assert.ok(server.requests[1].body.max_tokens > server.requests[0].body.max_tokens);
  assert.equal(result.text, GOOD);
  assert.match(result.notices.join(), /length cap/);
});

test("a reply that stayed capped is not cached, so its warning is not lost", async () => {
  const capped = [says(`${GOOD} The county has agreed to`, { finish: "length" })];
  for (const call of ["first", "second"])
    assert.match((await rewrite(capped, { model: "capped" })).notices.join(), /length cap/, call);
});

test("a server that never stops writing is cut off", async () => {
  const endless = (response) => {
    startStream(response);
    const timer = setInterval(() => response.write(delta(`${GOOD} `.repeat(9))), 1);
    response.on("close", () => clearInterval(timer));
  };
  assert.equal((await rewrite([endless])).text, GOOD);
  await server.requests[0].closed;
});

test("an overflow shrinks the chunks, however the server reports it", async () => {
  const long = await glosa.analyze(report(150), { effort: "fast" });
  const inStream = (response) =>
    startStream(response).end(event({ error: { message: "greater than the context length" } }));
  for (const overflow of [
    fails(400, "request (3000 tokens) exceeds the available context size (1024 tokens)"),
    inStream,
  ]) {
    const small = (response, seen) => (seen.prompt.length > 3200 ? overflow : parrots)(response, seen);
    const result = await rewrite([small], {}, { strategy: "recursive", verify: false }, long);
    assert.equal(result.failure, undefined);
    assert.match(result.notices.join(), /smaller pieces/);
    assertFailed(await rewrite([overflow], {}, {}, long), "context-overflow");
  }
});

test("a field that the server refuses is replaced", async () => {
  const refusal = fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
  assert.equal((await rewrite([refusal, says(GOOD)])).text, GOOD);
  assert.equal(server.requests[1].body.max_completion_tokens, server.requests[0].body.max_tokens);
});

test("an abort closes the request", async () => {
  const stop = new AbortController();
  await assert.rejects(rewrite([() => stop.abort()], {}, { signal: stop.signal }), { code: "aborted" });
  await server.requests[0].closed;
});

test("a key appears in no result or error", async () => {
  const result = await rewrite([fails(401, `Incorrect API key: ${KEY}`)], { apiKey: KEY });
  assertFailed(result, "unauthorized");
  assert.ok(!JSON.stringify(result).includes(KEY));
  await assert.rejects(
    rewrite([], { apiKey: `${KEY}\nx` }),
    ({ code, message }) => code === "invalid-option" && !message.includes(KEY),
  );
});

/** Not `runCli`, which would block the server. */
function cli(...args) {
  return new Promise((resolve) => {
    const env = { ...process.env, GLOSA_LLM_KEY: KEY, GLOSA_CHEAP_LLM_KEY: "" };
    const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
    execFile(process.execPath, [inRoot("dist/lib/cli.js"), ...args, "--effort", "fast"], { env }, done).stdin.end(
      BRIDGE,
    );
  });
}

test("the CLI sends the key from the environment to its own server only", async (t) => {
  const cheap = await scriptedServer();
  t.after(cheap.close);
  server.script(says(GOOD));
  const flags = ["--strategy", "tree", "--chunk-tokens", "100", "--words", "20", "--cheap-llm", cheap.url];
  const { status, stdout } = await cli("rewrite", "--llm", server.url, ...flags);
  assert.deepEqual([status, stdout], [0, `${GOOD}\n`]);
  assert.equal(server.requests[0].headers.authorization, `Bearer ${KEY}`);
  assert.equal(cheap.requests[0].headers.authorization, undefined);
});

test("the CLI prints the extractive result after a failure, and says so", async () => {
  server.script(fails(401, `bad key ${KEY}`));
  for (const [command, plain] of [
    ["rewrite", "summary"],
    ["map", "map"],
  ]) {
    const { status, stdout, stderr } = await cli(command, "--llm", server.url);
    assert.deepEqual([status, stdout], [1, (await cli(plain)).stdout]);
    assert.match(stderr, /refused access: HTTP 401; bad key \[key\]/);
  }
  assert.equal((await cli("rewrite")).status, 2);
  assert.equal(JSON.parse((await cli("rewrite", "--llm", server.url, "--estimate")).stdout).calls, 1);
});
