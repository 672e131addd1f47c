import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { test } from "node:test";
import { filesUnder, inRoot, root } from "../../scripts/shell.mjs";

const layout = readFileSync(inRoot("docs/architecture.md"), "utf8").split("## Layout")[1].split("\n## ")[0];
/** The paths in the first column of each row of the layout table. */
const rows = Array.from(layout.matchAll(/^\| (`.*?) \|/gm), ([, cell]) => cell.replace(/`|\.rs/g, "").split(", "));
const partOf = (file) => relative(root, file).split(sep).slice(0, 2).join("/").replace(/\.rs$/, "");
const rowOf = (part) => rows.findIndex((parts) => parts.includes(part));

function importedParts(file) {
  const source = readFileSync(file, "utf8");
  if (file.endsWith(".rs")) {
    const paths = Array.from(source.matchAll(/\bcrate::(\w+|\{[^;]*)/g), ([, path]) => path);
    return paths.flatMap((path) => path.match(/(?<=^|[{,]\s*)[a-z_]+/g) ?? []).map((name) => `src/${name}`);
  }
  const paths = Array.from(source.matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g), ([, path]) => path);
  return paths.map((path) => partOf(resolve(dirname(file), path)));
}

test("every part has a row in the architecture, and imports only from the rows above it", () => {
  const files = ["src", "www"].flatMap((folder) => filesUnder(inRoot(folder)));
  const sources = files.filter((file) => /\.(rs|ts)$/.test(file) && partOf(file) !== "src/lib");
  assert.deepEqual(
    [...new Set(sources.map(partOf))].filter((part) => rowOf(part) < 0),
    [],
  );
  const imports = sources.flatMap((file) => importedParts(file).map((part) => [file, part]));
  const across = imports.filter(([file, part]) => part !== partOf(file) && rowOf(part) >= 0);
  assert.ok(across.length > sources.length / 2);
  assert.deepEqual(
    across.filter(([file, part]) => rowOf(part) >= rowOf(partOf(file))),
    [],
  );
});
