// Playwright drives only its own build of Firefox, so a stock one is driven by Puppeteer, over WebDriver BiDi.
import { launch } from "puppeteer-core";
import { findFirefox } from "../../scripts/setup/browsers.mjs";

const executablePath = findFirefox();

/** For a test's `skip` option. */
export const withoutFirefox = !executablePath && "no Firefox is on the PATH or named by FIREFOX";

export function launchFirefox(options = {}) {
  return launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 720 }, ...options });
}
