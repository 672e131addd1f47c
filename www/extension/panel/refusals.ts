// Why a page could not be read, and what the reader can do instead.
import { isFirefox } from "../browser.js";

const STORES = /^(chromewebstore\.google\.com|microsoftedge\.microsoft\.com|addons\.mozilla\.org)$/;
const FIREFOX_PDF = "Firefox does not let extensions read a PDF in its viewer. Download it, then drop the file here.";

export const NO_TEXT = "Glosa found no text on this page.";

/** For a page into which the browser would not inject a script. */
export async function whyClosed(address: string | undefined): Promise<string> {
  const url = URL.parse(address ?? "");
  if (url?.href.startsWith("about:reader")) return "Extensions cannot read Reader View. Leave it, then try again.";
  if (!url || !/^(https?|file|blob):$/.test(url.protocol)) return "The browser does not let extensions read its own pages.";
  if (STORES.test(url.hostname)) return "The browser does not let extensions read its extension store.";
  if (isFirefox && /\.pdf$|\/pdf\//i.test(url.pathname)) return FIREFOX_PDF;
  if (url.protocol === "file:" && !(await chrome.extension.isAllowedFileSchemeAccess())) {
    const setting = isFirefox ? "access to local files" : "“Allow access to file URLs”";
    return `Glosa has no access to files on this computer. Drop the file here, or turn on ${setting} in the extension’s settings.`;
  }
  const cause = "The browser gave Glosa no access to this page. It may have failed to load, or be a protected site.";
  return isFirefox ? `${cause} If it is a PDF, download it and drop the file here.` : cause;
}
