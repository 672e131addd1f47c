// <glosa-summary for="article">: a summary of part of the page, for static sites.
import type { Effort, GlosaDocument, Summary, SummarySentence } from "./index.js";
import { withSharedGlosa } from "./lease.js";

const STYLE = `
  :host { display: block; }
  :host([hidden]) { display: none; }
  ul { margin: 0; padding-inline-start: 1.25em; }
  li + li { margin-block-start: 0.4em; }
  a { color: inherit; text-decoration: none; }
  a:hover, a:focus-visible { text-decoration: underline; }
  p { margin: 0; }
  p:empty { display: none; }
`;

function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.part.add(name);
  return element;
}

/** Without a DOM, as in server-side rendering, importing this module does nothing. */
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

export class GlosaSummaryElement extends Base {
  static readonly observedAttributes = ["for", "words", "sentences", "ratio", "query", "effort"];
  /** The summary on show. A `summary` event tells when it changes, and an `error` event when there is none. */
  summary: Summary | undefined;
  readonly #status = part("p", "status");
  readonly #list = part("ul", "list");
  #running: AbortController | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    // A constructed sheet needs no `style-src` exception.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    shadow.adoptedStyleSheets = [sheet];
    this.#status.role = "status";
    this.#list.dir = "auto";
    shadow.append(this.#status, this.#list);
  }

  connectedCallback(): void {
    void this.refresh();
  }

  disconnectedCallback(): void {
    this.#running?.abort();
  }

  attributeChangedCallback(): void {
    if (this.isConnected) void this.refresh();
  }

  /** Reads the target again, as after its text has changed. */
  async refresh(): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    // Emptied first: an element inside its own target must not summarize its last summary.
    this.#show(undefined, [], "");
    this.ariaBusy = "true";
    try {
      if (document.readyState === "loading")
        await new Promise((loaded) => addEventListener("DOMContentLoaded", loaded));
      await withSharedGlosa(async (glosa) => {
        const effort = (this.getAttribute("effort") ?? undefined) as Effort | undefined;
        const doc = await glosa.analyze(this.#target(), { effort, signal });
        const summary = await doc.summary({ ...this.#options(), signal }).finally(() => doc.dispose());
        this.#show(
          summary,
          summary.sentences.map((sentence) => this.#item(doc, sentence)),
          summary.notices.join(" "),
        );
      });
      this.dispatchEvent(new CustomEvent("summary", { detail: this.summary }));
    } catch (error) {
      if (signal.aborted) return;
      const { message } = error as Error;
      this.#show(undefined, [], message);
      this.dispatchEvent(new ErrorEvent("error", { error, message }));
    }
  }

  /** `for` is an id, as on a label, or else a selector. Without it, the page's article is found. */
  #target(): Document | Element {
    const name = this.getAttribute("for");
    if (!name) return this.ownerDocument;
    const root = this.getRootNode() as Document | ShadowRoot;
    const target = root.getElementById(name) ?? root.querySelector(name);
    if (!target) throw new Error(`No element has the id or matches the selector "${name}".`);
    return target;
  }

  #options() {
    const number = (name: string) => (this.hasAttribute(name) ? Number(this.getAttribute(name)) : undefined);
    return {
      words: number("words"),
      sentences: number("sentences"),
      ratio: number("ratio"),
      query: this.getAttribute("query") ?? undefined,
    };
  }

  #item(doc: GlosaDocument, sentence: SummarySentence): HTMLLIElement {
    const { heading, locator, display, note } = sentence;
    const link = part("a", "link");
    link.href = "#";
    link.textContent = `${[heading, locator.speaker, display].filter(Boolean).join(": ")}${note ? ` (${note})` : ""}`;
    link.onclick = (event) => {
      event.preventDefault();
      const range = doc.range(sentence);
      if (!range) return;
      getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
      range.startContainer.parentElement?.scrollIntoView({ block: "center" });
    };
    const item = part("li", "sentence");
    item.append(link);
    return item;
  }

  #show(summary: Summary | undefined, items: HTMLLIElement[], status: string): void {
    this.summary = summary;
    this.ariaBusy = null;
    this.#list.replaceChildren(...items);
    this.#status.textContent = status;
  }
}

if (globalThis.customElements && !customElements.get("glosa-summary"))
  customElements.define("glosa-summary", GlosaSummaryElement);

declare global {
  interface HTMLElementTagNameMap {
    "glosa-summary": GlosaSummaryElement;
  }
}
