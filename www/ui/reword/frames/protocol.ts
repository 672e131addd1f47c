// Each call to a frame has its own port. The frame answers on it, and any message back aborts the call.

export type Answer<Piece> = { piece: Piece } | { done: true } | { error: string };

export type Handler<Request, Piece> = (
  request: Request,
  send: (piece: Piece) => void,
  signal: AbortSignal,
) => Promise<unknown>;

/** Answers the page that holds this frame, if that is Glosa's: any site could embed the frame. */
export function answerParent<Request, Piece>(handle: Handler<Request, Piece>): void {
  addEventListener("message", ({ source, origin, data, ports: [port] }: MessageEvent<Request>) => {
    if (source !== parent || origin !== location.origin || !port) return;
    const answer = (message: Answer<Piece>) => port.postMessage(message);
    const call = new AbortController();
    port.onmessage = () => call.abort();
    handle(data, (piece) => answer({ piece }), call.signal).then(
      () => answer({ done: true }),
      (thrown) => answer({ error: String(thrown?.message ?? thrown) }),
    );
  });
  parent.postMessage("ready", location.origin);
}
