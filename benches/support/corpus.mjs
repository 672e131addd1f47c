import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The folder named first on the command line; without one, the script ends with its usage. */
export function corpusFolder(usage) {
  const folder = process.argv[2];
  if (folder && !folder.startsWith("-")) return folder;
  console.error(`Usage: ${usage}`);
  process.exit(2);
}

export function readCorpus(folder, name) {
  const lines = readFileSync(join(folder, `${name}.jsonl`), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** The `count` texts whose length in words is nearest to `words`. */
export function nearest(documents, words, count) {
  const distance = ({ text }) => Math.abs(text.split(/\s+/).length - words);
  const ranked = documents.map((document) => [distance(document), document.text]).sort(([a], [b]) => a - b);
  return ranked.slice(0, count).map(([, text]) => text);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
