// Means, paired bootstrap intervals and Markdown tables.

const RESAMPLES = 2000;

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A 95% interval for the mean of `a - b`, over documents. The generator is seeded, so a run repeats. */
export function pairedInterval(a, b) {
  const differences = a.map((value, index) => value - b[index]);
  let state = 1;
  const draw = () => {
    state = (state * 48271) % 2147483647;
    return differences[state % differences.length];
  };
  const means = Array.from({ length: RESAMPLES }, () => mean(differences.map(draw))).sort((x, y) => x - y);
  return { difference: mean(differences), low: means[0.025 * RESAMPLES], high: means[0.975 * RESAMPLES - 1] };
}

export const signed = (value) => (value >= 0.05 ? "+" : value <= -0.05 ? "-" : "") + Math.abs(value).toFixed(1);

/** `rows` maps a row's name to a function from a column to its cell. Rows with no cell are left out. */
export function printTable(title, columns, rows) {
  const body = Object.entries(rows).map(([name, cell]) => [name, ...columns.map((column) => cell(column) ?? "")]);
  const lines = [["", ...columns.map(({ name }) => name)], ...body.filter((line) => line.slice(1).some(Boolean))];
  if (lines.length === 1) return;
  const widths = lines[0].map((_, index) => Math.max(3, ...lines.map((line) => line[index].length)));
  const rule = widths.map((width) => "-".repeat(width));
  console.log(`\n${title}\n`);
  for (const line of lines.toSpliced(1, 0, rule)) {
    console.log(`| ${line.map((cell, index) => cell.padEnd(widths[index])).join(" | ")} |`);
  }
}
