import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { inRoot } from "../../scripts/shell.mjs";
import { launchChromium, launchOptions } from "../support/browser.mjs";
import { filesHolding, Reader, reaches, serveSite } from "../support/site.mjs";

const sample = readFileSync(inRoot("www/site/sample.md"), "utf8");
const site = await serveSite();
const elsewhere = await serveSite();
const browser = await launchChromium();
const reader = await Reader.visit(await browser.newContext(), site.url);
after(() => browser.close().then(site.close).then(elsewhere.close));

test("neither the page nor any of its workers can reach a second server", async () => {
  await reader.openSample();
  const workers = reader.page.workers();
  assert.ok(workers.length >= 2, "the analysis worker and an encoder");
  for (const thread of [reader.page, ...workers]) {
    assert.equal(await thread.evaluate(reaches, site.url), true);
    assert.equal(await thread.evaluate(reaches, elsewhere.url), false);
  }
  assert.deepEqual(elsewhere.requests, []);

  const unbound = await browser.newPage();
  await unbound.goto(`${site.url}icon.svg`);
  assert.equal(await unbound.evaluate(reaches, elsewhere.url), true, "it is the policy that blocks it");
  await unbound.close();
});

test("markup in a document stays text, on the page and in exports", async () => {
  const markup = `<img src=x onerror="document.title='run'"> <script>document.title='run'</script> [a link](page.html)`;
  const lines = [1, 2, 3, 4].map(
    (step) => `<p>Step ${step} of the guide shows ${markup.replaceAll("<", "&lt;")} as an example.`,
  );
  await reader.startAgain();
  await reader.dropFiles({ "<i>one.html": lines.join(""), "<u>two.md": sample });
  await reader.careful();
  await reader.source.getByText("Step 1 of the guide").click();
  const add = reader.button("Add to summary");
  if (await add.isVisible()) await reader.change(() => add.click());
  await reader.ask(`the guide ${markup}`);
  assert.match((await reader.summary()).join(" "), /<img src=x/);
  for (const format of ["Markdown, in order", "Markdown, by theme"]) {
    const { content } = await reader.download(format);
    assert.match(content, /img src=x/);
    assert.doesNotMatch(content, /(?<!\\)<(img|script|i>|u>)|(?<!\\)\[a link/);
  }
  await reader.openEveryView();
  assert.equal(await reader.page.locator("main :is(img, script, a, i, u)").count(), 0);
  assert.equal(await reader.page.title(), "Glosa");
});

test("no text box lets the browser store what is typed, or check its spelling", async () => {
  await reader.openSample();
  await reader.button("Reword").click();
  await reader.page.getByLabel("A server on this computer").check();
  await reader.openEveryView();
  const boxes = await reader.page
    .locator("textarea, input:is([type=text], [type=search], :not([type]))")
    .evaluateAll((all) => all.map(({ autocomplete, spellcheck }) => [autocomplete, spellcheck]));
  assert.deepEqual(boxes, Array(7).fill(["off", false]));
});

test("a whole run requests only the site's own files, and leaves no text in the browser's profile", async (t) => {
  const [SECRET, CONTROL] = ["zqxjvkwsecret", "zqxjvkwcontrol"];
  const profile = mkdtempSync(join(tmpdir(), "glosa-profile-"));
  const context = await chromium.launchPersistentContext(profile, await launchOptions());
  t.after(() => context.close().then(() => rmSync(profile, { recursive: true })));
  const requests = [];
  context.on("request", (request) => requests.push(request));
  site.requests.length = 0;

  const visitor = await Reader.visit(context, site.url);
  await visitor.openText(sample.replaceAll(/Darker|lamps/g, SECRET));
  await visitor.slide("ArrowRight");
  await visitor.ask(`Why did the ${SECRET} fail?`);
  await visitor.openEveryView();
  await visitor.dropFiles({
    [`${SECRET}.html`]: `<p>The ${SECRET} sails at noon.</p><img src="${elsewhere.url}x.png">`,
  });
  await visitor.sentence("sails at noon").waitFor();
  await visitor.page.getByText("Works offline").waitFor({ state: "attached" });

  const stored = await visitor.page.evaluate(async () => ({
    items: localStorage.length + sessionStorage.length + document.cookie.length + (await indexedDB.databases()).length,
    cached: (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
      .flat()
      .map(({ url }) => url),
  }));
  assert.equal(stored.items, 0);
  const fetched = requests.filter((request) => !request.url().startsWith("blob:"));
  const urls = [
    ...fetched.map((request) => request.url()),
    ...site.requests.map(({ url }) => new URL(url, site.url).href),
  ];
  assert.ok(urls.some((url) => url.endsWith("model.onnx")));
  for (const url of [...urls, ...stored.cached]) {
    assert.ok(url.startsWith(site.url) && existsSync(inRoot("dist/site", url.slice(site.url.length))), url);
  }
  assert.deepEqual(new Set(site.requests.map(({ method }) => method)), new Set(["GET"]));
  assert.ok(!JSON.stringify(site.requests).includes(SECRET));
  assert.deepEqual(visitor.errors, []);

  // The control word shows that the search below does find what a page stores.
  await visitor.page.evaluate((word) => localStorage.setItem("control", word), CONTROL);
  await context.close();
  assert.notDeepEqual(filesHolding(profile, CONTROL), []);
  assert.deepEqual(filesHolding(profile, SECRET), []);
});
