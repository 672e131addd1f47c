// The share of a summary's sentences that open on something the summary left out, beside LexRank's.
// Neither measure asks Glosa which sentences dangle.
import { loadInProcess } from "../../tests/support/in-process.mjs";
import { corpusFolder, readCorpus } from "../support/corpus.mjs";
import { SUMMARY_CORPORA } from "./corpora.mjs";
import { fill, peerSentences, rankByPeers } from "./peers.mjs";
import { mean, printTable } from "./report.mjs";

const folder = corpusFolder("node benches/eval/dangling.mjs CORPUS_DIR");
const CORPORA = ["cnndm", "bbc", "gao", "pubmed", "arxiv"];
/** Third-person pronouns, demonstratives and connectives, with no exception for "this paper" or "it is clear". */
const LISTED = new Set(
  `he she it they his her its their this that these those such however but and or yet so also therefore thus hence
  moreover furthermore nevertheless instead meanwhile consequently additionally similarly then`.split(/\s+/),
);

const firstWord = (text) => text.toLowerCase().match(/\p{L}+/u)?.[0];

/**
 * A writer seldom opens a paragraph on a word that leans back. These are the words that open a sentence at least
 * twice as often inside a paragraph as at its start.
 */
async function learnOpenings(glosa, texts) {
  const [counts, totals] = [new Map(), [0, 0]];
  for (const text of texts) {
    const doc = await glosa.analyze(text, { effort: "fast" });
    const { blocks, sentences } = doc.view("outline");
    doc.dispose();
    for (const { firstSentence, endSentence } of blocks.filter(({ kind }) => kind === "paragraph")) {
      for (const [place, { start, end }] of sentences.slice(firstSentence, endSentence).entries()) {
        const word = firstWord(text.slice(start, end));
        if (!counts.has(word)) counts.set(word, [0, 0]);
        counts.get(word)[Math.min(place, 1)] += 1;
        totals[Math.min(place, 1)] += 1;
      }
    }
  }
  const leans = ([, [opening, inside]]) => inside >= 10 && inside / totals[1] >= (2 * (opening + 1)) / totals[0];
  return new Set([...counts].filter(leans).map(([word]) => word));
}

/** For each sentence, whether it opens on one of `words` while the text just before it is left out. */
const dangling = (words, source, { sentences }) =>
  sentences.map(({ start, end }, place) => {
    const skipped = source.slice(sentences[place - 1]?.end ?? 0, start);
    return /\p{L}/u.test(skipped) && words.has(firstWord(source.slice(start, end)));
  });

const glosa = await loadInProcess();
const columns = [];
try {
  const paragraphed = ["squad", "gao", "govreport"].flatMap((name) => readCorpus(folder, name));
  const learned = await learnOpenings(
    glosa,
    paragraphed.map(({ text }) => text),
  );
  console.log(`Learned openings: ${[...learned].sort().join(", ")}`);
  for (const name of CORPORA) {
    const { language, budget } = SUMMARY_CORPORA[name];
    const documents = [];
    for (const { text } of readCorpus(folder, name)) {
      const doc = await glosa.analyze(text);
      documents.push({ text, sentences: peerSentences(text, doc.view("outline")), own: await doc.summary(budget) });
      doc.dispose();
    }
    const ranked = await rankByPeers(documents, language);
    const share = (words, summaryOf) =>
      100 * mean(documents.flatMap((document, index) => dangling(words, document.text, summaryOf(document, index))));
    const compare = (words) => {
      const own = share(words, ({ own }) => own);
      const peer = share(words, ({ text }, index) => fill(ranked[index].LexRank, budget, text));
      return `${own.toFixed(1)} / ${peer.toFixed(1)}`;
    };
    if (documents.length > 0) columns.push({ name, listed: compare(LISTED), learned: compare(learned) });
  }
} finally {
  glosa.dispose();
}
printTable("Dangling openings in percent: Glosa / LexRank", columns, {
  "Listed words": ({ listed }) => listed,
  "Learned words": ({ learned }) => learned,
});
