import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, beforeEach, test } from "node:test";
import { BrowserWithGlosa, CHROME_BUILD } from "../support/extension.mjs";
import { makePdf, stack } from "../support/make-files.mjs";
import { htmlOf, LAMPS, pageOf, servePages } from "../support/pages.mjs";
import { filesHolding, reaches } from "../support/site.mjs";

const [SECRET, CONTROL] = ["zqxjvkwsecret", "zqxjvkwcontrol"];
const [site, elsewhere] = [await servePages(), await servePages()];
const browser = await BrowserWithGlosa.launch();
after(() => browser.close().then(site.close).then(elsewhere.close));
beforeEach(() => browser.closeTabs());

/** The browser would otherwise keep the page itself, in its cache. */
const unstored = (type, body) => (response) =>
  response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body);

test("a whole run requests only the extension's own files, and the tab's PDF", async () => {
  const requests = [];
  browser.context.on("request", (request) => requests.push(request));
  const article = site.add(unstored("text/html", pageOf(LAMPS.replaceAll("lamps", SECRET))));
  const { page, panel } = await browser.summarize(article);
  await panel.slide("ArrowRight");
  await panel.ask(`Why did the ${SECRET} fail?`);
  await panel.openEveryView();
  await page.evaluate(() => getSelection().selectAllChildren(document.querySelectorAll("p")[1]));
  await browser.chooseMenuItem(`The town dimmed its ${SECRET}.`);
  await panel.page.getByText("Your selection").waitFor();
  await panel.careful();
  await panel.dropFiles({ [`${SECRET}.html`]: `<p>The ${SECRET} sails at noon.</p><img src="${elsewhere.url}x.png">` });
  await panel.sentence("sails at noon").waitFor();
  await browser.closeTabs();
  const pdf = site.add(unstored("application/pdf", makePdf([stack([`The ${SECRET} was painted red.`], 72, 100)])));
  await browser.summarize(pdf);
  assert.match((await panel.summary())[0], /painted red/);

  const own = requests.map((request) => request.url()).filter((url) => url.startsWith(browser.origin));
  for (const name of ["model.onnx", "reader-pdf.js"]) assert.ok(own.includes(browser.origin + name), `${name} is seen`);
  for (const url of own) assert.ok(existsSync(join(CHROME_BUILD, url.slice(browser.origin.length))), url);
  // What is left over is Chromium's own PDF viewer, and the tabs' own loads.
  const outward = requests.filter((request) => !/^chrome(-extension)?:/.test(request.url()));
  const lines = outward.map((request) => `${request.method()} ${request.url()}`);
  assert.deepEqual(
    new Set(lines.filter((line) => !line.endsWith("/favicon.ico"))),
    new Set([`GET ${article}`, `GET ${pdf}`]),
  );
  const received = site.requests.filter((path) => path !== "/favicon.ico").map((path) => new URL(path, site.url).href);
  assert.deepEqual([received, elsewhere.requests, panel.errors], [[article, pdf, pdf], [], []]);
});

test("neither the panel, its workers nor the background can reach a server", async () => {
  const { page, panel } = await browser.summarize(site.add(pageOf(LAMPS)));
  const workers = panel.page.workers();
  assert.ok(workers.length >= 2, "the analysis worker and an encoder");
  for (const thread of [panel.page, browser.background, ...workers]) {
    assert.equal(await thread.evaluate(reaches, `${browser.origin}manifest.json`), true);
    assert.equal(await thread.evaluate(reaches, elsewhere.url), false);
    assert.equal(await thread.evaluate(reaches, site.url), false, "not even the site that it may read");
  }
  assert.deepEqual(elsewhere.requests, []);
  assert.equal(await page.evaluate(reaches, elsewhere.url), true, "it is the policy that blocks it");
});

test("markup in a page stays text, in the panel and in exports", async () => {
  const markup = `<img src=x onerror="document.title='run'"> <script>document.title='run'</script> [a link](page.html)`;
  const steps = [1, 2, 3, 4].map((step) => `Step ${step} of the guide shows ${markup} as an example.`);
  const { panel } = await browser.summarize(site.add(pageOf(htmlOf([`# On <i>tags</i>`, ...steps].join("\n\n")))));
  assert.equal(await panel.page.getByRole("heading", { level: 1 }).textContent(), "On <i>tags</i>");
  assert.match((await panel.summary()).join(" "), /<img src=x/);
  const { content } = await panel.download("Markdown, in order");
  assert.match(content, /img src=x/);
  assert.doesNotMatch(content, /(?<!\\)<(img|script|i>)|(?<!\\)\[a link/);
  await panel.button("Source").click();
  await panel.openEveryView();
  assert.equal(await panel.page.locator("main :is(img, script, a, i)").count(), 0);
  assert.equal(await panel.page.title(), "Glosa");
});

test("no text of those runs is in any storage, or anywhere in the browser's profile", async () => {
  const { page } = await browser.panel();
  const stored = await page.evaluate(async () => [
    ...Object.keys({ ...localStorage, ...sessionStorage }),
    ...(await indexedDB.databases()),
    ...(await caches.keys()),
    ...(await Array.fromAsync((await navigator.storage.getDirectory()).keys())),
    ...Object.keys(chrome.storage ?? {}),
  ]);
  assert.deepEqual(stored, []);

  // The control word shows that the search below does find what the panel stores.
  await page.evaluate((word) => localStorage.setItem("control", word), CONTROL);
  await browser.context.close();
  assert.notDeepEqual(filesHolding(browser.profile, CONTROL), []);
  assert.deepEqual(filesHolding(browser.profile, SECRET), []);
});
