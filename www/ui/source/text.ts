import type { OutlineBlock } from "../../lib/index.js";
import { el, yieldToBrowser } from "../dom.js";
import { position } from "../format.js";
import { indexAt, inOwnLanguage, sentenceText } from "../text.js";
import type { ViewContext } from "../view.js";

/** The browser lays out only the chunks in view. One is this many characters or sentences, or a little more. */
const CHUNK_CHARACTERS = 5000;
const CHUNK_SENTENCES = 80;
/** Each chunk costs a little in every frame, so a huge text gets larger ones. */
const MOST_CHUNKS = 1000;
/** A few novels' worth. Later chunks are plain text, which Find can search, until they come into view. */
const SENTENCES_DRAWN_AHEAD = 20_000;
const CHARACTERS_A_LINE = 70;
const SLICE_MS = 6;

interface Chunk {
  /** Sentence ids. */
  start: number;
  end: number;
  characters: number;
  element?: HTMLElement;
  filled?: boolean;
}

/** Chunks end with a block, unless one block alone would make a chunk far too long. */
function cutIntoChunks({ doc, outline: { sentences } }: ViewContext): Chunk[] {
  const chunks: Chunk[] = [];
  const mostCharacters = Math.max(CHUNK_CHARACTERS, doc.text.length / MOST_CHUNKS);
  const mostSentences = Math.max(CHUNK_SENTENCES, sentences.length / MOST_CHUNKS);
  let [start, characters] = [0, 0];
  sentences.forEach((sentence, id) => {
    characters += sentence.end - sentence.start;
    const fullness = Math.max(characters / mostCharacters, (id + 1 - start) / mostSentences);
    const endsBlock = sentences[id + 1]?.block !== sentence.block;
    if (fullness < (endsBlock ? 1 : 2) && id + 1 < sentences.length) return;
    chunks.push({ start, end: id + 1, characters });
    [start, characters] = [id + 1, 0];
  });
  return chunks;
}

/** A document's text with an element for each sentence, drawn a few milliseconds at a time. */
export class SourceText {
  readonly element: HTMLElement;
  readonly #context: Pick<ViewContext, "doc" | "outline">;
  readonly #chunks: Chunk[];
  readonly #spans = new Map<number, HTMLElement>();
  readonly #decorate: (span: HTMLElement, id: number) => void;
  #placed = 0;

  /** `decorate` is called on each sentence as it is drawn. Drawing stops when `element` leaves the page. */
  constructor(context: ViewContext, decorate: (span: HTMLElement, id: number) => void) {
    this.#context = context;
    this.#decorate = decorate;
    this.#chunks = cutIntoChunks(context);
    this.element = el("div", { class: "source-text prose", lang: context.outline.language });
  }

  async draw(): Promise<void> {
    let sliceEnd = performance.now() + SLICE_MS;
    for (const [index, { start }] of this.#chunks.entries()) {
      if (!this.element.isConnected) return;
      if (start < SENTENCES_DRAWN_AHEAD) this.#fill(index);
      else this.#placeUpTo(index);
      if (performance.now() < sliceEnd) continue;
      await yieldToBrowser();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }

  /** The sentence's element, drawn now if it was still to come. */
  sentence(id: number): HTMLElement | undefined {
    this.#fill(indexAt(this.#chunks, id));
    return this.#spans.get(id);
  }

  redecorate(ids: Iterable<number> = this.#spans.keys()): void {
    for (const id of ids) {
      const span = this.#spans.get(id);
      if (span) this.#decorate(span, id);
    }
  }

  #placeUpTo(last: number): void {
    const { doc, outline } = this.#context;
    for (const chunk of this.#chunks.slice(this.#placed, last + 1)) {
      const index = this.#placed++;
      const text = doc.text.slice(outline.sentences[chunk.start]?.start, outline.sentences[chunk.end]?.start);
      chunk.element = this.element.appendChild(el("div", { class: "chunk" }, text));
      chunk.element.style.containIntrinsicBlockSize = `auto ${Math.ceil(chunk.characters / CHARACTERS_A_LINE) * 2}em`;
      chunk.element.addEventListener("contentvisibilityautostatechange", (event) => {
        if (!(event as ContentVisibilityAutoStateChangeEvent).skipped) this.#fill(index);
      });
    }
  }

  #fill(index: number): void {
    this.#placeUpTo(index);
    const chunk = this.#chunks[index];
    if (!chunk || chunk.filled) return;
    chunk.filled = true;
    chunk.element?.replaceChildren();
    const { sentences, blocks } = this.#context.outline;
    for (let id = chunk.start; id < chunk.end; ) {
      const blockIndex = sentences[id]?.block ?? 0;
      const block = blocks[blockIndex];
      if (!block) return;
      const end = Math.min(chunk.end, block.endSentence);
      if (id === block.firstSentence) chunk.element?.append(...this.#landmarks(block, blocks[blockIndex - 1]));
      chunk.element?.append(this.#block(block, id, end));
      id = end;
    }
  }

  /** The file's name where a file begins, and the page or time where it changes. */
  #landmarks({ locator = {} }: OutlineBlock, previous: OutlineBlock | undefined): HTMLElement[] {
    const [file, place] = [locator.source, position(locator)];
    const newFile = file !== undefined && file !== previous?.locator?.source;
    const newPlace = place !== undefined && (newFile || place !== position(previous?.locator ?? {}));
    return [
      ...(newFile ? [el("h2", { class: "source-name caption", dir: "auto" }, file)] : []),
      ...(newPlace ? [el("p", { class: "source-place" }, place)] : []),
    ];
  }

  #block(block: OutlineBlock, start: number, end: number): HTMLElement {
    const { doc, outline } = this.#context;
    const { kind, level, speaker, firstSentence } = block;
    const dir = kind === "code" ? "ltr" : inOwnLanguage(this.#context).dir;
    const element = el(kind === "heading" ? "h2" : "p", { "data-kind": kind, "data-level": level, dir });
    if (speaker && start === firstSentence) element.append(el("bdi", { class: "speaker" }, `${speaker} `));
    for (let id = start; id < end; id++) {
      const sentence = outline.sentences[id];
      if (!sentence) break;
      if (id > start && outline.sentences[id - 1]?.end !== sentence.start) element.append(" ");
      const text = kind === "code" ? doc.text.slice(sentence.start, sentence.end) : sentenceText(this.#context, id);
      const span = element.appendChild(el("span", { "data-id": id }, text));
      this.#spans.set(id, span);
      this.#decorate(span, id);
    }
    return element;
  }
}
