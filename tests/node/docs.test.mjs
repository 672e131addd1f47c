// Runs the manual's examples: each `js` block as a module, and each line of an `sh` block that calls glosa.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { inRoot, root } from "../../scripts/shell.mjs";
import { createProject } from "../support/consumer.mjs";
import { report } from "../support/texts.mjs";

const { folder, write, run } = createProject();
mkdirSync(join(folder, "node_modules"));
symlinkSync(root, join(folder, "node_modules/glosa"));
write("report.md", report(30));
write("minutes.txt", report(10, 2));

const pages = [
  "README.md",
  ...readdirSync(inRoot("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocks = (text, language) =>
  Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")), ([, code]) => code);

for (const page of pages) {
  const text = readFileSync(inRoot(page), "utf8");

  test(`${page}: its links lead to files`, () => {
    const targets = Array.from(text.matchAll(/\]\((?!https?:)([^)#\s]+)/g), ([, target]) => target);
    assert.deepEqual(
      targets.filter((target) => !existsSync(inRoot(dirname(page), target))),
      [],
    );
  });

  for (const [index, code] of blocks(text, "js").entries()) {
    test(`${page}: example ${index + 1} runs`, () => {
      write("example.js", code);
      assert.match(run(process.execPath, ["example.js"]), /\S/);
    });
  }

  const commands = blocks(text, "sh")
    .flatMap((code) => code.split("\n"))
    .filter((line) => /(^|\| )glosa /.test(line));
  for (const command of commands) {
    test(`${page}: ${command}`, () => {
      const glosa = `glosa() { "${process.execPath}" "${inRoot("dist/lib/cli.js")}" "$@"; }`;
      assert.match(run("sh", ["-c", `${glosa}; ${command.replace(/ > \S+/, "")}`]), /\S/);
    });
  }
}
