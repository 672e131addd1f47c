// The three kinds of model that the site and the extension may use. None of them is beyond this computer.
import type { Llm, Rewrite } from "../../lib/index.js";
import { NOT_LOADED } from "../status.js";
import { Frame } from "./frame.js";
import type { RelayPiece, RelayRequest } from "./frames/relay.js";
import type { WeightsRequest } from "./frames/weights.js";
import { loopbackUrl } from "./loopback.js";

export type Choice =
  | { kind: "browser" }
  | { kind: "server"; address: string; model: string; key: string }
  | { kind: "weights"; files: File[] };

const extension = globalThis.chrome?.runtime?.id ? chrome : undefined;
/** Statuses whose responses cannot be built with a body. */
const BODILESS = [204, 205, 304];

/** An extension needs sandboxed pages to give a frame its own policy, and the Firefox one declares none. */
export function kindsOnOffer(): Choice["kind"][] {
  const hasFrames = !extension || "sandbox" in extension.runtime.getManifest();
  return [
    ...("LanguageModel" in globalThis ? ["browser" as const] : []),
    ...(hasFrames ? (["server", "weights"] as const) : []),
  ];
}

type Failure = NonNullable<Rewrite["failure"]>;

/** In place of the remedies that name an option of the API. */
const REMEDIES: Partial<Record<Failure["cause"], string>> = {
  timeout: "Use a smaller model.",
  "rate-limited": "Try again later.",
  "length-capped": "Turn its reasoning off, or use another model.",
};

export function explain({ cause, message }: Failure): string {
  const remedy = REMEDIES[cause];
  if (remedy) return message.replace(/[^.]*\.$/, ` ${remedy}`);
  return extension && cause === "cors" ? `${message} The extension's requests have the origin "null".` : message;
}

export class Models {
  readonly #relay = new Frame<RelayRequest, RelayPiece>("relay.html");
  readonly #runner = new Frame<WeightsRequest, unknown>("weights.html");
  #wllama = this.#framedWllama();

  /** Call it within the user's gesture: a browser asks for a permission only then. */
  async open(choice: Choice): Promise<Llm> {
    if (choice.kind !== "server") this.#relay.close();
    if (choice.kind !== "weights") await this.#wllama.exit();
    if (choice.kind === "browser") return "chrome";
    if (choice.kind === "weights") {
      if (choice.files.length === 0) throw new Error("Choose a GGUF file first.");
      return { wllama: this.#wllama, weights: choice.files };
    }
    const url = loopbackUrl(choice.address);
    if (extension && !(await extension.permissions.request({ origins: [`http://${url.hostname}/*`] }))) {
      throw new Error(`Glosa was not allowed to reach ${url.hostname}, so nothing was sent.`);
    }
    // A new function is a new model, with no cached replies: the server may have been restarted with other weights.
    const fetch = (url: RequestInfo | URL, init?: RequestInit) => this.#fetch(url, init);
    return { url, model: choice.model || undefined, apiKey: choice.key || undefined, fetch };
  }

  /** Nothing can reach a server after this, and a model's memory is given back. */
  close(): void {
    this.#relay.close();
    void this.#wllama.exit();
  }

  readonly #fetch = (url: RequestInfo | URL, { method, headers, body, mode, signal }: RequestInit = {}) =>
    new Promise<Response>((resolve, reject) => {
      const request = { url: String(url), method, headers, body, mode } as RelayRequest;
      const stream: ReadableStream<Uint8Array> = new ReadableStream({
        start: (chunks) => {
          const receive = (piece: RelayPiece) => {
            if (piece instanceof Uint8Array) chunks.enqueue(piece);
            else if (piece.status === 0) resolve(Response.error());
            else resolve(new Response(BODILESS.includes(piece.status) ? null : stream, piece));
          };
          const fail = (error: unknown) => {
            reject(error);
            chunks.error(error);
          };
          this.#relay
            .call(request, receive, signal)
            .then(() => chunks.close())
            .catch(fail);
        },
      });
    });

  #framedWllama() {
    const runner = this.#runner;
    let window = 0;
    let lifetime = new AbortController();
    return {
      isModelLoaded: () => window > 0,
      getLoadedContextInfo: () => ({ n_ctx: window }),
      async loadModel(files: Blob[], config: { n_ctx: number }) {
        const { signal } = lifetime;
        const response = await fetch(new URL("wllama.wasm", import.meta.url), { signal }).catch(() => undefined);
        if (!response?.ok) throw new Error(NOT_LOADED);
        await runner.call({ wasm: await response.blob(), files, config }, () => {}, signal);
        window = config.n_ctx;
      },
      createChatCompletion: (options: { onData(piece: unknown): void; abortSignal: AbortSignal }) => {
        const { onData, abortSignal, ...completion } = options;
        return runner.call({ completion }, onData, abortSignal);
      },
      async exit() {
        window = 0;
        lifetime.abort();
        lifetime = new AbortController();
        runner.close();
      },
    };
  }
}
