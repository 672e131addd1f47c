// A model named on the command line. One from the hub or a URL is kept on disk, as each run is a new process.
import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { download, ifMissing } from "../lib/download.js";
import { GlosaError } from "../lib/errors.js";
import { folderUrl, type ModelOptions, ONNX_PLACES, SETTINGS_FILES } from "../lib/model/locate.js";

/** Written under another name first, so that an interrupted run leaves no half file. */
export function saveWhole(file: string, bytes: Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, bytes);
  renameSync(`${file}.${process.pid}`, file);
}

/** The folder that holds the model, downloaded first if need be. */
export async function modelFolder({ source, revision, file }: ModelOptions): Promise<string> {
  const url = folderUrl(String(source), revision);
  if (url.startsWith("file:")) {
    if (existsSync(new URL(url))) return fileURLToPath(url);
    throw new GlosaError("model-unavailable", `The model's folder ${source} does not exist. Check its name.`);
  }
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const folder = join(cache, "glosa", "models", encodeURIComponent(url.replace(/^\w+:\/\//, "")));
  const places = file ? [file] : ONNX_PLACES;
  if (places.some((path) => existsSync(join(folder, path)))) return folder;

  console.error(`glosa: downloading ${source} to ${folder}`);
  const fetchFile = async (path: string) => {
    const bytes = await download({ url: url + path }, "model-unavailable", {}).catch(ifMissing);
    if (bytes) saveWhole(join(folder, path), bytes);
    return bytes !== undefined;
  };
  const [hasTokenizer] = await Promise.all(["tokenizer.json", "table.bin", ...SETTINGS_FILES].map(fetchFile));
  // The weights come last: their presence marks the download as complete.
  if (hasTokenizer) for (const path of places) if (await fetchFile(path)) return folder;
  const lacking = hasTokenizer ? places.join(" or ") : "tokenizer.json";
  throw new GlosaError(
    "model-unavailable",
    `The model ${source} is no folder here, and ${url} has no ${lacking}. Check its name.`,
  );
}
