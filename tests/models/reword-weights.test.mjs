// Reword with a real weights file, which LLM_WEIGHTS names. It takes minutes on a CPU, so `npm test` leaves it out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { BrowserWithGlosa } from "../support/extension.mjs";
import { BRIDGE } from "../support/llm.mjs";
import { htmlOf, pageOf, servePages } from "../support/pages.mjs";
import { Reword } from "../support/reword.mjs";
import { Reader, serveSite } from "../support/site.mjs";

const weights = process.env.LLM_WEIGHTS;
const withWeights = { skip: !weights && "LLM_WEIGHTS is not set" };
const [TEXT] = BRIDGE.split("\n");
const PATIENCE_MS = 400_000;

async function assertRewords(t, reader) {
  const reword = new Reword(reader);
  await reword.toggle();
  await reword.startWeights(weights);
  await reword.region.getByRole("button", { name: "Cancel" }).waitFor();
  await reword.region.getByRole("progressbar").waitFor({ state: "hidden", timeout: PATIENCE_MS });
  assert.equal(await reword.message.textContent(), "");
  const sentences = await reword.sentences();
  t.diagnostic(JSON.stringify(sentences));
  assert.match(sentences.flat().join(" "), /bridge|repair/i);
  assert.deepEqual(reader.errors, []);
}

test("on the site", withWeights, async (t) => {
  const [site, browser] = [await serveSite(), await launchChromium()];
  t.after(() => browser.close().then(site.close));
  const reader = await Reader.visit(await browser.newContext(), site.url);
  await reader.openText(TEXT);
  await assertRewords(t, reader);
});

test("in the extension", withWeights, async (t) => {
  const [site, browser] = [await servePages(), await BrowserWithGlosa.launch()];
  t.after(() => browser.close().then(site.close));
  await assertRewords(t, (await browser.summarize(site.add(pageOf(htmlOf(TEXT))))).panel);
});
