import { createInterface } from "node:readline";
import { GlosaError, messageOf, toFailure } from "../lib/errors.js";
import type { Command, Request } from "./commands.js";

const BUDGETS = ["words", "sentences", "ratio", "tokens"];

function requestFor(line: string, base: Omit<Request, "input">): Request {
  let fields: Record<string, unknown>;
  try {
    fields = Object(JSON.parse(line));
  } catch (error) {
    throw new GlosaError("invalid-input", `This line is not JSON: ${messageOf(error)}.`);
  }
  const { text, title, effort, kind, format, id: _id, ...options } = fields;
  if (typeof text !== "string" && !Array.isArray(text))
    throw new GlosaError("invalid-input", "This line needs `text`, a string.");
  const document = Object.entries({ title, effort, kind, format }).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  // A line's own budget replaces the command line's, whatever their units.
  const ownBudget = BUDGETS.some((name) => name in options);
  const inherited = Object.entries(base.options).filter(([name]) => !(ownBudget && BUDGETS.includes(name)));
  return {
    ...base,
    input: text,
    document: { ...base.document, ...Object.fromEntries(document) },
    options: { ...Object.fromEntries(inherited), ...options },
  };
}

/** Answers each line with a result or `{ error }`, in order, and returns whether all succeeded. */
export async function answerLines(
  command: Command,
  input: NodeJS.ReadableStream,
  base: Omit<Request, "input">,
): Promise<boolean> {
  let succeeded = true;
  for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (line.trim() === "") continue;
    try {
      console.log(JSON.stringify(await command.run(requestFor(line.trim(), base))));
    } catch (error) {
      console.log(JSON.stringify({ error: toFailure(error) }));
      succeeded = false;
    }
  }
  return succeeded;
}
