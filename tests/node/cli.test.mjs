import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { inRoot } from "../../scripts/shell.mjs";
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

test("--stretch keeps every pinned sentence", () => {
  const args = ["--words", "10", "--pin", "2,9,20", "--stretch", "--format", "json"];
  const ids = JSON.parse(runCli(args, text).stdout).sentences.map(({ id }) => id);
  assert.ok(
    [2, 9, 20].every((id) => ids.includes(id)),
    String(ids),
  );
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

test("files of one name are told apart by their folders", () => {
  const files = ["Spring tides flooded the harbour road.", "Honey yields fell by a third."].map((content, year) => {
    mkdirSync(join(folder, `202${year}`));
    return file(`202${year}/notes.txt`, content);
  });
  const { sources } = JSON.parse(runCli(["text", ...files, "--format", "json"]).stdout);
  assert.deepEqual(
    sources.map(({ name }) => name),
    files,
  );
});

/** Runs `script`, in which `"$@"` is the CLI with `args`. */
const inShell = (script, args) =>
  spawnSync("sh", ["-c", script, "sh", process.execPath, inRoot("dist/lib/cli.js"), ...args], { encoding: "utf8" });
const onLinux = { skip: !existsSync("/dev/full") };

test("there may be more files than a process can have open", onLinux, () => {
  const files = Array.from({ length: 400 }, (_, index) => file(`${index}.txt`, `Berth ${index} is closed.`));
  const { stdout, stderr } = inShell('ulimit -n 128; "$@"', ["text", ...files]);
  assert.equal(stdout.match(/Berth/g)?.length, 400, stderr);
});

test("a full disk is a failure, and a reader that stops early is not", onLinux, () => {
  const long = file("long.txt", report(5000));
  for (const args of [[long], ["--jsonl", file("one.jsonl", JSON.stringify({ text }))]]) {
    const { status, stderr } = inShell('"$@" > /dev/full', ["text", ...args]);
    assert.equal(status, 1);
    assert.match(stderr, /could not be written: ENOSPC/);
  }
  assert.equal(inShell('("$@"; echo "$?" >&2) | head -c 1', ["text", long]).stderr, "0\n");
});

test("--jsonl refuses a line that is not UTF-8, and reads the next", () => {
  const line = `${JSON.stringify({ text: "The café opens à midi." })}\n`;
  const { stdout } = runCli(["text", "--jsonl"], Buffer.concat([Buffer.from(line, "latin1"), Buffer.from(line)]));
  const [refused, read] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual([refused.error.code, read.text], ["unreadable", "The café opens à midi."]);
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
    [["--chunk-tokens", "5"], text, 2, /has no option --chunk-tokens\./],
    [["-w", "5"], text, 2, /Unknown option '-w'\. See glosa --help/],
    [["map", "--format", "json", "--depth", "1"], text, 2, /--depth/],
    [["table", "report.txt"], text, 2, /takes no file/],
    [["--without", "verbs"], text, 2, /verbs/],
    [["sumary"], text, 1, /neither a command nor a file/],
    [["https://example.org/report"], text, 1, /fetches nothing/],
  ];
  for (const [args, input, status, message] of cases) {
    const result = runCli(args, input);
    assert.deepEqual([result.status, result.stdout], [status, ""], args.join(" "));
    assert.match(result.stderr, message);
  }
});
