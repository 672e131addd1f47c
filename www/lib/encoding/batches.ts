// Cutting a call's texts into the pieces that workers take, and putting the vectors together again.

/** About 40 ms of work: an aborted call frees its workers soon, and they all finish at about the same time. */
export const BATCH_CHARACTERS = 800;

export function* batchesOf(texts: readonly string[]): Generator<string[]> {
  let [batch, characters]: [string[], number] = [[], 0];
  for (const text of texts) {
    batch.push(text);
    // Even an empty text costs its two special tokens.
    characters += text.length + 10;
    if (characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

export function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
