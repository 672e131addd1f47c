// The browser's own model, through the Prompt API.
import type { Progress } from "../../../build/wasm/core.js";
import { messageOf } from "../errors.js";
import { type Client, FaultError } from "./client.js";

interface ModelSession {
  promptStreaming(input: string, options: object): AsyncIterable<string>;
  destroy(): void;
}

declare const LanguageModel:
  | { availability(options: object): Promise<string>; create(options: object): Promise<ModelSession> }
  | undefined;

/** The API has no cap of its own. This many characters are surely more than a token. */
const CHARACTERS_PER_TOKEN = 6;

function faultOf(thrown: unknown): FaultError {
  if (thrown instanceof FaultError) return thrown;
  const { name } = Object(thrown);
  if (name === "QuotaExceededError") return new FaultError("context-overflow", messageOf(thrown));
  if (name === "NotSupportedError") return new FaultError("rejected", messageOf(thrown));
  return new FaultError(name === "NotAllowedError" ? "unavailable" : "server-error", messageOf(thrown));
}

export function chromeClient(language: string, onProgress: (progress: Progress) => void): Client {
  const expectedOutputs = [{ type: "text", languages: [language] }];
  const languages = { expectedInputs: [{ type: "text", languages: [...new Set(["en", language])] }], expectedOutputs };
  const api = () => {
    if (typeof LanguageModel === "undefined") throw new FaultError("unavailable", "this browser has no Prompt API");
    return LanguageModel;
  };
  return {
    id: "chrome",
    onDevice: true,
    async prepare(signal) {
      const availability = await api().availability(languages);
      if (availability === "available") return;
      if (availability === "unavailable") {
        throw new FaultError("unavailable", `the browser's model does not run on this device, or in "${language}"`);
      }
      const monitor = (download: EventTarget) =>
        download.addEventListener("downloadprogress", (event) =>
          onProgress({ stage: "download", done: Math.round(100 * (event as ProgressEvent).loaded), total: 100 }),
        );
      (await api().create({ ...languages, monitor, signal })).destroy();
    },
    async send({ messages: [system, user], maxTokens, schema, signal, write }) {
      let session: ModelSession | undefined;
      try {
        // A session remembers, so each request has its own.
        session = await api().create({ ...languages, initialPrompts: [system], signal });
        const constraint = schema && { responseConstraint: schema, omitResponseConstraintInput: true };
        let length = 0;
        for await (const text of session.promptStreaming(user?.content ?? "", { ...constraint, signal })) {
          write(text);
          length += text.length;
          if (length > maxTokens * CHARACTERS_PER_TOKEN) return { capped: true };
        }
        return {};
      } catch (thrown) {
        throw faultOf(thrown);
      } finally {
        session?.destroy();
      }
    },
  };
}
