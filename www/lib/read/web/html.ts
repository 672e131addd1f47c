import type { Source } from "../../../../build/wasm/core.js";
import { type Attributes, type MarkupHandler, parseMarkup } from "../markup.js";
import { Pace, WORKER_SLICE_MS } from "../pace.js";
import { extract } from "./extract.js";
import { declaredLook, SheetRules } from "./look.js";
import { PageBuilder } from "./page.js";

/** Feeds parsed HTML to a page builder, and keeps what the head says. */
export class HtmlHandler implements MarkupHandler {
  title: string | undefined;
  sharedTitle: string | undefined;
  readonly #builder: PageBuilder;
  readonly #rules = new SheetRules();
  readonly #linked: SheetRules | undefined;
  #inside: "title" | "style" | undefined;

  /** `linked` sheets only raise text: a book hides the letter under a drop capital's picture. */
  constructor(builder: PageBuilder, linked?: SheetRules) {
    this.#linked = linked;
    this.#builder = builder;
  }

  open(tag: string, attributes: Attributes): boolean {
    if (this.#inside) return false;
    if (tag === "title" || (tag === "style" && attributes.media !== "print")) {
      this.#inside = tag;
      return true;
    }
    if (tag === "meta" && attributes.property === "og:title") this.sharedTitle ??= attributes.content;
    const attribute = (name: string) => attributes[name];
    // Pages hide their body until a script has run.
    const look = declaredLook(tag, tag === "html" || tag === "body" ? () => undefined : attribute);
    if (this.#rules.hides(attribute)) return this.#builder.open(tag, attribute, { ...look, doubtful: true });
    const raised = tag === "span" && (this.#rules.raises(attribute) || this.#linked?.raises(attribute));
    return this.#builder.open(tag, attribute, raised ? { ...look, raised } : look);
  }

  text(data: string): void {
    if (this.#inside === "title") this.title ??= data;
    else if (this.#inside === "style") this.#rules.read(data);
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
