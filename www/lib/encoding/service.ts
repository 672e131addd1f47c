import init, { Encoder, type EncoderSettings, type TextRole } from "../../../build/wasm/encoder.js";

export interface EncoderSetup {
  module: WebAssembly.Module;
  weights: Uint8Array;
  tokenizer: string;
  settings: EncoderSettings;
}

export type Kernel = Encoder["kernel"];
export type EncoderInfo = Pick<Encoder, "kernel" | "dimensions" | "vocabularySize">;

/** What an encoder worker does. */
export class EncoderService {
  #encoder!: Encoder;

  async start(_call: unknown, { module, weights, tokenizer, settings }: EncoderSetup): Promise<EncoderInfo> {
    await init({ module_or_path: module });
    this.#encoder = new Encoder(weights, tokenizer, settings);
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
