import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import manifest from "../../package.json" with { type: "json" };
import { hasRelaxedSimd } from "../lib/encoding/relaxed-simd.js";
import { messageOf } from "../lib/errors.js";
import { Glosa, GlosaError, type ModelOptions } from "../lib/index.js";
import { COMMANDS, type Command } from "./commands.js";
import { readFiles, streamOf } from "./files.js";
import { help } from "./help.js";
import { answerLines } from "./jsonl.js";
import { llmOptions } from "./llm.js";
import { modelFolder, saveWhole } from "./models.js";
import { type Group, type Groups, parseCommandLine, refuseOtherFlags, UsageError } from "./options.js";

const BAD_INPUT = 1;
const BAD_USAGE = 2;
const SHARED_GROUPS: Group[] = ["document", "load", "model", "output"];

/** A terminal would obey the escape sequences in a document, so it is shown their control characters instead. */
function print(stream: NodeJS.WriteStream, text: string): void {
  const shown = stream.isTTY ? text.replace(/[^\P{Cc}\t\r\n]/gu, "\uFFFD") : text;
  stream.write(shown.endsWith("\n") ? shown : `${shown}\n`);
}

const warn = (message: string) => print(process.stderr, `glosa: ${message}`);

async function load(groups: Groups): Promise<{ glosa: Glosa; folder?: string }> {
  // Node 20 has relaxed SIMD behind a flag. The encoder checks its results before it relies on it.
  if (!hasRelaxedSimd()) setFlagsFromString("--experimental-wasm-relaxed-simd");
  if (Object.keys(groups.model).length === 0) return { glosa: await Glosa.load(groups.load) };
  if (groups.model.source === undefined) throw new UsageError("The options of a model need --model.");
  const model = groups.model as unknown as ModelOptions;
  const folder = await modelFolder(model);
  return { glosa: await Glosa.load({ ...groups.load, model: { ...model, source: folder } }), folder };
}

async function deriveTable(files: string[], groups: Groups): Promise<void> {
  refuseOtherFlags("table", groups, ["load", "model"]);
  if (files.length > 0) throw new UsageError("`glosa table` takes no file.");
  const { glosa, folder } = await load(groups);
  if (folder === undefined) throw new UsageError("`glosa table` needs --model.");
  saveWhole(join(folder, "table.bin"), await glosa.deriveTable());
  warn(`wrote ${join(folder, "table.bin")}`);
}

async function runCommand(name: string, command: Command, files: string[], groups: Groups): Promise<void> {
  refuseOtherFlags(name, groups, [...SHARED_GROUPS, ...command.groups]);
  const { jsonl } = groups.output;
  const formats = jsonl ? ["json"] : [...command.formats, "json"];
  const format = String(groups.output.format ?? formats[0]);
  if (!formats.includes(format))
    throw new UsageError(
      `--format must be ${new Intl.ListFormat("en", { type: "disjunction" }).format(formats)} here, not "${format}".`,
    );
  if (files.length === 0 && process.stdin.isTTY) throw new UsageError("Name a file, or pipe text in.");

  const paths = files.length > 0 ? files : ["-"];
  const options = Object.assign(
    {},
    ...command.groups.map((group) => (group === "llm" ? llmOptions(groups.llm) : groups[group])),
  );
  const request = { glosa: (await load(groups)).glosa, document: groups.document, options, format };
  if (!jsonl) {
    const result = await command.run({ ...request, input: await readFiles(paths), warn });
    return print(
      process.stdout,
      typeof result === "string" && format !== "json" ? result : JSON.stringify(result, null, 2),
    );
  }
  for (const path of paths) {
    if (!(await answerLines(command, streamOf(path), { ...request, warn: () => {} }))) process.exitCode = BAD_INPUT;
  }
}

async function main(): Promise<void> {
  const { positionals, groups } = parseCommandLine(process.argv.slice(2));
  const [first = "", ...rest] = positionals;
  if (groups.output.help || first === "help") return print(process.stdout, help());
  if (groups.output.version) return print(process.stdout, manifest.version);
  if (first === "table") return deriveTable(rest, groups);
  const [name, files] = Object.hasOwn(COMMANDS, first) ? [first, rest] : ["summary", positionals];
  return runCommand(name, COMMANDS[name] as Command, files, groups);
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === "EPIPE") process.exit();
  warn(`The result could not be written: ${error.message}.`);
  process.exit(BAD_INPUT);
});
await main().catch((error: unknown) => {
  const usage = error instanceof UsageError || (error instanceof GlosaError && error.code === "invalid-option");
  warn(usage ? `${messageOf(error)} See glosa --help.` : messageOf(error));
  process.exitCode = usage ? BAD_USAGE : BAD_INPUT;
});
