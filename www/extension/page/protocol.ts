// What the panel and the script in a page say to each other, over one port that lasts as long as the page.
import type { Source } from "../../lib/index.js";

/** A sentence, or a run of them, by its place in the text that was read. */
export interface Span {
  id: number;
  start: number;
  end: number;
}

export interface PageService {
  readPage(): Promise<Source | "pdf">;
  /** Null where the selection is out of reach: in a text box, a PDF or another site's frame. */
  readSelection(): Promise<Source | null>;
  /** Fetches the tab's PDF, and gives its size in bytes. */
  fetchPdf(): Promise<number>;
  /** In base64, as messages are JSON and limited in size. */
  pdfBytes(start: number, end: number): Promise<string>;
  highlight(kept: Span[]): void;
  /** False if the passage is not on show in the page. */
  reveal(passage: Span): boolean;
}

export interface ToPage {
  call: number;
  name: keyof PageService;
  args: unknown[];
}

export type PageEvent =
  /** The reader clicked a highlighted sentence. */
  | { event: "clicked"; id: number }
  /** Much of the text that was read is no longer there. */
  | { event: "changed" };

export type FromPage = PageEvent | { call: number; value?: unknown; problem?: string };
