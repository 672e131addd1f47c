// pdf.js inflates streams without a limit, so a file of a few kilobytes could fill the memory. This gives it one.
import { MAX_INFLATED_BYTES, tooLarge } from "../limits.js";

/** The part of pdf.js's private `DecodeStream` that is used here. The build exports that class. */
interface Decoder {
  buffer: Uint8Array;
  dict?: { xref?: { pdfManager?: { docId: string } } };
  stream: {
    isAsync: boolean;
    reset(): void;
    getBytes(): Uint8Array<ArrayBuffer>;
    asyncGetBytes(): Promise<Uint8Array<ArrayBuffer> | null>;
  };
  ensureBuffer(length: number): Uint8Array;
  asyncGetBytesFromDecompressionStream(format: CompressionFormat): Promise<object>;
}

/** For each open document, the bytes inflated since its last check. */
const inflated = new Map<string, number>();

const overLimit = () =>
  tooLarge("A page of this PDF, once inflated,", MAX_INFLATED_BYTES, "Pass a copy without that page.");

function count({ dict }: Decoder, bytes: number): void {
  const id = dict?.xref?.pdfManager?.docId ?? "";
  const total = (inflated.get(id) ?? 0) + bytes;
  if (inflated.has(id)) inflated.set(id, total);
  if (total > MAX_INFLATED_BYTES) throw overLimit();
}

async function inflate(decoder: Decoder, bytes: Uint8Array<ArrayBuffer>, format: CompressionFormat) {
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  // Their failures reach the reader too.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {});
  const chunks: Uint8Array[] = [];
  let length = 0;
  const reader = readable.getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      count(decoder, chunk.value.length);
      chunks.push(chunk.value);
      length += chunk.value.length;
    }
  } catch (error) {
    reader.cancel().catch(() => {});
    throw error;
  }
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(length);
  for (const chunk of chunks.reverse()) {
    length -= chunk.length;
    whole.set(chunk, length);
  }
  return whole;
}

/** Counts in both of pdf.js's ways to inflate: its own code, and the platform's. */
export function limitInflation(prototype: Decoder): void {
  const { ensureBuffer } = prototype;
  prototype.ensureBuffer = function (this: Decoder, length) {
    // The buffer at least doubles.
    if (length > this.buffer.length) count(this, Math.max(this.buffer.length, length - this.buffer.length));
    return ensureBuffer.call(this, length);
  };
  prototype.asyncGetBytesFromDecompressionStream = async function (this: Decoder, format) {
    const { stream } = this;
    stream.reset();
    const compressed = (stream.isAsync && (await stream.asyncGetBytes())) || stream.getBytes();
    const decompressed = await inflate(this, compressed, format).catch(() => null);
    // pdf.js tries a damaged stream again in its own code, but must not try one that is too large.
    count(this, 0);
    return { compressed, decompressed };
  };
}

/** pdf.js takes a stream that fails for an empty one, so `check` must follow each step. */
export function meterInflation(docId: string): { check(): void; close(): void } {
  inflated.set(docId, 0);
  return {
    check() {
      if ((inflated.get(docId) ?? 0) > MAX_INFLATED_BYTES) throw overLimit();
      inflated.set(docId, 0);
    },
    close: () => void inflated.delete(docId),
  };
}
