import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { onPath } from "../../scripts/shell.mjs";
import { Reader, serveSite } from "../support/site.mjs";

const executablePath = process.env.FIREFOX ?? onPath("firefox") ?? onPath("firefox-esr");
const skip = !executablePath && "no Firefox is on the PATH or named by FIREFOX";

test("Firefox summarizes the sample, online and then with the server gone", { skip }, async (t) => {
  const site = await serveSite();
  // This channel drives a stock Firefox, over WebDriver BiDi.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  t.after(() => browser.close().then(site.close));
  // Playwright would otherwise emulate these, which a stock Firefox cannot.
  const context = await browser.newContext({
    colorScheme: null,
    reducedMotion: null,
    forcedColors: null,
    contrast: null,
  });
  const reader = await Reader.visit(context, site.url);
  await reader.openSample();
  const summary = await reader.summary();
  assert.ok(summary.length >= 4);
  assert.deepEqual(await reader.highlighted(), summary);
  await reader.page.getByText("Works offline").waitFor({ state: "attached" });

  site.close();
  await reader.page.reload();
  await reader.openSample();
  assert.deepEqual(await reader.summary(), summary);
  await reader.page.getByRole("tab", { name: "Structure" }).click();
  await reader.page.locator(".bar").first().waitFor();
  assert.deepEqual(reader.errors, []);
});
