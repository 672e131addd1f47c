import init, { Encoder, type EncoderSettings, type TextRole, Tokenizer } from "../../../build/wasm/encoder.js";
import { GlosaError } from "../errors.js";

export interface EncoderSetup {
  module: WebAssembly.Module;
  weights: Uint8Array;
  tokenizer: string;
  settings: EncoderSettings;
}

export type Kernel = Encoder["kernel"];
export type EncoderInfo = Pick<Encoder, "kernel" | "dimensions" | "vocabularySize">;

/** tract aborts on some malformed graphs. The pool ends a worker that fails to start, so its state does not matter. */
function loading<T>(load: () => T): T {
  try {
    return load();
  } catch (thrown) {
    if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
    const remedy = "Download it again, or name a smaller BERT-family ONNX encoder.";
    throw new GlosaError("invalid-model", `The model cannot be used: it is malformed, or too large to load. ${remedy}`);
  }
}

/** What an encoder worker does. */
export class EncoderService {
  #tokenizer: Promise<Tokenizer> | undefined;
  #encoder!: Encoder;

  /** The half of `start` that needs no weights, and can be done while they download. */
  async prepare(_call: unknown, { module, tokenizer }: Pick<EncoderSetup, "module" | "tokenizer">): Promise<void> {
    this.#tokenizer ??= init({ module_or_path: module }).then(() => loading(() => new Tokenizer(tokenizer)));
    await this.#tokenizer;
  }

  async start(call: unknown, setup: EncoderSetup): Promise<EncoderInfo> {
    await this.prepare(call, setup);
    const tokenizer = (await this.#tokenizer) as Tokenizer;
    this.#encoder = loading(() => new Encoder(setup.weights, tokenizer, setup.settings));
    // A worker seldom collects garbage, so its copy of the file would stay for good.
    (setup.weights.buffer as ArrayBuffer).transfer?.(0);
    return this.describe();
  }

  describe(): EncoderInfo {
    const { kernel, dimensions, vocabularySize } = this.#encoder;
    return { kernel, dimensions, vocabularySize };
  }

  encode(_call: unknown, texts: string[], role: TextRole): Float32Array {
    return this.#encoder.encode(texts, role);
  }

  encodeTokens(_call: unknown, first: number, count: number): Float32Array {
    return this.#encoder.encodeTokens(first, count);
  }
}
