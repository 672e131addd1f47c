import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { buildSite } from "../../scripts/build/site.mjs";
import { inRoot } from "../../scripts/shell.mjs";
import { launchChromium, launchOptions } from "../support/browser.mjs";
import { scriptedServer } from "../support/llm.mjs";
import { Reword } from "../support/reword.mjs";
import { Reader, serveSite } from "../support/site.mjs";

const built = inRoot("dist", "site");
const scratch = mkdtempSync(join(tmpdir(), "glosa-site-"));
const browser = await launchChromium();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const isModel = ({ url }) => url.endsWith("model.onnx");
const isLate = (request) => isModel(request) || basename(request.url).startsWith("encoder");
const releaseIn = (folder) => readdirSync(folder).find((name) => name.startsWith("release-"));
const savedOffline = ({ page }) => page.getByText("Works offline").waitFor({ state: "attached" });

/** A first visit, from a browser that has never seen the site. */
async function firstVisit(t, intercept, folder = built) {
  const [site, context] = [await serveSite(folder), await browser.newContext()];
  t.after(() => context.close().then(site.close));
  site.intercept = intercept;
  return { site, context, reader: await Reader.visit(context, site.url) };
}

/** Sends the first megabyte of the model and then stalls. `stalled` resolves to the open response. */
function stallModel() {
  const model = readFileSync(join(built, releaseIn(built), "model.onnx"));
  let intercept;
  const stalled = new Promise((resolve) => {
    intercept = (request, response) => {
      if (!isModel(request)) return false;
      response.writeHead(200, { "content-length": model.length }).write(model.subarray(0, 1e6));
      resolve(response);
      return true;
    };
  });
  return { intercept, stalled, rest: model.subarray(1e6) };
}

test("a first visit", async (t) => {
  const held = [];
  const hold = ({ url }, response) => isLate({ url }) && held.push([url, response]) > 0;
  const { site, context, reader } = await firstVisit(t, hold);
  const release = () => {
    site.intercept = undefined;
    for (const [url, response] of held) {
      response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "application/octet-stream");
      response.end(readFileSync(join(built, url)));
    }
  };
  await t.test("needs under 8 MB for a summary", () => checkFirstSummary(site, reader));
  await t.test("offers the careful summary to a reader who is busy", () => checkOffer(reader, release));
  await t.test("is enough to work offline", () => checkOffline(site, context, reader));
});

test("the careful summary discards no rewording unasked, and keeps the length from before a question", async (t) => {
  const { intercept, stalled, rest } = stallModel();
  const [{ reader }, server] = [await firstVisit(t, intercept), await scriptedServer({ cors: true })];
  t.after(server.close);
  await reader.button("Try a sample").click();
  await reader.page.locator("[data-pass=first]").waitFor();
  await reader.slide("End");
  const whole = await reader.summary();
  await reader.ask("What happened to the seabirds?");
  const reword = new Reword(reader);
  await reword.toggle();
  await reword.startServer(server.url);
  await reword.sentences();
  (await stalled).end(rest);
  await reader.button("Show it").click();
  await reader.page.getByText("That would discard the rewording.").waitFor();
  assert.ok(await reword.region.isVisible());
  await reader.button("Show it anyway").click();
  await reader.page.locator("[data-pass=final]").waitFor();
  await reader.ask("");
  assert.ok((await reader.summary()).length >= 0.9 * whole.length);
});

async function checkFirstSummary(site, reader) {
  // The longer a visitor lingers on the start page, the more is fetched ahead; this one lingers until that ends.
  await reader.button(/Save everything/).waitFor();
  assert.equal(site.requests.some(isLate), false);
  await reader.button("Try a sample").click();
  await reader.page.locator("[data-pass=first]").waitFor();
  assert.ok((await reader.summary()).length >= 4);
  const bytes = site.gzippedBytes(site.requests.filter((request) => !isLate(request)));
  assert.ok(bytes <= 8e6, `${bytes} bytes`);
}

async function checkOffer(reader, deliverModel) {
  const [first] = await reader.summary();
  await reader.sentence(first).click();
  await reader.change(() => reader.button("Pin").click());
  const before = await reader.summary();
  deliverModel();
  await reader.button("Show it").waitFor();
  assert.deepEqual(await reader.summary(), before);
  assert.equal(await reader.page.locator(".workspace").getAttribute("data-pass"), "first");
  await reader.careful();
  assert.equal(await reader.page.locator(".sentence[data-pinned] > .prose").textContent(), first);
}

async function checkOffline(site, context, reader) {
  await reader.openSample();
  const online = await reader.summary();
  await savedOffline(reader);
  const large = site.requests.map(({ url }) => basename(url)).filter((name) => /\.(wasm|onnx|bin)$/.test(name));
  assert.deepEqual(large, [...new Set(large)], "no large file is fetched twice");

  site.close();
  await reader.page.close();
  await context.setOffline(true);
  const offline = await Reader.visit(context, `${site.url}?from=bookmark`);
  await offline.openSample();
  assert.deepEqual(await offline.summary(), online);
  await offline.dropFiles({ "note.html": "<p>The ferry will not sail on the first Monday of March.</p>" });
  await offline.sentence("The ferry will not sail").waitFor();
  assert.deepEqual(offline.errors, []);
}

test("a download that is cancelled, cut off or damaged leaves the quick summary, and recovers", async (t) => {
  let model = stallModel();
  const { site, context, reader } = await firstVisit(t, model.intercept);
  await reader.button("Try a sample").click();
  const response = await model.stalled;
  await reader.page.getByText(/MB of .* MB/).waitFor();
  await Promise.all([new Promise((resolve) => response.on("close", resolve)), reader.button("Cancel").click()]);
  assert.ok((await reader.summary()).length > 0);

  model = stallModel();
  site.intercept = model.intercept;
  await reader.button("Resume").click();
  (await model.stalled).destroy();
  await reader.page.getByText("could not be loaded").waitFor();

  model = stallModel();
  site.intercept = model.intercept;
  await reader.button("Try again").click();
  (await model.stalled).end(Buffer.alloc(model.rest.length));
  await reader.page.getByText("could not be loaded").waitFor();

  site.intercept = undefined;
  await context.setOffline(true);
  await context.setOffline(false);
  await reader.page.getByText("could not be loaded").waitFor({ state: "hidden" });
  await reader.careful();
  await savedOffline(reader);
});

test("an update never mixes releases, survives a broken download, and keeps the model", async (t) => {
  const [folder, lib] = [join(scratch, "site"), join(scratch, "lib")];
  cpSync(built, folder, { recursive: true });
  cpSync(inRoot("dist", "lib"), lib, { recursive: true });
  const { site, context, reader: old } = await firstVisit(t, undefined, folder);
  await old.button(/Save everything/).click();
  await savedOffline(old);

  const oldRelease = releaseIn(folder);
  appendFileSync(join(lib, "reader-html.js"), "\n// The next release.\n");
  await buildSite({ site: folder, lib });
  const newRelease = releaseIn(folder);
  assert.notEqual(newRelease, oldRelease);
  site.requests.length = 0;

  const update = () =>
    old.page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise((next) => (worker.onstatechange = next));
      return worker.state;
    });
  /** Reads a web page, which needs the file that changed, and returns the releases that the tab drew on. */
  const releasesUsedBy = async (reader) => {
    const urls = [await reader.page.locator("script").getAttribute("src")];
    reader.page.on("request", (request) => urls.push(request.url()));
    await reader.dropFiles({ "note.html": "<p>The ferry will not sail on the first Monday of March.</p>" });
    await reader.careful();
    return [...new Set(urls.flatMap((url) => url.match(/release-\w+/) ?? []))];
  };

  site.intercept = ({ url }, response) => url.endsWith("reader-html.js") && Boolean(response.end("half a fi"));
  assert.equal(await update(), "redundant");
  assert.ok((await old.page.evaluate(async () => (await fetch("./")).text())).includes(oldRelease));

  site.intercept = undefined;
  assert.equal(await update(), "activated");
  assert.equal(site.requests.some(isModel), false);
  site.close();
  const fresh = await Reader.visit(context, site.url);
  assert.deepEqual(await releasesUsedBy(fresh), [newRelease]);
  assert.deepEqual(await releasesUsedBy(old), [oldRelease]);

  await old.page.close();
  await fresh.page.reload();
  const cacheNames = () => fresh.page.evaluate(() => caches.keys());
  await savedOffline(fresh);
  assert.deepEqual(
    (await cacheNames()).map((name) => name.split(" ").at(-1)),
    [newRelease],
  );
});

test("with storage full or denied, the site works online and does not claim to work offline", async (t) => {
  const site = await serveSite();
  t.after(site.close);
  const obstacles = {
    full: async (page) => {
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 2_000_000 });
    },
    denied: (page) =>
      page.addInitScript(() => {
        navigator.serviceWorker.register = () => Promise.reject(new DOMException("Denied.", "SecurityError"));
      }),
  };
  for (const [name, obstruct] of Object.entries(obstacles)) {
    const context = await browser.newContext();
    const reader = new Reader(await context.newPage());
    await obstruct(reader.page);
    await reader.page.goto(site.url);
    await reader.openSample();
    if (name === "full") await reader.page.getByText("Save everything for offline use").waitFor({ state: "attached" });
    assert.ok((await reader.summary()).length > 3, name);
    assert.deepEqual([await reader.page.getByText("Works offline").count(), reader.errors], [0, []], name);
    await context.close();
  }
});

test("Chromium finds it installable", async (t) => {
  const site = await serveSite();
  const context = await chromium.launchPersistentContext(join(scratch, "profile"), await launchOptions());
  t.after(() => context.close().then(site.close));
  const { page } = await Reader.visit(context, site.url);
  const devtools = await context.newCDPSession(page);
  assert.deepEqual((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  assert.equal((await devtools.send("Page.getAppManifest")).manifest.startUrl, site.url);
});
