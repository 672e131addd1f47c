import { Encoder, type EncoderSettings, initSync, type TextRole, Tokenizer } from "../../../build/wasm/encoder.js";
import { GlosaError } from "../errors.js";
import { discard } from "../platform.js";

export interface EncoderSetup {
  module: WebAssembly.Module;
  weights: Uint8Array<ArrayBuffer>;
  tokenizer: string;
  settings: EncoderSettings;
}

export type Kernel = Encoder["kernel"];
export type EncoderInfo = Pick<Encoder, "kernel" | "dimensions" | "vocabularySize" | "multilingual">;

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
  #tokenizer: Tokenizer | undefined;
  #encoder!: Encoder;

  /** The half of `start` that needs no weights, and can be done while they download. */
  prepare(_call: unknown, { module, tokenizer }: Pick<EncoderSetup, "module" | "tokenizer">): void {
    initSync({ module });
    this.#tokenizer ??= loading(() => new Tokenizer(tokenizer));
  }

  start(call: unknown, setup: EncoderSetup): EncoderInfo {
    this.prepare(call, setup);
    this.#encoder = loading(() => new Encoder(setup.weights, this.#tokenizer as Tokenizer, setup.settings));
    discard(setup.weights);
    return this.describe();
  }

  describe(): EncoderInfo {
    const { kernel, dimensions, vocabularySize, multilingual } = this.#encoder;
    return { kernel, dimensions, vocabularySize, multilingual };
  }

  encode(_call: unknown, texts: string[], role: TextRole): Float32Array {
    return this.#encoder.encode(texts, role);
  }

  encodeTokens(_call: unknown, first: number, count: number): Float32Array {
    return this.#encoder.encodeTokens(first, count);
  }
}
