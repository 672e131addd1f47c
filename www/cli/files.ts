// The files named on the command line. "-" is standard input.
import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import type { Readable } from "node:stream";
import { GlosaError } from "../lib/index.js";
import { MAX_FILE_BYTES } from "../lib/read/limits.js";

function problemWith(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats) return stats.isDirectory() ? "is a folder. Name the files in it" : undefined;
  if (/^https?:\/\//.test(path)) return "is an address, and Glosa fetches nothing. Save the page, or pipe it in";
  return /^[a-z]+$/.test(path) ? "is neither a command nor a file. See glosa --help" : "does not exist";
}

export function streamOf(path: string): Readable {
  if (path === "-") return process.stdin;
  const problem = problemWith(path);
  if (problem) throw new GlosaError("invalid-input", `${path} ${problem}.`);
  return createReadStream(path, { highWaterMark: 2 ** 20 });
}

async function contentOf(path: string): Promise<Buffer<ArrayBuffer>[]> {
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of streamOf(path)) {
    chunks.push(chunk);
    size += chunk.length;
    // The library refuses such a file by its size, so the rest need not be read.
    if (size > MAX_FILE_BYTES) break;
  }
  return chunks;
}

/** One at a time, as a process may have only so many files open. Folders are kept where they tell files apart. */
export async function readFiles(paths: string[]): Promise<Blob[]> {
  const namesDiffer = new Set(paths.map((path) => basename(path))).size === paths.length;
  const files: Blob[] = [];
  for (const path of paths) {
    const content = await contentOf(path);
    files.push(path === "-" ? new Blob(content) : new File(content, namesDiffer ? basename(path) : path));
  }
  return files;
}
