import { unreadable } from "./limits.js";

export function decode(bytes: ArrayBuffer | Uint8Array, format: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const cause = "it is not UTF-8 text (it is binary, cut short, or in an encoding such as UTF-16 or Windows-1252)";
    throw unreadable(format, cause, "Save it as UTF-8.");
  }
}
