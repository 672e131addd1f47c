import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { announce, inRoot, SetupError } from "../shell.mjs";

/** @type {typeof import("../../models/manifest.json")} */
export const manifest = JSON.parse(readFileSync(inRoot("models", "manifest.json"), "utf8"));
export const modelFolder = inRoot("models", manifest.name);

/** @param {Uint8Array} bytes */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** @param {string} folder @param {string} path */
function fromFolder(folder, path) {
  const file = [path, basename(path)].map((name) => resolve(folder, name)).find((file) => existsSync(file));
  if (!file) throw new SetupError(`GLOSA_MODEL_DIR is ${folder}, which holds no ${path}.`);
  return readFileSync(file);
}

/** @param {string} path */
async function fromHub(path) {
  const hub = process.env.HF_ENDPOINT ?? "https://huggingface.co";
  const url = `${hub}/${manifest.hub}/resolve/${manifest.revision}/${path}`;
  announce(`Downloading ${url}`);
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new SetupError(
      `Could not download ${url} (${error}). Try again, or set GLOSA_MODEL_DIR to a folder that holds ${path}.`,
    );
  }
}

/** Fetches each of the default model's files that is missing or damaged. */
export async function ensureModel() {
  for (const { path, sha256: expected } of [manifest.tokenizer, manifest.onnx]) {
    const file = join(modelFolder, path);
    if (existsSync(file) && sha256(readFileSync(file)) === expected) continue;
    const folder = process.env.GLOSA_MODEL_DIR;
    const bytes = folder ? fromFolder(folder, path) : await fromHub(path);
    if (sha256(bytes) !== expected) {
      throw new SetupError(
        `${path} from ${folder ?? "the hub"} is not the file of ${manifest.hub} at ${manifest.revision}: its SHA-256 differs.`,
      );
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
  }
}
