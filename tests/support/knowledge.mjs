import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { inRoot } from "../../scripts/shell.mjs";

export const MINUTES = readFileSync(inRoot("tests/fixtures/knowledge-minutes.md"), "utf8");

const schema = JSON.parse(readFileSync(new URL(import.meta.resolve("glosa/knowledge-map.schema.json")), "utf8"));
export const fitsSchema = new Ajv2020().compile(schema);

export const shown = (items) => items.map((item) => item.display ?? item.text);

/** Everything in a map that quotes the text. */
function passages(value) {
  if (typeof value !== "object") return [];
  return [...("sentence" in value ? [value] : []), ...Object.values(value).flatMap(passages)];
}

/** A document's map, after checking what holds of every map. */
export async function checkedMap(doc) {
  const map = await doc.knowledgeMap();
  assert.ok(fitsSchema(map), JSON.stringify(fitsSchema.errors));
  for (const { text, start, end, chunk } of passages(map)) {
    assert.equal(text, doc.text.slice(start, end));
    assert.ok(map.chunks[chunk].start <= start && start < map.chunks[chunk].end);
  }
  for (const [list, count] of Object.entries(map.counts)) assert.equal(map[list].length, count);
  assert.ok(map.overview.length > 0);
  return map;
}
