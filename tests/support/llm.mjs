// A scripted OpenAI-compatible server on loopback, and a model that only repeats its source.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { countWords } from "./texts.mjs";

export const materialOf = (prompt) => prompt.match(/<document>\n(.*?)\n<\/document>/s)[1];
export const wordsAskedIn = (prompt) => Number(prompt.match(/at most (\d+) words\./)?.[1] ?? 0);

/** Sentences from all over the prompt's text, to the length asked for: faithful by construction. */
export function parrot(prompt) {
  const sentences = materialOf(prompt)
    .split(/(?<=[.!?])\s+|\n/)
    .filter((line) => / .*[.!?]$/.test(line));
  const limit = wordsAskedIn(prompt);
  const total = countWords(sentences.join(" "));
  let [seen, kept] = [0, 0];
  const chosen = sentences.filter((sentence) => {
    const words = countWords(sentence);
    const isDue = kept <= (seen / total) * limit && kept + words <= limit;
    seen += words;
    kept += isDue ? words : 0;
    return isDue;
  });
  return chosen.join(" ") || sentences[0] || "";
}

export const event = (data) => `data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
export const delta = (content) => event({ choices: [{ delta: { content }, finish_reason: null }] });
export const startStream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

export const says =
  (text, { finish = "stop", usage } = {}) =>
  (response) => {
    startStream(response).write(
      text
        .split(/(?<= )/)
        .map(delta)
        .join(""),
    );
    response.write(event({ choices: [{ delta: {}, finish_reason: finish }] }));
    response.end(`${usage ? event({ choices: [], usage }) : ""}${event("[DONE]")}`);
  };

export const fails =
  (status, message, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify({ error: { message } }));

export const parrots = (response, { prompt }) => says(parrot(prompt))(response);

/** Answers with the steps given to `script`, one a request, and with the last from then on. */
export async function scriptedServer({ cors = false } = {}) {
  let steps = [parrots];
  const requests = [];
  const server = createServer(async (request, response) => {
    if (cors)
      response.setHeaders(new Headers({ "access-control-allow-origin": "*", "access-control-allow-headers": "*" }));
    if (request.method !== "POST") return void response.end();
    const body = await json(request);
    const { url: path, headers } = request;
    const seen = { body, path, headers, prompt: body.messages.at(-1).content, at: performance.now() };
    seen.closed = once(response, "close");
    requests.push(seen);
    (steps.length > 1 ? steps.shift() : steps[0])(response, seen);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    script(...next) {
      steps = next;
      requests.length = 0;
    },
    close: () => server.close().closeAllConnections(),
  };
}

export const BRIDGE = `The town council closed the Mill Lane bridge on 4 March after inspectors found cracks in two piers. Repairs will cost 240,000 pounds and take nine months. The county has agreed to pay half of the cost.

Buses now follow a detour through Eastfield, which adds twelve minutes to each journey. Shopkeepers on Mill Lane say that their takings have fallen by a third. The council will not charge them rent until the bridge reopens.

A temporary footbridge will open in May. Cyclists may use the footbridge if they dismount. Engineers will inspect the other three bridges of the town before winter.`;
