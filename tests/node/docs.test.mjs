// Holds the manual to the product. Its `html` blocks run in tests/browser/docs.test.mjs.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { serve } from "../../scripts/server.mjs";
import { modelFolder } from "../../scripts/setup/model.mjs";
import { inRoot, root } from "../../scripts/shell.mjs";
import { createProject } from "../support/consumer.mjs";
import { BLOCKS, PAGES, withStandIns } from "../support/docs.mjs";
import { parrots, says, scriptedServer } from "../support/llm.mjs";
import { makePdf, stack } from "../support/make-files.mjs";
import { report } from "../support/texts.mjs";

const read = (path) => readFileSync(inRoot(path), "utf8");
const project = JSON.parse(read("package.json"));

const emptyOf = ({ type, properties }) =>
  type === "object"
    ? Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, emptyOf(schema)]))
    : { array: [], string: "" }[type];

/** A model that repeats its source, and finds nothing to add to a list. */
function modest(response, request) {
  const schema = request.body.response_format?.json_schema.schema;
  (schema ? says(JSON.stringify(emptyOf(schema))) : parrots)(response, request);
}

const llm = await scriptedServer();
// Every model that the manual names, by hub name, URL or folder, is played by the default one.
const hub = await serve(modelFolder, {
  intercept(request) {
    request.url = request.url.replace(/^.*\/resolve\/[^/]+/, "");
  },
});
after(() => [llm.close(), hub.close()]);
const STAND_INS = [
  [/^http:\/\/127\.0\.0\.1:\d+\/v1$/, llm.url],
  [/^https:\/\/example\.org\/models\//, hub.url],
];

const { folder, write, run, start } = createProject((folder) => ({
  HF_ENDPOINT: new URL(hub.url).origin,
  XDG_CACHE_HOME: join(folder, "cache"),
  PATH: join(folder, "node_modules/.bin") + delimiter + process.env.PATH,
}));
mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
symlinkSync(root, join(folder, "node_modules/glosa"));
symlinkSync(inRoot(project.bin.glosa), join(folder, "node_modules/.bin/glosa"));
write("report.md", report(30));
write("minutes.txt", report(10, 2));
const handbook = makePdf([stack(report(20).split(/\n+|(?<=\.) (?=[A-Z]\w* )/), 72, 72)]);
for (const name of ["report.pdf", "handbook.pdf"]) write(name, handbook);
for (const name of ["mpnet", "e5-small-v2"]) {
  cpSync(modelFolder, join(folder, name), { recursive: true, filter: (file) => !file.includes("table.bin") });
}

/** What a script may be told: the words of its folder's files, and their names. */
function vocabularyOf(script) {
  const files = readdirSync(inRoot(dirname(script)), { withFileTypes: true }).filter((entry) => entry.isFile());
  const sources = files.map(({ name }) => `"${name.split(".")[0]}" ${read(join(dirname(script), name))}`);
  return script === "scripts/build.mjs" ? read(script) + read("scripts/build/parts.mjs") : sources.join();
}

function assertTakes(script, args) {
  assert.ok(statSync(inRoot(script)).isFile());
  const vocabulary = vocabularyOf(script);
  // What is in capitals, a number or a path is the reader's own.
  const words = args.flatMap((arg) => arg.split(",")).filter((word) => /^(--)?[a-z][a-z -]*$/.test(word));
  for (const word of words) {
    assert.match(vocabulary, new RegExp(`"${word}"|\\b${word.replace(/^--/, "")}"?:`), `${script} knows no ${word}`);
  }
}

function assertNpm([command, ...args]) {
  // tests/browser/package.test.mjs and git-install.test.mjs run these two.
  if (command === "pack") return assert.deepEqual(args, []);
  if (command === "install") {
    return assert.match(args.join(" "), new RegExp(`^(git\\+URL|\\S*/${project.name}-${project.version}\\.tgz)$`));
  }
  const name = command === "run" ? args.shift() : command;
  assert.ok(name in project.scripts, `package.json has no script ${name}`);
  assertTakes(project.scripts[name].replace("node ", ""), args);
}

function assertNode(args) {
  if (args[0] !== "--test") return assertTakes(args[0], args.slice(1));
  const pattern = new RegExp(`^${basename(args[1]).replace("*", ".*")}$`);
  assert.ok(readdirSync(inRoot(dirname(args[1]))).some((name) => pattern.test(name)));
}

function assertCargo(args) {
  for (const [flag, entry] of [
    ["--example", (name) => `[[example]]\nname = "${name}"`],
    ["--features", (name) => `\n${name} = [`],
  ]) {
    if (args.includes(flag)) assert.ok(read("Cargo.toml").includes(entry(args[args.indexOf(flag) + 1])), flag);
  }
}

/** These build Glosa, or need a corpus, a GPU or PyTorch. What they name must exist. */
const CHECKED_PROGRAMS = {
  npm: assertNpm,
  node: assertNode,
  cargo: assertCargo,
  python: ([script]) => assert.ok(existsSync(inRoot(script))),
  pip: (args) =>
    assert.ok(
      read("tests/models/export.py")
        .replaceAll('"', "")
        .includes(`pip ${args.join(" ")}\n`),
    ),
};

function checkCommand(command) {
  const words = command.match(/"[^"]*"|[^\s[\]]+/g).map((word) => word.replaceAll('"', ""));
  const [program, ...args] = words.filter((word) => !/^[A-Z_]+=/.test(word));
  assert.ok(program in CHECKED_PROGRAMS, `No test knows the program ${program}.`);
  CHECKED_PROGRAMS[program](args);
  for (const [, variable] of command.matchAll(/\b([A-Z_]+)=/g)) {
    assert.match(vocabularyOf(args.find((arg) => arg.includes("/"))), new RegExp(`\\b${variable}\\b`));
  }
}

async function assertRuns(code, run) {
  llm.script(modest);
  const { stdout, stderr } = await run(withStandIns(code, STAND_INS));
  assert.match(stdout + stderr, /\S/);
  if (/127\.0\.0\.1/.test(code) && !/estimate/.test(code)) assert.notEqual(llm.requests.length, 0);
}

const TESTS_BY_KIND = {
  js({ place, code }) {
    test(`${place} runs`, () =>
      assertRuns(code, (source) => {
        write("example.js", source);
        return start(process.execPath, ["example.js"]);
      }));
  },
  sh({ place, code }) {
    for (const line of code.match(/^.+/gm).map((line) => line.replace(/ +# .*/, ""))) {
      test(`${place}: ${line}`, async () => {
        if (/(^|\| )glosa /.test(line)) await assertRuns(line, (command) => start("sh", ["-ec", command]));
        else line.split(" && ").forEach(checkCommand);
      });
    }
  },
  text({ place, code }) {
    const programs = ["glosa", ...Object.keys(CHECKED_PROGRAMS), "import", "const", "await"].join("|");
    test(`${place} is no code in disguise`, () =>
      assert.doesNotMatch(code, new RegExp(`^(\\S+=\\S+ )*(${programs}) `, "m")));
  },
  html() {},
};

test("every block is of a kind that is tested", () => {
  assert.deepEqual(
    BLOCKS.filter(({ kind }) => !(kind in TESTS_BY_KIND)),
    [],
  );
});

for (const block of BLOCKS) TESTS_BY_KIND[block.kind]?.(block);

test("the examples agree with the package's types", () => {
  const files = BLOCKS.filter(({ kind }) => kind === "js").map(({ place, code }) => {
    const name = `${place.replace(/\W/g, "-")}.js`;
    write(name, code);
    return name;
  });
  const flags = ["--noEmit", "--allowJs", "--checkJs", "--module", "nodenext", "--target", "esnext"];
  assert.equal(run(inRoot("node_modules/.bin/tsc"), [...flags, ...files]), "");
});

const anchorsOf = (path) =>
  Array.from(read(path).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} -]/gu, "")
      .replaceAll(" ", "-"),
  );

for (const { path, prose } of PAGES) {
  const quoted = Array.from(prose.matchAll(/`([^`]+)`/g), ([, code]) => code);

  test(`${path}: its links lead to files and headings`, () => {
    for (const [link, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      assert.ok(existsSync(inRoot(target)) && (!anchor || anchorsOf(target).includes(anchor)), link);
    }
  });

  test(`${path}: the files and commands in its text exist`, () => {
    const files = quoted.filter((code) => /^(src|www|tests|benches|scripts|shaders|docs)\/[\w./-]+$/.test(code));
    assert.deepEqual(
      files.filter((file) => !existsSync(inRoot(file))),
      [],
    );
    quoted.filter((code) => /^(npm (run|start|test)|node) /.test(code)).forEach(checkCommand);
  });
}
