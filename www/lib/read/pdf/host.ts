// Prepares the thread for pdf.js. It must be imported before it, and `restoreHost` called after.

// Node 20 lacks these, and pdf.js's legacy build does not supply them. Without the second, fonts fail silently.
Promise.withResolvers ??= <T>() => {
  const parts = {} as PromiseWithResolvers<T>;
  parts.promise = new Promise<T>((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};
ArrayBuffer.prototype.transferToFixedLength ??= function (this: ArrayBuffer, length = this.byteLength) {
  const copy = new Uint8Array(length);
  copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
  return copy.buffer;
};

// All that pdf.js asks of it to measure the glyphs of a bitmap font.
globalThis.DOMMatrix ??= class {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
  scaleSelf(x: number, y: number) {
    return Object.assign(this, { a: this.a * x, d: this.d * y });
  }
  translateSelf(x: number, y: number) {
    return Object.assign(this, { e: this.e + this.a * x, f: this.f + this.d * y });
  }
} as unknown as typeof DOMMatrix;

// Its polyfills replace these with slow versions, for the sake of corner cases that it never meets.
const { push, unshift } = Array.prototype;
const { parse, stringify } = JSON;

// As it loads, pdf.js takes over a worker's messages if it sees `self`, and looks for a canvas package, with warnings,
// if it sees `process`.
const hidden = ["self", "process"].map((name) => {
  const descriptor = Object.getOwnPropertyDescriptor(globalThis, name);
  Reflect.defineProperty(globalThis, name, { value: undefined, configurable: true });
  return { name, descriptor };
});

export function restoreHost(): void {
  Object.assign(Array.prototype, { push, unshift });
  Object.assign(JSON, { parse, stringify });
  for (const { name, descriptor } of hidden) {
    if (descriptor) Reflect.defineProperty(globalThis, name, descriptor);
    else Reflect.deleteProperty(globalThis, name);
  }
}
