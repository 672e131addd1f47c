/** A module whose one function applies `i8x16.relaxed_swizzle` to its argument. */
const PROBE = "AGFzbQEAAAABBgFgAXsBewMCAQAKCwEJACAAIAD9gAIL";

export function hasRelaxedSimd(): boolean {
  return WebAssembly.validate(Uint8Array.from(atob(PROBE), (character) => character.charCodeAt(0)));
}
