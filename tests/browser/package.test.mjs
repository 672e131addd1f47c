import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { inRoot, root } from "../../scripts/shell.mjs";
import { launchChromium, serve } from "../support/browser.mjs";
import { createProject, THREE_LINES } from "../support/consumer.mjs";

const { folder, write, run } = createProject();
run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], { cwd: root });
run("npm", ["install", "--offline", `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`]);

const browser = await launchChromium();
after(() => browser.close());

/** Uses all three entries, a lazily loaded reader and the encoder. */
const app = (from) => `import { Glosa } from "${from("index")}";
import { Summarizer } from "${from("summarizer")}";
import "${from("element")}";
async function main() {
  const page = new File(["<h1>Floods</h1><p>" + document.querySelector("article").textContent], "floods.html");
  const { sentences, stats } = await (await Glosa.load()).summarize(page, { sentences: 2 });
  const points = await (await Summarizer.create()).summarize(document.querySelector("article").textContent);
  return [sentences.length, stats.encodedShare, points.split("\\n").length];
}
globalThis.outcome = main();`;
const html = (
  script,
) => `<!doctype html><link rel="icon" href="data:,"><glosa-summary for="article" sentences="1"></glosa-summary>
<article>Heavy rain fell on the valley all week. The river rose two metres above its banks. The council closed the old stone bridge. Farmers moved their sheep to higher ground.</article>
<script type="module" src="${script}"></script>`;

write(
  "main.js",
  app((entry) => (entry === "index" ? "glosa" : `glosa/${entry}`)),
);
write("index.html", html("./main.js"));

async function checkApp(url) {
  const page = await browser.newPage();
  const foreign = [];
  page.on(
    "request",
    (request) => request.url().replace("blob:", "").startsWith(new URL(url).origin) || foreign.push(request.url()),
  );
  await page.goto(url);
  await page.waitForFunction(() => "outcome" in globalThis);
  assert.deepEqual(await page.evaluate(() => outcome), [2, 1, 3]);
  await page.locator("glosa-summary a").waitFor();
  assert.deepEqual(foreign, []);
  await page.close();
}

async function checkStatic(path) {
  const server = await serve(folder);
  await checkApp(server.url + path).finally(server.close);
}

test("Node runs the three lines and the command", () => {
  write("three-lines.js", THREE_LINES);
  assert.equal(run(process.execPath, ["three-lines.js"]), "2\n");
  assert.equal(run("npx", ["--offline", "glosa"], { input: "The river rose." }), "The river rose.\n");
});

test("the types check a user's code", () => {
  write(
    "typed.ts",
    `import { Glosa, type Role } from "glosa";
    import { Summarizer } from "glosa/summarizer";
    import "glosa/element";
    const glosa = await Glosa.load({ workers: 1 });
    export const role: Role | undefined = (await glosa.summarize("Text.", { words: 9 })).sentences[0]?.role;
    export const brief: string = await (await Summarizer.create({ type: "tldr" })).summarize("Text.");
    export const shown: string | undefined = document.querySelector("glosa-summary")?.summary?.text;
    // @ts-expect-error: an effort that does not exist
    await glosa.analyze("Text.", { effort: "heroic" });`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext", "--skipLibCheck", "false"];
  assert.equal(run(inRoot("node_modules/.bin/tsc"), [...flags, "typed.ts"]), "");
});

test("a page with no bundler", async () => {
  write(
    "bare.js",
    app((entry) => `./node_modules/glosa/dist/lib/${entry}.js`),
  );
  write("bare.html", html("./bare.js"));
  await checkStatic("bare.html");
});

test("Vite's build, under a sub-path and from its preview server, which compresses as it sends", async () => {
  const config = { root: folder, base: "./", logLevel: "error", build: { outDir: "vite" } };
  await vite.build(config);
  await checkStatic("vite/index.html");
  const server = await vite.preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  await checkApp(server.resolvedUrls.local[0]).finally(() => server.close());
});

test("Vite's development server", async () => {
  const server = await vite.createServer({
    root: folder,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
    optimizeDeps: { entries: "index.html" },
  });
  await server.listen();
  await checkApp(server.resolvedUrls.local[0]).finally(() => server.close());
});

test("webpack", async () => {
  const output = { path: join(folder, "webpack") };
  const stats = await promisify(webpack)({
    mode: "production",
    context: folder,
    entry: "./main.js",
    output,
    performance: false,
  });
  assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings].map(String), []);
  write("webpack.html", html("./webpack/main.js").replace(' type="module"', " defer"));
  await checkStatic("webpack.html");
});
