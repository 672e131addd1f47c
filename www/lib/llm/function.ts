// The caller's own function.
import { type Client, FaultError, identify } from "./client.js";
import type { Generate } from "./options.js";

export function functionClient(generate: Generate): Client {
  return {
    id: identify(generate),
    async send({ write, ...generation }) {
      const reply = await generate(generation.messages.map(({ content }) => content).join("\n\n"), generation);
      for await (const text of Symbol.asyncIterator in Object(reply) ? reply : [reply]) {
        if (typeof text !== "string") throw new FaultError("malformed", "the function must return or yield strings");
        write(text);
      }
      return {};
    },
  };
}
