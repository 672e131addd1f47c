// Stands in for the library's file of this name. Mozilla's review flags an `import()` of any computed address.
import { assets } from "../lib/assets.js";

export * from "../lib/platform.js";

const READERS: Record<keyof typeof assets.readers, () => Promise<unknown>> = {
  archive: () => import("../lib/read/entries/archive.js"),
  cmaps: () => import("../lib/read/entries/cmaps.js"),
  dom: () => import("../lib/read/entries/dom.js"),
  html: () => import("../lib/read/entries/html.js"),
  pdf: () => import("../lib/read/entries/pdf.js"),
};

export async function importModule<Module>(url: string): Promise<Module> {
  if (url === assets.llm) return import("../lib/llm/index.js") as Promise<Module>;
  const name = Object.entries(assets.readers).find(([, address]) => address === url)?.[0];
  if (!name) throw new Error(`${url} is not part of the extension`);
  return READERS[name as keyof typeof READERS]() as Promise<Module>;
}
