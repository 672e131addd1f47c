/** Unit rows scattered around topics that change every few dozen rows and come back, as a book's do. */
export function topicalRows(rows, dimensions) {
  let state = 1;
  const noise = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  };
  const topics = Array.from({ length: 64 }, () => Float32Array.from({ length: dimensions }, noise));
  const values = new Float32Array(rows * dimensions);
  for (let row = 0; row < rows; row++) {
    const vector = topics[Math.floor(row / 40) % 64].map((value) => value / 2 + noise());
    const length = Math.hypot(...vector);
    values.set(
      vector.map((value) => value / length),
      row * dimensions,
    );
  }
  return { values, k: Math.max(5, Math.floor(Math.log2(rows))) };
}
