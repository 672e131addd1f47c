import { type CallOptions, Shared } from "../calls.js";
import { download, ifMissing, type RemoteFile } from "../download.js";
import { GlosaError } from "../errors.js";
import type { ModelFiles } from "./locate.js";

async function downloadChecked(file: RemoteFile, call: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await download(file, "model-unavailable", call);
  // Browsers offer no digest to a page on plain http; there the parsers are the only check.
  if (!file.sha256 || !crypto.subtle) return bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256) return bytes;
  throw new GlosaError("invalid-model", `${file.url} is corrupt: its SHA-256 is not the model's. Download it again.`);
}

/** A model's files, each fetched when it is first needed. */
export class Model {
  readonly files: ModelFiles;
  readonly tokenizer = new Shared(async (call) =>
    new TextDecoder().decode(await downloadChecked(this.files.tokenizer, call)),
  );

  constructor(files: ModelFiles) {
    this.files = files;
  }

  async table(call: CallOptions): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const table = downloadChecked(this.files.table, call);
    return this.files.table.optional ? table.catch(ifMissing) : table;
  }

  async weights(call: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    for (const file of this.files.onnx) {
      const bytes = await downloadChecked(file, call).catch(ifMissing);
      if (bytes) return bytes;
    }
    const tried = this.files.onnx.map(({ url }) => url).join(", ");
    throw new GlosaError(
      "model-unavailable",
      `The model's ONNX file is missing: tried ${tried}. Check the model's name or folder.`,
    );
  }
}
