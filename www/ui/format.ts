import type { Locator } from "../lib/index.js";

const WORDS_A_MINUTE = 230;

/** "1 word", "1,200 words". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Nothing for less than half a minute. */
export function readingTime(words: number): string | undefined {
  const minutes = Math.round(words / WORDS_A_MINUTE);
  if (minutes < 1) return undefined;
  if (minutes < 100) return `${minutes} min`;
  return `${(minutes / 60).toLocaleString("en", { maximumSignificantDigits: 2 })} h`;
}

/** A passage's page or time. */
export function position({ page, timestamp }: Locator): string | undefined {
  return page === undefined ? timestamp : `p. ${page}`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
