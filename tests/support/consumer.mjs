// A user's project, outside the checkout, that has installed the package.
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";

/** `run` waits for a program; `start` does not, so that the test's own servers can answer it. */
export function createProject(envFor = () => ({})) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "glosa-user-")));
  after(() => rmSync(folder, { recursive: true }));
  // The settings of the `npm test` that runs us must not reach the user's own npm.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...envFor(folder) };
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe", env };
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("package.json", '{ "private": true, "type": "module" }');
  const run = (command, args, more) => execFileSync(command, args, { ...options, ...more });
  return { folder, write, run, start: (command, args) => promisify(execFile)(command, args, options) };
}

/** What the README's first example does, printing the number of sentences kept. */
export const THREE_LINES = `import { Glosa } from "glosa";
const glosa = await Glosa.load();
console.log((await glosa.summarize("Rain fell all week. The river rose. The bridge closed.", { sentences: 2 })).sentences.length);`;
