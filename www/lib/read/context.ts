import type * as Core from "../../../build/wasm/core.js";

/** The separately bundled readers: `entries/NAME.ts` is built as `reader-NAME.js`. */
export interface Readers {
  archive: typeof import("./entries/archive.js");
  cmaps: typeof import("./entries/cmaps.js");
  html: typeof import("./entries/html.js");
  pdf: typeof import("./entries/pdf.js");
}

export interface ReadContext {
  core: typeof Core;
  loadReader<Name extends keyof Readers>(name: Name): Promise<Readers[Name]>;
  signal?: AbortSignal;
  /** Counts a PDF's pages or an EPUB's files. */
  onProgress?(progress: Core.Progress): void;
}
