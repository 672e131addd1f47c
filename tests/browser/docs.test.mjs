// Opens each of the manual's `html` blocks as the page of a Vite app.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as vite from "vite";
import { inRoot, root } from "../../scripts/shell.mjs";
import { launchChromium, serve } from "../support/browser.mjs";
import { createProject } from "../support/consumer.mjs";
import { BLOCKS, withStandIns } from "../support/docs.mjs";
import { weightsThatSay } from "../support/make-gguf.mjs";

const { folder, write } = createProject();
for (const name of ["node_modules", "public"]) mkdirSync(join(folder, name));
symlinkSync(root, join(folder, "node_modules/glosa"));
symlinkSync(inRoot("node_modules/@wllama"), join(folder, "node_modules/@wllama"));
symlinkSync(inRoot("dist/lib"), join(folder, "public/lib"));
symlinkSync(inRoot("node_modules/@wllama/wllama/esm/wasm/wllama.wasm"), join(folder, "public/wllama.wasm"));

const [browser, server] = [await launchChromium(), await serve(join(folder, "dist"))];
after(() => browser.close().then(server.close));

for (const { place, code } of BLOCKS.filter(({ kind }) => kind === "html")) {
  test(`${place} shows a summary`, async (t) => {
    write("index.html", `<!doctype html>${withStandIns(code, [])}`);
    await vite.build({ root: folder, logLevel: "error" });
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(server.url);
    for (const input of await page.locator("input[accept='.gguf']").all()) {
      await input.setInputFiles(weightsThatSay("The bridge was closed by the council."));
    }
    const shown = page.locator("glosa-summary ul:has(li), output:not(:empty)");
    assert.match(await shown.textContent(), /bridge/);
  });
}
