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

export function clockTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (part: number) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** A passage's page or time. */
export function position({ page, time, timestamp }: Locator): string | undefined {
  if (page !== undefined) return `p. ${page}`;
  return timestamp ?? (time === undefined ? undefined : clockTime(time));
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
