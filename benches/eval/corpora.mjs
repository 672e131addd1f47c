// The corpora and their budgets. A corpus is NAME.jsonl, with a `{text, reference}` object a line.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readCorpus } from "../support/corpus.mjs";

/** Budgets are hard caps. */
export const SUMMARY_CORPORA = {
  cnndm: { language: "english", budget: { words: 60 } },
  bbc: { language: "english", budget: { ratio: 0.45 } },
  gao: { language: "english", budget: { words: 600 } },
  pubmed: { language: "english", budget: { words: 200 } },
  arxiv: { language: "english", budget: { words: 170 } },
  qmsum: { language: "english", budget: { words: 120 } },
  ru_papers: { language: "russian", budget: { words: 120 } },
  zh_vcsum: { language: "chinese", budget: { words: 200 } },
};

/** Empty if the folder lacks it. */
export const readIfPresent = (folder, name) =>
  existsSync(join(folder, `${name}.jsonl`)) ? readCorpus(folder, name) : [];

/** The first 200 bbc articles, joined five at a time. A summary should touch each of the five. */
export function readDigests(folder) {
  const articles = readIfPresent(folder, "bbc").slice(0, 200);
  return Array.from({ length: Math.floor(articles.length / 5) }, (_, digest) => {
    const texts = articles.slice(5 * digest, 5 * digest + 5).map((article) => article.text);
    let end = 0;
    const ends = texts.map((text) => {
      end += text.length + 2;
      return end;
    });
    return { text: texts.join("\n\n"), ends };
  });
}

/** The squad articles with every `step`th question. Each can tell whether a summary holds its answer, in its own paragraph. */
export function readQuestions(folder, step) {
  let seen = 0;
  return readIfPresent(folder, "squad").map(({ text, questions }) => {
    const characters = [...text];
    const units = (codePoints) => characters.slice(0, codePoints).join("").length;
    const prepare = ({ question, answers, paragraph }) => {
      const [from, to] = paragraph.map(units);
      const holds = ({ start, end }) =>
        from <= start && start < to && answers.some((answer) => text.slice(start, end).includes(answer.text));
      return { question, isAnsweredBy: ({ sentences }) => sentences.some(holds) };
    };
    return { text, questions: questions.filter(() => seen++ % step === 0).map(prepare) };
  });
}
