import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BrowserWithGlosa, painted, until } from "../support/extension.mjs";
import { BRIDGE, says, scriptedServer } from "../support/llm.mjs";
import { weightsThatSay } from "../support/make-gguf.mjs";
import { htmlOf, pageOf, servePages } from "../support/pages.mjs";
import { FAITHFUL, QUOTED, Reword, WRONG } from "../support/reword.mjs";
import { reaches } from "../support/site.mjs";

const [site, server] = [await servePages(), await scriptedServer({ cors: true })];
const browser = await BrowserWithGlosa.launch();
after(() => browser.close().then(site.close).then(server.close));

// No tool can answer the browser's own prompt. With this grant, the request is answered without one.
const settings = await browser.visit("chrome://extensions");
await settings.evaluate((id) => chrome.developerPrivate.addHostPermission(id, "http://127.0.0.1/*"), browser.id);
await settings.close();

const { page, panel } = await browser.summarize(site.add(pageOf(htmlOf(BRIDGE))));
const reword = new Reword(panel);
const granted = () => panel.page.evaluate(async () => (await chrome.permissions.getAll()).origins);
await reword.toggle();

test("when the permission is denied, nothing is sent", async () => {
  await panel.page.evaluate(() => {
    const { request } = chrome.permissions;
    chrome.permissions.request = async () => Object.assign(chrome.permissions, { request }) && false;
  });
  await reword.startServer(server.url);
  await reword.says("not allowed to reach 127.0.0.1");
  assert.deepEqual([await reword.frames(), server.requests, await granted()], [0, [], []]);
});

test("with it, a sandboxed frame reaches the server, and the panel, its workers and the background still cannot", async () => {
  server.script(says(`${FAITHFUL} ${WRONG}`), says(WRONG));
  await reword.startServer(server.url);
  assert.deepEqual(await reword.sentences(), [
    ["Checked", FAITHFUL],
    ["Quoted", QUOTED],
  ]);
  assert.deepEqual([await granted(), panel.errors], [["http://127.0.0.1/*"], []]);
  assert.deepEqual(await panel.axeFindings(), []);
  await panel.button("Source 2").click();
  await until(async () => (await painted(page, "glosa-chosen")).includes(QUOTED));
  for (const thread of [panel.page, browser.background, ...panel.page.workers()]) {
    assert.equal(await thread.evaluate(reaches, server.url), false);
  }
  await reword.toggle();
  assert.equal(await reword.frames(), 0);
});

test("a server that refuses the sandbox's origin is told from a dead one", async (t) => {
  const withoutCors = await scriptedServer();
  t.after(withoutCors.close);
  await reword.toggle();
  await reword.startServer(withoutCors.url);
  await reword.says(/CORS.*origin "null"/);
  assert.deepEqual(withoutCors.requests, []);
});

test("a weights file runs in the sandbox", async () => {
  await reword.startWeights(weightsThatSay(FAITHFUL));
  assert.deepEqual(await reword.sentences(), [["Checked", FAITHFUL]]);
});
