// Why a page could not be read, and what the reader can do instead.
import { isFirefox } from "../browser.js";

const STORES = /^(chromewebstore\.google\.com|microsoftedge\.microsoft\.com|addons\.mozilla\.org)$/;
const OWN_PAGES = "The browser does not let extensions read its own pages.";
const STORE = "The browser does not let extensions read its extension store.";
const NO_ACCESS = "The browser gave Glosa no access to this page.";
const FIREFOX_PDF = "Firefox does not let extensions read a PDF in its viewer. Download it, then drop the file here.";

export const NO_TEXT = "Glosa found no text on this page.";

/** For a page into which the browser would not inject a script. Where Chrome hides the address, its `error` tells. */
export async function whyClosed(address: string | undefined, error: string): Promise<string> {
  const url = URL.parse(address ?? "");
  if (url?.href.startsWith("about:reader")) return "Extensions cannot read Reader View. Leave it, then try again.";
  if (url ? !/^(https?|file|blob):$/.test(url.protocol) : /:\/\/ URL/.test(error)) return OWN_PAGES;
  if (url ? STORES.test(url.hostname) : /gallery/.test(error)) return STORE;
  if (url && isFirefox && /\.pdf$|\/pdf\//i.test(url.pathname)) return FIREFOX_PDF;
  if ((!url || url.protocol === "file:") && !(await chrome.extension.isAllowedFileSchemeAccess())) {
    const setting = isFirefox ? "access to local files" : "“Allow access to file URLs”";
    const remedy = `drop it here, or turn on ${setting} in the extension’s settings.`;
    // Without that access, Chrome hides even the address.
    return url
      ? `Glosa has no access to this file: ${remedy}`
      : `${NO_ACCESS} If it is a file on this computer, ${remedy}`;
  }
  const causes = `${NO_ACCESS} It may be blank or protected, or have failed to load.`;
  return isFirefox ? `${causes} If it is a PDF, download it and drop the file here.` : causes;
}
