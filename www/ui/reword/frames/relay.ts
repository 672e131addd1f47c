// The only part of the site or the extension whose policy lets it reach a server, and only one on this computer.
import { loopbackUrl } from "../loopback.js";
import { answerParent } from "./protocol.js";

export type RelayRequest = { url: string } & Pick<RequestInit, "method" | "headers" | "body" | "mode">;
/** The head, and then the body bit by bit. */
export type RelayPiece = { status: number; headers: [string, string][] } | Uint8Array;

answerParent<RelayRequest, RelayPiece>(async ({ url, ...request }, send, signal) => {
  const response = await fetch(loopbackUrl(url), {
    ...request,
    signal,
    // Browsers allow no other choice for a request that reads nothing; the policy binds its redirects too.
    redirect: request.mode === "no-cors" ? "follow" : "manual",
    cache: "no-store",
    credentials: "omit",
    referrerPolicy: "no-referrer",
  });
  send({ status: response.status, headers: [...response.headers] });
  await response.body?.pipeTo(new WritableStream({ write: send }));
});
