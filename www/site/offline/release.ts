/** A file of one build of the site. The build script writes the list. */
export interface SiteFile {
  /** From the site's root. */
  path: string;
  bytes: number;
  sha256: string;
  /**
   * `shell` shows the page, `essential` gives a quick summary of any file, `full` gives the careful one. What is
   * `optional` is kept only once it has been used.
   */
  tier: "shell" | "essential" | "full" | "optional";
}

export interface Release {
  /** The folder, named for its content, that holds all code and data. */
  folder: string;
  /** index.html. It travels inside the service worker, so that it always names the files that the worker keeps. */
  page: string;
  files: SiteFile[];
}

/** What a page may ask of the service worker, with a port for the answer. */
export type Question = { type: "missing" } | { type: "tidy"; folder: string };
