// The command line: its flags, and the library options that they stand for.
import { parseArgs } from "node:util";
import { messageOf } from "../lib/errors.js";

export class UsageError extends Error {}

const number = (value: string, flag: string) => {
  if (value.trim() === "" || Number.isNaN(Number(value)))
    throw new UsageError(`--${flag} takes a number, not "${value}".`);
  return Number(value);
};
const numbers = (value: string, flag: string) => value.split(",").map((part) => number(part, flag));
const names = (value: string) => value.split(",").map((name) => name.trim());
const text = (value: string) => value;

export interface Flag {
  /** The placeholder in the help. A flag without one is a switch. */
  value?: string;
  help: string;
  parse?: (value: string, flag: string) => unknown;
  /** The option's name in the library, where it is not the flag's own in camel case. */
  option?: string;
}

export const FLAGS = {
  summary: {
    words: { value: "N", help: "at most N words", parse: number },
    sentences: { value: "N", help: "exactly N sentences", parse: number },
    ratio: { value: "R", help: "at most this share of the words, above 0 and up to 1", parse: number },
    tokens: { value: "N", help: "at most N LLM tokens", parse: number },
    query: { value: "Q", help: "keep what answers this question" },
    method: { value: "M", help: "default or published" },
    pin: { value: "IDS", help: "sentences to keep, such as 3,17 (see glosa text --format json)", parse: numbers },
    stretch: { help: "let the length grow to hold the pinned sentences" },
    exclude: { value: "IDS", help: "sentences to leave out", parse: numbers },
    "exclude-sections": { value: "IDS", help: "sections to leave out", parse: numbers },
    without: { value: "PARTS", help: "parts of the method to turn off: themes, loops, coverage, ties", parse: names },
  },
  map: {
    depth: { value: "N", help: "levels of the mind map to export below its root", parse: number },
    open: { value: "IDS", help: "the ids of the nodes to unfold, 0 being the root", parse: numbers },
    width: { value: "N", help: "the room for an SVG, in pixels", parse: number },
  },
  llm: {
    llm: { value: "URL", help: "an OpenAI-compatible server to reword with; its key is read from GLOSA_LLM_KEY" },
    "llm-model": { value: "M", help: "the model's name there" },
    "cheap-llm": { value: "URL", help: "another server to read the chunks; its key is GLOSA_CHEAP_LLM_KEY" },
    "cheap-llm-model": { value: "M", help: "the model that reads the chunks" },
    "context-window": { value: "N", help: "the LLM's window in tokens (default: 4096)", parse: number },
    concurrency: { value: "N", help: "requests at once (default: 2)", parse: number },
    timeout: { value: "S", help: "the longest silence of the LLM, in seconds (default: 120)", parse: number },
    retries: { value: "N", help: "further tries of a failed request (default: 2)", parse: number },
    "no-verify": { help: "do not check the LLM's sentences" },
  },
  rewrite: {
    strategy: { value: "S", help: "hybrid, recursive or tree" },
    "extract-ratio": { value: "R", help: "hybrid: the share of the text that the LLM is given", parse: number },
    "chunk-tokens": { value: "N", help: "recursive, tree: the most tokens in a chunk", parse: number },
    "overlap-tokens": { value: "N", help: "recursive: the tokens that chunks share", parse: number },
    "max-iterations": { value: "N", help: "recursive: the most passes", parse: number },
    branching: { value: "N", help: "tree: the most summaries that a call combines", parse: number },
    estimate: { help: "print the calls and tokens needed, and send nothing" },
  },
  knowledge: {
    lists: { value: "NAMES", help: "only these lists, in full, such as obligations,deadlines", parse: names },
  },
  document: {
    effort: { value: "E", help: "auto, fast or full" },
    kind: { value: "K", help: "structured, conversation, narrative or loose (default: detected)" },
    "input-format": { value: "F", help: "plain, markdown or subtitles (default: detected)", option: "format" },
    title: { value: "T", help: "the document's title" },
  },
  load: {
    workers: { value: "N", help: "threads that compute", parse: number },
    gpu: { help: "use WebGPU, where this Node has it" },
  },
  model: {
    model: { value: "M", help: "a hub name, URL or folder", option: "source" },
    revision: { value: "R", help: "the hub's branch or commit" },
    "model-file": { value: "F", help: "the ONNX file within the model's folder", option: "file" },
    pooling: { value: "P", help: "mean or cls" },
    "max-tokens": { value: "N", help: "the model's window", parse: number },
    "query-prefix": { value: "T", help: "put before a question" },
    "passage-prefix": { value: "T", help: "put before a sentence" },
    multilingual: { help: "the model reads more than English" },
  },
  output: {
    format: { value: "F", help: "one of the command's formats" },
    jsonl: { help: "read a {text, title?, ...options} object a line, and write a JSON result a line" },
    help: { help: "print this" },
    version: { help: "print the version" },
  },
} satisfies Record<string, Record<string, Flag>>;

export type Group = keyof typeof FLAGS;
export type Options = Record<string, unknown>;
export type Groups = Record<Group, Options>;

const optionOf = (name: string, { option }: Flag) =>
  option ?? name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

export function refuseOtherFlags(command: string, given: Groups, allowed: Group[]): void {
  for (const [group, flags] of Object.entries<Record<string, Flag>>(FLAGS) as [Group, Record<string, Flag>][]) {
    const [name] = Object.entries(flags).find(([name, flag]) => optionOf(name, flag) in given[group]) ?? [];
    if (name && !allowed.includes(group)) throw new UsageError(`\`glosa ${command}\` has no option --${name}.`);
  }
}

/** The positional arguments, and the options given in each group of flags. */
export function parseCommandLine(args: string[]): { positionals: string[]; groups: Groups } {
  const groups = Object.entries<Record<string, Flag>>(FLAGS);
  const all = groups.flatMap(([, flags]) => Object.entries(flags));
  const options = Object.fromEntries(
    all.map(([name, { value }]) => [
      name,
      { type: value ? "string" : "boolean", ...(name === "help" && { short: "h" }) } as const,
    ]),
  );
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const given = (flags: Record<string, Flag>) =>
      Object.entries(flags).flatMap(([name, flag]) => {
        const [value, { parse = text }] = [values[name], flag];
        return value === undefined
          ? []
          : [[optionOf(name, flag), typeof value === "string" ? parse(value, name) : value]];
      });
    const entries = groups.map(([group, flags]) => [group, Object.fromEntries(given(flags))]);
    return { positionals, groups: Object.fromEntries(entries) };
  } catch (error) {
    // Node's advice on an unknown option is about file names that start with a dash.
    throw new UsageError(messageOf(error).replace(/\. To specify .*|\.?$/s, "."));
  }
}
