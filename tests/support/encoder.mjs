import { readFileSync } from "node:fs";
import { inRoot } from "../../scripts/shell.mjs";

export const sentences = readFileSync(inRoot("tests/fixtures/encoder/sentences.txt"), "utf8").trim().split("\n");

/** The sentences' vectors from ONNX Runtime on the unquantized model, as tests/models/reference.py wrote them. */
export const reference = rowsOf(
  new Float32Array(new Uint8Array(readFileSync(inRoot("tests/fixtures/encoder/reference.f32"))).buffer),
);

/** Cuts flat values into one row for each of the sentences. */
export function rowsOf(values) {
  const width = values.length / sentences.length;
  return sentences.map((_, row) => values.slice(row * width, (row + 1) * width));
}

export const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** The mean and the least cosine between unit vectors at the same place in two lists. */
export function agreement(found, expected) {
  const cosines = expected.map((vector, index) => dot(vector, found[index]));
  return { mean: cosines.reduce((sum, cosine) => sum + cosine) / cosines.length, least: Math.min(...cosines) };
}
