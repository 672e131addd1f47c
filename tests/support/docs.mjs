// The manual's pages, and the code in them.
import { readdirSync, readFileSync } from "node:fs";
import { inRoot } from "../../scripts/shell.mjs";

const FENCED = /^ *(```+|~~~+)(.*?)\n(.*?)^ *\1$/gms;

const names = readdirSync(inRoot("docs")).filter((name) => name.endsWith(".md"));

/** `prose` is a page without its code blocks. */
export const PAGES = ["README.md", ...names.map((name) => `docs/${name}`)].map((path) => {
  const text = readFileSync(inRoot(path), "utf8");
  const blocks = Array.from(text.matchAll(FENCED), ({ 2: kind, 3: code, index }) => ({
    place: `${path}:${text.slice(0, index).split("\n").length}`,
    kind,
    code,
  }));
  return { path, blocks, prose: text.replace(FENCED, "") };
});

export const BLOCKS = PAGES.flatMap(({ blocks }) => blocks);

/** Gives each address in an example a stand-in, so that it reaches no server but the test's own. */
export function withStandIns(code, standIns) {
  return code.replace(/https?:\/\/[^\s"'`]+/g, (address) => {
    const standIn = standIns.find(([pattern]) => pattern.test(address));
    if (!standIn) throw new Error(`Nothing stands in for ${address}.`);
    return standIn[1];
  });
}
