import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";
import { inRoot } from "../../scripts/shell.mjs";
import { launchOptions } from "./browser.mjs";
import { Reader } from "./site.mjs";

// Without it, Playwright sees neither the side panel nor its requests.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1";

export const CHROME_BUILD = inRoot("dist", "extension", "chrome");
const PATIENCE_MS = 90_000;

/** Chromium with the extension as it is shipped, and no way to any host but this one. */
export class BrowserWithGlosa {
  static async launch({ args = [], ...options } = {}) {
    const profile = mkdtempSync(join(tmpdir(), "glosa-profile-"));
    const context = await chromium.launchPersistentContext(profile, {
      ...(await launchOptions([
        `--disable-extensions-except=${CHROME_BUILD}`,
        `--load-extension=${CHROME_BUILD}`,
        "--enable-unsafe-extension-debugging",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--window-size=1280,860",
        ...args,
      ])),
      viewport: null,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const background = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
    const cdp = await context.browser().newBrowserCDPSession();
    const id = new URL(background.url()).host;
    // A click that comes before the background has run its script is lost.
    await until(() => background.evaluate(() => globalThis.chrome?.action?.onClicked.hasListeners()));
    return Object.assign(new BrowserWithGlosa(), { profile, context, background, cdp, id });
  }

  get origin() {
    return `chrome-extension://${this.id}/`;
  }

  async visit(url) {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  /** Clicks the toolbar button over a tab, which must be the only one with its address. Gives the time. */
  async click(page) {
    await page.bringToFront();
    const tab = await until(async () => {
      const { targetInfos } = await this.cdp.send("Target.getTargets", { filter: [{ type: "tab" }] });
      return targetInfos.find(({ url }) => url === page.url());
    });
    const clicked = Date.now();
    await this.cdp.send("Extensions.triggerAction", { id: this.id, targetId: tab.targetId });
    return clicked;
  }

  /** The panel of the window that opened one `nth`. */
  async panel(nth = 0) {
    const page = await until(() => this.context.pages().filter((page) => page.url().startsWith(this.origin))[nth]);
    if (!this.#readers.has(page)) this.#readers.set(page, new Reader(page));
    return this.#readers.get(page);
  }

  /** Opens a page, clicks the button and waits for the careful summary. */
  async summarize(url) {
    const page = await this.visit(url);
    await this.click(page);
    const panel = await this.panel();
    await panel.careful();
    return { page, panel };
  }

  /** Closes every page but the first blank one, and waits until the panel has forgotten them. */
  async closeTabs() {
    const [, ...pages] = this.context.pages();
    const panels = pages.filter((page) => page.url().startsWith(this.origin));
    for (const page of pages) if (!panels.includes(page)) await page.close();
    for (const panel of panels)
      await until(async () => panel.isClosed() || (await panel.locator(".desk").count()) === 0);
  }

  /** No tool can press an item of a native menu, so this sends the event that the browser would. */
  chooseMenuItem(selectionText) {
    return this.background.evaluate(async (selectionText) => {
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      chrome.contextMenus.onClicked.dispatch({ menuItemId: "selection", selectionText }, tab);
    }, selectionText);
  }

  async close() {
    await this.context.close();
    rmSync(this.profile, { recursive: true, force: true });
  }

  #readers = new WeakMap();
}

/** Resolves to the first truthy result of `probe`. */
export async function until(probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const result = await probe();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`This never came true: ${probe}`);
}

/** The texts that Glosa has painted in a page or frame. */
export function painted(page, name = "glosa-kept") {
  return page.evaluate(
    (name) => [...(CSS.highlights.get(name) ?? [])].map((range) => String(range).replace(/\s+/g, " ")),
    name,
  );
}

/** Waits until the page's highlights are the panel's sentences. */
export function highlightsMatch(page, panel) {
  return until(async () => {
    const summary = await panel.summary();
    return summary.length > 0 && isDeepStrictEqual(await painted(page), summary);
  });
}
