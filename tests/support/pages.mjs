// Pages for the extension to read, and a server for them.
import { readFileSync } from "node:fs";
import { inRoot } from "../../scripts/shell.mjs";
import { serve } from "./browser.mjs";

/** Headings and paragraphs of Markdown as HTML. */
export function htmlOf(markdown) {
  const blocks = markdown.trim().replaceAll("&", "&amp;").replaceAll("<", "&lt;").split(/\n\n+/);
  const element = (block, [, marks] = /^(#*)/.exec(block)) =>
    marks ? `<h${marks.length}>${block.slice(marks.length)}</h${marks.length}>` : `<p>${block}</p>`;
  return blocks.map((block) => element(block)).join("\n");
}

export const LAMPS = htmlOf(readFileSync(inRoot("www/site/sample.md"), "utf8"));
export const FERRY = htmlOf(`# The ferry returns

The island ferry sailed again on Monday after a winter in dry dock. Its hull was patched and both engines were rebuilt.

Fares will stay as they were until the autumn. The crossing now takes forty minutes, ten fewer than before.

Islanders had relied on a small launch, which could carry no cars. Shops on the island ran short of flour twice.`);

export function pageOf(article, { title = "A page", around = "", lang = "en" } = {}) {
  const style = "article { max-width: 30em; font: 20px/2 serif }";
  const menu = `<nav><a href="/">Front page</a> <a href="/">Weather</a></nav>`;
  return `<!doctype html><html lang=${lang}><meta charset=utf-8><title>${title}</title><style>${style}</style>${menu}<article>${article}</article>${around}`;
}

/** `add` serves a page, or lets a function answer, at a new address. `requests` lists what reached the server. */
export async function servePages() {
  const pages = [];
  const requests = [];
  const server = await serve(inRoot("tests/fixtures"), {
    intercept(request, response) {
      requests.push(request.url);
      const page = pages[/^\/(\d+)\//.exec(request.url)?.[1]];
      if (typeof page === "function") page(response);
      else response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page);
      return true;
    },
  });
  const add = (page, name = "") => `${server.url}${pages.push(page) - 1}/${name}`;
  return { ...server, add, requests };
}

/** Answers with a PDF that the browser may not keep. */
export function sendPdf(response, bytes) {
  response.writeHead(200, { "content-type": "application/pdf", "cache-control": "no-store" }).end(bytes);
}
