// The baselines. They rank the sentences that Glosa read, so that only the choice differs.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { announce, cache } from "../../scripts/shell.mjs";
import { countWords } from "../../tests/support/texts.mjs";
import { callPython } from "./python.mjs";

export const PEERS = ["Lead", "LexRank", "TextRank", "LSA"];
const folder = join(cache, "sumy");

/** Every sentence but headings, as `{start, end, text}`. A turn's first sentence keeps its speaker. */
export function peerSentences(text, outline) {
  return outline.blocks
    .filter((block) => block.kind !== "heading")
    .flatMap((block) =>
      outline.sentences.slice(block.firstSentence, block.endSentence).map(({ start, end, display }, index) => {
        const speaker = index === 0 && block.speaker ? `${block.speaker}: ` : "";
        return { start, end, text: speaker + (display ?? text.slice(start, end)) };
      }),
    );
}

/**
 * For each `{text, sentences}`, each peer's sentences, best first. sumy takes minutes, so its rankings are kept on disk
 * by the document's text: delete the folder after a change to sentence splitting.
 */
export async function rankByPeers(documents, language) {
  mkdirSync(folder, { recursive: true });
  const fileOf = ({ text }) => join(folder, `${createHash("sha256").update(text).digest("hex")}.json`);
  const missing = documents.filter((document) => !existsSync(fileOf(document)));
  if (missing.length > 0) {
    announce(`Running sumy on ${missing.length} documents`);
    const input = { language, documents: missing.map(({ sentences }) => sentences.map(({ text }) => text)) };
    for (const [index, orders] of (await callPython("rank_with_sumy.py", { input })).entries()) {
      writeFileSync(fileOf(missing[index]), JSON.stringify({ sentences: missing[index].sentences, orders }));
    }
  }
  return documents.map((document) => {
    const { sentences, orders } = JSON.parse(readFileSync(fileOf(document), "utf8"));
    const ranked = Object.entries(orders).map(([peer, order]) => [peer, order.map((index) => sentences[index])]);
    return { Lead: document.sentences, ...Object.fromEntries(ranked) };
  });
}

/** Okapi BM25 over lower-cased words: gives a function from a query to the sentences, best first. */
export function bm25(sentences, k = 1.5, b = 0.75) {
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const rows = sentences.map(({ text }) => wordsOf(text));
  const meanLength = rows.flat().length / rows.length;
  return (query) => {
    const scores = rows.map(() => 0);
    for (const word of new Set(wordsOf(query))) {
      const counts = rows.map((row) => row.filter((other) => other === word).length);
      const holders = counts.filter(Boolean).length;
      const rarity = Math.log1p((rows.length - holders + 0.5) / (holders + 0.5));
      for (const [row, count] of counts.entries()) {
        scores[row] += (rarity * count * (k + 1)) / (count + k * (1 - b + (b * rows[row].length) / meanLength));
      }
    }
    return [...scores.keys()].sort((x, y) => scores[y] - scores[x]).map((row) => sentences[row]);
  };
}

/** The best sentences that still fit, in the shape of a summary. */
export function fill(ranked, budget, source) {
  let left = budget.words ?? Math.floor(budget.ratio * countWords(source));
  const sentences = ranked.filter(({ text }) => {
    const words = countWords(text);
    if (words > left) return false;
    left -= words;
    return true;
  });
  sentences.sort((x, y) => x.start - y.start);
  return { sentences, text: sentences.map(({ text }) => text).join(" ") };
}
