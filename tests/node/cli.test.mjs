import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { runCli } from "../support/node.mjs";
import { countWords, report } from "../support/texts.mjs";

const folder = mkdtempSync(join(tmpdir(), "glosa-cli-"));
after(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const text = report(30);

test("a file and standard input give the same summary, within the budget", () => {
  const fromFile = runCli([file("report.txt", text), "--words", "50"]);
  assert.equal(fromFile.status, 0, fromFile.stderr);
  assert.ok(countWords(fromFile.stdout) > 20 && countWords(fromFile.stdout) <= 50);
  assert.equal(runCli(["summary", "--words", "50"], text).stdout, fromFile.stdout);
});

test("text prints what was read", () => {
  const read = JSON.parse(runCli(["text", "--format", "json"], "Dr. Oak came. She left.").stdout);
  assert.equal(read.text, "Dr. Oak came. She left.");
  assert.deepEqual(
    read.sentences.map(({ text, start, end }) => [text, start, end]),
    [
      ["Dr. Oak came.", 0, 13],
      ["She left.", 14, 23],
    ],
  );
});

test("several files make one summary that names its sources", () => {
  const files = [
    file("tides.txt", "Spring tides flooded the harbour road twice in March."),
    file("bees.txt", "Honey yields fell by a third after the cold summer."),
  ];
  const { sentences } = JSON.parse(runCli([...files, "--sentences", "2", "--format", "json"]).stdout);
  assert.deepEqual(
    sentences.map(({ locator }) => locator.source),
    ["tides.txt", "bees.txt"],
  );
});

test("--jsonl answers every line in order, a bad one with an error", () => {
  const lines = [{ text, sentences: 2 }, "not json", { text: "" }, { text, title: "A report\u2028on ports" }];
  const input = lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\r\n");
  const { stdout, status } = runCli(["summary", "--jsonl", "--words", "40"], `\ufeff${input}`);
  const [counted, broken, empty, inherited] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.equal(counted.sentences.length, 2);
  assert.deepEqual([broken.error.code, empty.error.code], ["invalid-input", "empty-input"]);
  assert.ok(inherited.sentences.length > 0 && countWords(inherited.text) <= 40);
  assert.equal(status, 1);
});

test("bad input exits with 1 and bad usage with 2, each with its cause", () => {
  const cases = [
    [[join(folder, "absent.txt")], text, 1, /absent\.txt does not exist/],
    [[folder], text, 1, /is a folder/],
    [[], "", 1, /no text|empty/],
    [["--model", join(folder, "absent")], text, 1, /absent/],
    [["--wrods", "5"], text, 2, /wrods/],
    [["--words", "many"], text, 2, /--words takes a number/],
    [["--ratio", "3"], text, 2, /ratio/],
    [["--format", "pdf"], text, 2, /--format/],
    [["text", "--words", "5"], text, 2, /words/],
  ];
  for (const [args, input, status, message] of cases) {
    const result = runCli(args, input);
    assert.deepEqual([result.status, result.stdout], [status, ""], args.join(" "));
    assert.match(result.stderr, message);
  }
});
