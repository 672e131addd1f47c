import { readFileSync } from "node:fs";

/**
 * Verifies each case of a file in which `== Title` starts a document, the next line is its text, and the rest are
 * `LABEL: sentence`. With `surroundings`, each text is first put at the end of that longer one.
 */
export async function judgeCases(glosa, file, { surroundings, effort } = {}) {
  const results = [];
  for (const entry of readFileSync(file, "utf8").split(/^== /m).slice(1)) {
    const [, source, ...lines] = entry.split(/\r?\n/).filter((line) => line.trim() && !line.startsWith("#"));
    const cases = lines.map((line) => line.match(/^(\w+): (.*)$/));
    const doc = await glosa.analyze(surroundings ? `${surroundings}\n\n${source}` : source, { effort });
    const checks = await doc.verify(cases.map(([, , sentence]) => sentence));
    results.push(...checks.map((check, index) => ({ label: cases[index][1], ...check })));
    doc.dispose();
  }
  return results;
}
