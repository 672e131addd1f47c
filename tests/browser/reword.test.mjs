import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { chromium } from "playwright-core";
import { launchOptions } from "../support/browser.mjs";
import { BRIDGE, delta, fails, says, scriptedServer, startStream } from "../support/llm.mjs";
import { weightsThatSay } from "../support/make-gguf.mjs";
import { FAITHFUL, INVENTED, KEY, QUOTED, Reword, WRONG } from "../support/reword.mjs";
import { filesHolding, isInView, Reader, reaches, serveSite } from "../support/site.mjs";

const [site, server] = [await serveSite(), await scriptedServer({ cors: true })];
const profile = mkdtempSync(join(tmpdir(), "glosa-profile-"));
const options = await launchOptions(["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]);
const context = await chromium.launchPersistentContext(profile, options);
const reader = await Reader.visit(context, site.url);
const reword = new Reword(reader);
const logged = [];
context.on("console", (message) => logged.push(message.text()));
await reader.openText(BRIDGE);
const summary = await reader.summary();
const runnerRequests = () => site.requests.filter(({ url }) => /weights\.|wllama/.test(url));

beforeEach(() => reword.toggle());
afterEach(async () => {
  if (reader.page.isClosed()) return;
  await reword.toggle();
  assert.equal(await reword.frames(), 0, "no frame outlives Reword");
  assert.deepEqual(await reader.summary(), summary, "the summary is never lost");
});
after(async () => {
  await context.close();
  for (const each of [site, server]) each.close();
  rmSync(profile, { recursive: true });
});

test("opening it starts nothing, and the weights runner is not in the offline copy", async () => {
  await reader.page.getByText("Works offline").waitFor({ state: "attached" });
  assert.deepEqual([await reword.frames(), server.requests, runnerRequests()], [0, [], []]);
  assert.deepEqual(await reader.axeFindings(), []);
});

test("each sentence has a status, and citations that open the source", async () => {
  server.script(says(`${FAITHFUL} ${WRONG} ${INVENTED}`), says(WRONG));
  await reword.startServer(server.url, KEY);
  assert.deepEqual(await reword.sentences(), [
    ["Checked", FAITHFUL],
    ["Quoted", QUOTED],
  ]);
  assert.equal(server.requests[0].headers.authorization, `Bearer ${KEY}`);
  await reader.button("Source 2").click();
  const shown = reader.source.locator(".chosen");
  assert.equal(await shown.textContent(), QUOTED);
  assert.ok(await isInView(shown));
  await reword.region.getByText(/failed the check/).click();
  await reword.region.getByText("The source has “twelve” here, not “forty”.").first().waitFor();
  assert.deepEqual([await reader.axeFindings(), reader.errors], [[], []]);
});

test("while it is on, only its frame can reach the server", async () => {
  server.script(says(FAITHFUL));
  await reword.startServer(server.url);
  await reword.sentences();
  for (const thread of [reader.page, ...reader.page.workers()]) {
    assert.equal(await thread.evaluate(reaches, server.url), false);
  }
  const [, relay] = reader.page.frames();
  assert.equal(await relay.evaluate(reaches, server.url), true);
  const blockedBy = () =>
    new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
      fetch("http://llm.invalid/").catch(() => {});
    });
  assert.equal(await relay.evaluate(blockedBy), "connect-src");
});

test("an address that is not on this computer is refused", async () => {
  for (const address of ["http://llm.invalid/v1", "localhost.invalid:8080", "http://127.0.0.1@llm.invalid/", ""]) {
    await reword.startServer(address);
    await reword.says("only to this computer");
    assert.equal(await reword.frames(), 0);
  }
});

test("another site cannot use the frame", async (t) => {
  const other = await serveSite();
  const page = await context.newPage();
  t.after(() => page.close().then(other.close));
  server.script(says(FAITHFUL));
  await reword.startServer(server.url);
  await reword.sentences();
  const request = { url: `${server.url}/chat/completions`, method: "POST", body: '{"messages":[{}]}' };
  const answers = async ([src, request]) => {
    const frame = Object.assign(document.createElement("iframe"), { src });
    await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow.postMessage(request, "*", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = () => resolve(true);
      setTimeout(resolve, 1500, false);
    }).finally(() => frame.remove());
  };
  other.intercept = (_, response) => Boolean(response.writeHead(200, { "content-type": "text/html" }).end("<p>"));
  await page.goto(other.url);
  const relay = reader.page.frames()[1].url();
  assert.equal(await page.evaluate(answers, [relay, request]), false);
  assert.equal(await reader.page.evaluate(answers, [relay, request]), true, "Glosa's own page can");
});

test("the draft streams in as text, and Cancel hangs up", async () => {
  const markup = `<img src=x onerror="document.title='run'">`;
  server.script((response) => startStream(response).write(delta(markup)));
  await reword.startServer(server.url);
  await reword.region.getByText(markup).waitFor();
  await reword.says("not yet checked");
  assert.deepEqual([await reword.region.locator("img").count(), await reader.axeFindings()], [0, []]);
  await reword.region.getByRole("button", { name: "Cancel" }).click();
  await server.requests[0].closed;
  await reword.says("Cancelled.");
});

test("cancelled before the server has answered, it leaves no frame", async () => {
  const asked = new Promise((resolve) => server.script(resolve));
  await reword.startServer(server.url);
  await asked;
  await reword.region.getByRole("button", { name: "Cancel" }).click();
  await server.requests[0].closed;
  await reword.says("Cancelled.");
  assert.equal(await reword.frames(), 0);
});

test("the same address is asked again, since it may serve another model by now", async () => {
  server.script(says(FAITHFUL), says(QUOTED));
  await reword.startServer(server.url);
  await reword.sentences();
  await reader.button("Change model").click();
  await reader.button("Start").click();
  assert.deepEqual(await reword.sentences(), [["Checked", QUOTED]]);
});

test("a remedy names no option that only the API has", async () => {
  server.script(fails(429, "Slow down.", { "retry-after": "600", "access-control-expose-headers": "*" }));
  await reword.startServer(server.url);
  await reword.says("limits the rate");
  assert.match(await reword.message.textContent(), /^[^`]*Slow down[^`]*\. Try again later\.$/);
});

test("a fault is named, and the next try works", async (t) => {
  const withoutCors = await scriptedServer();
  t.after(withoutCors.close);
  await reword.startServer(withoutCors.url);
  await reword.says("CORS");
  server.script(fails(401, `The key ${KEY} is wrong`), says(FAITHFUL));
  await reword.startServer(server.url, KEY);
  await reword.says("is wrong");
  assert.ok(!(await reword.message.textContent()).includes(KEY));
  await reader.button("Start").click();
  assert.deepEqual(await reword.sentences(), [["Checked", FAITHFUL]]);
});

test("it follows the reader's question, and says when the summary has moved on", async () => {
  server.script(says(FAITHFUL));
  await reword.startServer(server.url);
  await reword.sentences();
  await reader.ask("May cyclists use the footbridge?");
  await reword.says("has changed");
  server.script(says("Cyclists who dismount may use the footbridge."));
  await reader.button("Reword again").click();
  await reword.region.getByText("Cyclists who dismount").and(reword.region.locator("span")).waitFor();
  assert.match(server.requests[0].prompt, /if they dismount/);
  await reader.ask("");
});

test("the browser's own model needs no frame", async () => {
  await reword.toggle();
  await reader.page.evaluate((reply) => {
    const session = { promptStreaming: () => [reply], destroy() {} };
    globalThis.LanguageModel = { availability: async () => "available", create: async () => session };
  }, FAITHFUL);
  await reader.openText(BRIDGE);
  await reword.toggle();
  await reword.region.getByLabel("The browser's own model").check();
  await reader.button("Start").click();
  assert.deepEqual([await reword.sentences(), await reword.frames()], [[["Checked", FAITHFUL]], 0]);
});

test("a theme that the rewording dropped is listed, and opens the source", async () => {
  await reader.openSample();
  await reword.toggle();
  server.script(says((await reader.summary())[0]));
  await reword.startServer(server.url);
  const dropped = reword.region
    .locator("details", { hasText: /themes? left out/ })
    .locator(".quote")
    .first();
  await dropped.click();
  assert.equal(await reader.source.locator(".chosen").textContent(), await dropped.textContent());
  assert.deepEqual(await reader.axeFindings(), []);
  await reader.openText(BRIDGE);
  assert.equal(await reword.frames(), 0, "a new document starts with Reword off");
  await reword.toggle();
});

test("a file that holds no model is refused, before the runner is fetched or by it", async () => {
  const file = (content) => ({
    name: "model.gguf",
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  });
  await reword.startWeights(file("a holiday picture"));
  await reword.says("not a GGUF file");
  assert.deepEqual(runnerRequests(), []);
  await reword.startWeights(file("GGUF, and then nonsense"));
  await reword.says("the file is damaged");
  assert.ok(runnerRequests().some(({ url }) => url.endsWith("wllama.wasm")));
});

test("a weights file runs in a frame that reaches no server", async () => {
  await reword.startWeights(weightsThatSay(FAITHFUL));
  assert.deepEqual(await reword.sentences(), [["Checked", FAITHFUL]]);
  const [, runner] = reader.page.frames();
  for (const url of [server.url, site.url]) assert.equal(await runner.evaluate(reaches, url), false);
});

test("the key is in no log, and nowhere in the browser's profile", async () => {
  await reword.startServer(server.url, KEY);
  await reword.sentences();
  await context.close();
  assert.deepEqual([filesHolding(profile, KEY), logged.filter((line) => line.includes(KEY))], [[], []]);
});
