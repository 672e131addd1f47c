import type { Summary } from "../../lib/index.js";
import { count, readingTime } from "../format.js";

/** "180 of 1,200 words" and "saves 4 min". */
export function savings({ stats }: Summary): string[] {
  const length = `${stats.words.toLocaleString("en")} of ${count(stats.sourceWords, "word")}`;
  const saved = readingTime(stats.sourceWords - stats.words);
  return saved ? [length, `saves ${saved}`] : [length];
}

/** What the reader must know before trusting the summary. */
export function notices({ notices, sources, stats, answer }: Summary): string[] {
  const unread = sources.flatMap(({ name, reading: { warnings = [] } }) =>
    warnings.map((warning) => (sources.length > 1 && name ? `${name}: ${warning}` : warning)),
  );
  const fiction = stats.kind === "narrative" && !answer ? ["These are key passages, not a retelling of the plot."] : [];
  return [...notices, ...unread, ...fiction];
}
