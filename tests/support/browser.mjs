import { chromium } from "playwright-core";
import { serve } from "../../scripts/server.mjs";
import { ensureChromium } from "../../scripts/setup/browsers.mjs";
import { root } from "../../scripts/shell.mjs";

export { serve };

/** Options for `chromium.launch` and `launchPersistentContext`. */
export async function launchOptions(args = []) {
  return { executablePath: await ensureChromium(), args: ["--disable-quic", ...args] };
}

export async function launchChromium(args = []) {
  return chromium.launch(await launchOptions(args));
}

/**
 * Opens an empty page on a server of the whole checkout, with the library's exports as globals (`Glosa`, ...).
 * `intercept` is the server's. Call `close` when done.
 */
export async function openLibraryPage({ args, intercept } = {}) {
  const server = await serve(root, { intercept });
  const browser = await launchChromium(args);
  const page = await browser.newPage();
  await page.goto(`${server.url}tests/support/blank.html`);
  await page.evaluate(async () => void Object.assign(globalThis, await import("/dist/lib/index.js")));
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, browser, url: server.url, close };
}
