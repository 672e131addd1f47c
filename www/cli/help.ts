import { COMMANDS } from "./commands.js";
import { FLAGS, type Flag } from "./options.js";

const row = (name: string, help: string) => `  ${name.padEnd(24)}${help}`;

export function help(): string {
  const commands = Object.entries(COMMANDS).map(([name, { help, formats }]) =>
    row(name, `${help}; formats: ${[...formats, "json"].join(", ")}`),
  );
  const flags = Object.values<Record<string, Flag>>(FLAGS).map((group) =>
    Object.entries(group)
      .map(([name, { value, help }]) => row(`--${name} ${value ?? ""}`, help))
      .join("\n"),
  );
  return [
    "Usage: glosa [COMMAND] [FILE...] [OPTIONS]\nWith no file, or with -, it reads standard input. Several files make one document.",
    [...commands, row("table", "derive the token table of --model, which gives it a fast first pass")].join("\n"),
    ...flags,
    "Exit status: 0, 1 for bad input or another failure, 2 for bad usage.",
  ].join("\n\n");
}
