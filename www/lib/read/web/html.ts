import type { Source } from "../../../../build/wasm/core.js";
import { type MarkupHandler, parseMarkup } from "../markup.js";
import { Pace, WORKER_SLICE_MS } from "../pace.js";
import { extract } from "./extract.js";
import { declaredLook, HiddenNames } from "./look.js";
import { PageBuilder } from "./page.js";

/** Feeds parsed HTML to a page builder, and keeps what the head says. */
export class HtmlHandler implements MarkupHandler {
  title: string | undefined;
  sharedTitle: string | undefined;
  readonly #builder: PageBuilder;
  readonly #hidden = new HiddenNames();
  #inside: "title" | "style" | undefined;

  constructor(builder: PageBuilder) {
    this.#builder = builder;
  }

  open(tag: string, attributes: Record<string, string | undefined>): boolean {
    if (this.#inside) return false;
    if (tag === "title" || (tag === "style" && attributes.media !== "print")) {
      this.#inside = tag;
      return true;
    }
    if (tag === "meta" && attributes.property === "og:title") this.sharedTitle ??= attributes.content;
    const attribute = (name: string) => attributes[name];
    // Pages hide their body until a script has run.
    const look = declaredLook(tag, tag === "html" || tag === "body" ? () => undefined : attribute);
    return this.#builder.open(tag, attribute, this.#hidden.hides(attribute) ? { ...look, doubtful: true } : look);
  }

  text(data: string): void {
    if (this.#inside === "title") this.title ??= data;
    else if (this.#inside === "style") this.#hidden.read(data);
    else this.#builder.text(data);
  }

  close(): void {
    if (this.#inside) this.#inside = undefined;
    else this.#builder.close();
  }
}

export async function readHtml(html: string, dialect: "html" | "xhtml", signal?: AbortSignal): Promise<Source> {
  const builder = new PageBuilder();
  const handler = new HtmlHandler(builder);
  await parseMarkup(html, dialect, handler, new Pace(signal, WORKER_SLICE_MS));
  return extract(builder.finish(), [handler.sharedTitle, handler.title]).source;
}
