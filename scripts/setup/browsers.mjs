import { existsSync } from "node:fs";
import { announce, onPath, run, SetupError } from "../shell.mjs";

/** Only as root on Debian: Ubuntu's browsers are snaps. @param {string} name */
function installWithApt(name) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version") || onPath("snap")) return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", name]);
  return true;
}

async function findChromium() {
  const { chromium } = await import("playwright-core");
  const places = [process.env.CHROMIUM_PATH, onPath("chromium"), onPath("chromium-browser"), chromium.executablePath()];
  return places.find((path) => path !== undefined && existsSync(path));
}

/** The path of a Chromium, installed first if there is none. Branded Chrome will not do: it loads no test extension. */
export async function ensureChromium() {
  const found = await findChromium();
  if (found) return found;
  announce("Installing Chromium");
  if (!installWithApt("chromium")) run("npx", ["playwright-core", "install", "--no-shell", "chromium"]);
  const installed = await findChromium();
  if (!installed) throw new SetupError("No Chromium was found. Install it, or set CHROMIUM_PATH.");
  return installed;
}

export const findFirefox = () => process.env.FIREFOX ?? onPath("firefox") ?? onPath("firefox-esr");

/** Whether there is a Firefox, installed first where that is possible. */
export const tryForFirefox = () => findFirefox() !== undefined || installWithApt("firefox-esr");
