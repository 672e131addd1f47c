import type { OutlineBlock } from "../../lib/index.js";
import { el, yieldToBrowser } from "../dom.js";
import { position } from "../format.js";
import { indexAt, inOwnLanguage, sentenceText } from "../text.js";
import type { ViewContext } from "../view.js";

/** The browser lays out only the chunks in view. One is this many characters or sentences, or a little more. */
const CHUNK_CHARACTERS = 5000;
const CHUNK_SENTENCES = 80;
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
function cutIntoChunks({ outline: { sentences } }: ViewContext): Chunk[] {
  const chunks: Chunk[] = [];
  let [start, characters] = [0, 0];
  sentences.forEach((sentence, id) => {
    characters += sentence.end - sentence.start;
    const fullness = Math.max(characters / CHUNK_CHARACTERS, (id + 1 - start) / CHUNK_SENTENCES);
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
    for (let index = 0; index < this.#chunks.length && this.element.isConnected; index++) {
      this.#fill(index);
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

  redecorate(ids: Iterable<number>): void {
    for (const id of ids) {
      const span = this.#spans.get(id);
      if (span) this.#decorate(span, id);
    }
  }

  #fill(index: number): void {
    for (const chunk of this.#chunks.slice(this.#placed, index + 1)) {
      chunk.element = this.element.appendChild(el("div", { class: "chunk" }));
      chunk.element.style.containIntrinsicBlockSize = `auto ${Math.ceil(chunk.characters / CHARACTERS_A_LINE) * 2}em`;
      this.#placed++;
    }
    const chunk = this.#chunks[index];
    if (!chunk || chunk.filled) return;
    chunk.filled = true;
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
