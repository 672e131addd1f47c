/// <reference lib="es2026.typedarrays" />
import { MAX_FILE_BYTES, tooLarge } from "../../lib/read/limits.js";

/** The file that the tab shows. The browser's viewer does not share its copy, but its cache usually does. */
export async function fetchOwnFile(signal: AbortSignal): Promise<Blob> {
  const response = await fetch(location.href, { cache: "force-cache", mode: "same-origin", signal }).catch(() => {});
  // A link that works only once, or the answer to a form, gives an error or a sign-in page the second time.
  if (!response?.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error("This PDF could not be fetched a second time. Download it, then drop the file here.");
  }
  if (Number(response.headers.get("content-length")) > MAX_FILE_BYTES) throw tooLarge("This PDF", MAX_FILE_BYTES);
  const file = await response.blob();
  if (file.size > MAX_FILE_BYTES) throw tooLarge("This PDF", MAX_FILE_BYTES);
  return file;
}

export async function base64Of(bytes: Blob): Promise<string> {
  return new Uint8Array(await bytes.arrayBuffer()).toBase64();
}
