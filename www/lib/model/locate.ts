// From the `model` option to the addresses of a model's files and its settings.
import type { EncoderSettings } from "../../../build/wasm/encoder.js";
import manifest from "../../../models/manifest.json" with { type: "json" };
import { assets } from "../assets.js";
import { type CallOptions, refuseUnknown } from "../calls.js";
import { download, ifMissing, type RemoteFile } from "../download.js";
import { GlosaError, invalidOption } from "../errors.js";
import { node } from "../platform.js";

export interface ModelOptions extends Omit<EncoderSettings, "fuse"> {
  /** A hub name such as "Xenova/all-MiniLM-L12-v2", or the URL or path of a folder. */
  source: string | URL;
  /** The hub's branch or commit. */
  revision?: string;
  /** The ONNX file within the folder. */
  file?: string;
  /** Whether it reads more than English. By default the size of its vocabulary tells. */
  multilingual?: boolean;
}

export interface ModelFiles {
  name: string;
  /** Places to try, in order. */
  onnx: RemoteFile[];
  tokenizer: RemoteFile;
  table: RemoteFile & { optional: boolean };
  settings: EncoderSettings;
  multilingual?: boolean | undefined;
}

export const ONNX_PLACES = ["onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export const bundledModel: ModelFiles = {
  name: manifest.name,
  onnx: [{ ...manifest.onnx, url: assets.model }],
  tokenizer: { ...manifest.tokenizer, url: assets.tokenizer },
  table: { url: assets.table, optional: false },
  settings: manifest.settings as EncoderSettings,
  multilingual: manifest.multilingual,
};

function isHubName(source: string): boolean {
  return HUB_NAME.test(source) && !node?.("node:fs").existsSync(source);
}

export function folderUrl(source: string, revision = "main"): string {
  if (isHubName(source)) {
    const hub = globalThis.process?.env?.HF_ENDPOINT ?? "https://huggingface.co";
    return `${hub.replace(/\/$/, "")}/${source}/resolve/${encodeURIComponent(revision)}/`;
  }
  const isPath = node && !/^(https?|file):/.test(source);
  const url = isPath ? node?.("node:url").pathToFileURL(source) : URL.parse(source, globalThis.location?.href);
  if (!url) throw invalidOption("model", "must be a hub name, a URL or a folder");
  return url.href.replace(/\/?$/, "/");
}

/** The files in which Sentence Transformers keeps a model's pooling, window and prefixes. */
export const SETTINGS_FILES = [
  "1_Pooling/config.json",
  "sentence_bert_config.json",
  "config_sentence_transformers.json",
];

async function publishedSettings(folder: string, call: CallOptions): Promise<EncoderSettings> {
  const read = async (name: string) => {
    const bytes = await download({ url: folder + name }, "model-unavailable", { signal: call.signal }).catch(ifMissing);
    try {
      return bytes && JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      throw new GlosaError("invalid-model", `${folder}${name} is not JSON. Download the model again.`);
    }
  };
  const [pooling, window, prompts] = await Promise.all(SETTINGS_FILES.map(read));
  return {
    pooling: pooling?.pooling_mode_cls_token || pooling?.pooling_mode === "cls" ? "cls" : "mean",
    maxTokens: window?.max_seq_length,
    queryPrefix: prompts?.prompts?.query,
    passagePrefix: prompts?.prompts?.passage ?? prompts?.prompts?.document,
  };
}

export async function locateModel(model: string | URL | ModelOptions, call: CallOptions): Promise<ModelFiles> {
  const options = typeof model === "string" || model instanceof URL ? { source: model } : model;
  if (!(typeof options?.source === "string" || options?.source instanceof URL) || options.source === "") {
    throw invalidOption("model", "must be a hub name, a URL, a folder, or an object with one of these as `source`");
  }
  const { source, revision, file, multilingual, pooling, maxTokens, queryPrefix, passagePrefix, ...rest } = options;
  refuseUnknown(rest);
  const folder = folderUrl(String(source), revision);
  const published = await publishedSettings(folder, call);
  return {
    name: String(source),
    onnx: (file ? [file] : ONNX_PLACES).map((path) => ({ url: folder + path })),
    tokenizer: { url: `${folder}tokenizer.json` },
    table: { url: `${folder}table.bin`, optional: true },
    settings: {
      pooling: pooling ?? published.pooling,
      maxTokens: maxTokens ?? published.maxTokens,
      queryPrefix: queryPrefix ?? published.queryPrefix,
      passagePrefix: passagePrefix ?? published.passagePrefix,
    },
    multilingual,
  };
}
