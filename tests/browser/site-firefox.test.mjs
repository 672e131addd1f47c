import assert from "node:assert/strict";
import { test } from "node:test";
import { launchFirefox, withoutFirefox } from "../support/firefox.mjs";
import { serveSite } from "../support/site.mjs";

test("Firefox summarizes the sample, online and then with the server gone", { skip: withoutFirefox }, async (t) => {
  const [site, browser] = [await serveSite(), await launchFirefox({ networkEnabled: false })];
  t.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const texts = (selector) => page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
  const summarizeSample = async () => {
    await page.click("#sample");
    await page.waitForSelector("[data-pass=final], [data-state=offer], [data-state=problem]");
    await (await page.$("[data-state=offer] button"))?.click();
    assert.deepEqual(await texts("[data-state=problem]"), []);
    await page.waitForSelector("[data-pass=final]");
    return texts(".sentence > .prose");
  };

  await page.goto(site.url);
  const summary = await summarizeSample();
  assert.ok(summary.length >= 4);
  assert.deepEqual(await texts(".source [role=mark]"), summary);
  await page.waitForSelector("#offline::-p-text(Works offline)");

  site.close();
  await page.reload();
  assert.deepEqual(await summarizeSample(), summary);
  await page.click("[role=tab]::-p-text(Structure)");
  await page.waitForSelector(".ring");
  assert.deepEqual(errors, []);
});
