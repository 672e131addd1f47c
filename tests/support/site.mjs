import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { filesUnder, inRoot } from "../../scripts/shell.mjs";
import { serve } from "./browser.mjs";

const SUB_PATH = "/some/sub-path/";

/**
 * Serves a built site under a sub-path, with no special headers. `requests` lists what reached the server, and
 * `intercept` may be set at any time to answer a request in the server's place.
 */
export async function serveSite(folder = inRoot("dist", "site")) {
  const site = { requests: [], intercept: undefined };
  const server = await serve(folder, {
    intercept(request, response) {
      site.requests.push({ method: request.method, url: request.url, headers: request.headers });
      if (!request.url.startsWith(SUB_PATH)) return Boolean(response.writeHead(404).end());
      request.url = request.url.slice(SUB_PATH.length - 1);
      return site.intercept?.(request, response);
    },
  });
  const fileFor = ({ url }) => join(folder, url.slice(SUB_PATH.length) || "index.html");
  const gzippedBytes = (requests) =>
    requests.reduce((sum, request) => sum + gzipSync(readFileSync(fileFor(request))).length, 0);
  return Object.assign(site, { url: new URL(SUB_PATH, server.url).href, gzippedBytes, close: server.close });
}

/** What a reader does and sees on the site. */
export class Reader {
  /** Uncaught errors, and whatever the page's policy blocked. */
  errors = [];

  constructor(page) {
    this.page = page;
    this.source = page.getByRole("region", { name: "Source" });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && this.errors.push(message.text()),
    );
  }

  static async visit(context, url) {
    const reader = new Reader(await context.newPage());
    await reader.page.goto(url);
    return reader;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async startAgain() {
    if (await this.button("New").isVisible()) await this.button("New").click();
  }

  async openSample() {
    await this.startAgain();
    await this.button("Try a sample").click();
    await this.careful();
  }

  async openText(text) {
    await this.startAgain();
    await this.page.getByLabel("Text to summarize").fill(text);
    await this.button("Summarize").click();
    await this.careful();
  }

  /** `files` maps names to contents. */
  async dropFiles(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, content] of entries) transfer.items.add(new File([content], name));
      return transfer;
    }, Object.entries(files));
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Waits for the careful summary, and accepts it if it is only offered. */
  async careful() {
    const shown = this.page.locator(".workspace[data-pass=final]");
    const status = this.page.locator(".status:is([data-state=offer], [data-state=problem])");
    await shown.or(status).first().waitFor();
    if (await status.isVisible()) {
      assert.match(await status.textContent(), /more careful summary is ready/);
      await status.locator("button").click();
    }
    await shown.waitFor();
  }

  /** Does something to the summary, and waits until the summary has answered. */
  async change(action) {
    await this.page.evaluate(() => document.querySelector(".workspace > [aria-live]").replaceChildren());
    await action();
    await this.page.locator(".workspace > [aria-live]", { hasText: /^Summary:/ }).waitFor({ state: "attached" });
  }

  /** Presses a key on the length slider. */
  slide(key) {
    return this.change(() => this.page.getByRole("slider", { name: "Length" }).press(key));
  }

  async ask(question) {
    const box = this.page.getByRole("searchbox", { name: "Ask a question" });
    await this.change(async () => {
      await box.fill(question);
      await box.press("Enter");
    });
  }

  sentence(text) {
    return this.page.locator(".sentence > .prose", { hasText: text });
  }

  summary() {
    return this.page.locator(".sentence > .prose").allTextContents();
  }

  highlighted() {
    return this.source.locator("[role=mark]").allTextContents();
  }

  /** Presses Tab until an element has the focus. */
  async tabTo(locator) {
    for (let presses = 0; presses < 40; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches ${locator}`);
  }

  async axeFindings() {
    if (!(await this.page.evaluate(() => "axe" in globalThis))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => axe.run({ resultTypes: ["violations"], preload: false }));
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
  }

  /** Opens each view in turn, and calls `look` once it is drawn. */
  async openEveryView(look = () => {}) {
    for (const tab of await this.page.getByRole("tab").all()) {
      await tab.click();
      await this.page.locator("[role=tabpanel][aria-busy]").waitFor({ state: "detached" });
      await look(await tab.textContent());
    }
  }

  /** Gives a function that tells how many of the elements that match now are still in memory. */
  async track(selector) {
    const refs = await this.page.evaluateHandle(
      (selector) => Array.from(document.querySelectorAll(selector), (element) => new WeakRef(element)),
      selector,
    );
    assert.notEqual(await refs.evaluate((all) => all.length), 0);
    return async () => {
      await this.page.requestGC();
      return refs.evaluate((all) => all.filter((ref) => ref.deref()).length);
    };
  }

  async download(label) {
    await this.button("Download").click();
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(label).click()]);
    return { name: file.suggestedFilename(), content: readFileSync(await file.path(), "utf8") };
  }
}

/** Whether the element can be seen, in the window and in whatever scrolls around it. */
export function isInView(locator) {
  return locator.evaluate(
    (element) =>
      new Promise((resolve) => new IntersectionObserver(([entry]) => resolve(entry.isIntersecting)).observe(element)),
  );
}

/** Runs in a page or a worker. */
export const reaches = (url) =>
  fetch(url, { mode: "no-cors" }).then(
    () => true,
    () => false,
  );

/** The files under a folder that hold a word, in UTF-8 or UTF-16. */
export function filesHolding(folder, word) {
  return filesUnder(folder).filter((file) => {
    const bytes = readFileSync(file);
    return bytes.includes(word) || bytes.includes(word, 0, "utf16le");
  });
}
