import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { GlosaError, messageOf, toFailure } from "../lib/errors.js";
import { decode } from "../lib/read/decode.js";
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
export async function answerLines(command: Command, input: Readable, base: Omit<Request, "input">): Promise<boolean> {
  let succeeded = true;
  // Split as bytes, so that a line that is not UTF-8 is refused by itself instead of being garbled.
  const lines = createInterface({ input: input.setEncoding("latin1"), crlfDelay: Number.POSITIVE_INFINITY });
  const answer = (result: unknown) => process.stdout.write(`${JSON.stringify(result)}\n`);
  for await (const bytes of lines) {
    try {
      const line = decode(Buffer.from(bytes, "latin1"), "line").trim();
      if (line !== "") answer(await command.run(requestFor(line, base)));
    } catch (error) {
      answer({ error: toFailure(error) });
      succeeded = false;
    }
  }
  return succeeded;
}
