import type { Answer, Summary } from "../../lib/index.js";
import { count, readingTime } from "../format.js";

/** "180 of 1,200 words · saves 4 min". */
export function savings({ stats }: Summary): string {
  const saved = readingTime(stats.sourceWords - stats.words);
  return `${stats.words.toLocaleString("en")} of ${count(stats.sourceWords, "word")} · saves ${saved}`;
}

function unanswered({ missingWords }: Answer): string {
  const missing = new Intl.ListFormat("en", { type: "disjunction" }).format(missingWords.map((word) => `“${word}”`));
  return missing ? `No good match: the text never mentions ${missing}.` : "No good match for this question.";
}

/** What the reader must know before trusting the summary. */
export function notices({ answer, notices, sources }: Summary): string[] {
  const unread = sources.flatMap(({ name, reading }) =>
    reading.warnings.map((warning) => (sources.length > 1 && name ? `${name}: ${warning}` : warning)),
  );
  return [...new Set([...(answer && !answer.found ? [unanswered(answer)] : []), ...notices, ...unread])];
}
