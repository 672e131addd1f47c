import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves a folder on loopback as a plain static host would, with no special headers.
 * `intercept` may answer a request itself, and then returns true.
 * @param {string} folder
 * @param {{ port?: number, intercept?: (request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => unknown }} [options]
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, { port = 0, intercept } = {}) {
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (intercept?.(request, response) !== true) files(request, response);
  });
  const close = () => server.close().closeAllConnections();
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}/`, close });
    });
  });
}
