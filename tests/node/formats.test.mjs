import assert from "node:assert/strict";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DOCX, describeReading, EPUB, fixturePage, PDF, testFormats } from "../support/formats.mjs";
import { docxParts, makePdf, makeZip, stack } from "../support/make-files.mjs";
import { loadGlosa, runCli } from "../support/node.mjs";

const glosa = await loadGlosa({ workers: 1 });
const read = (bytes, name) => describeReading(glosa, new File([bytes], name));

testFormats(read);

test("files and texts past their limits are refused", async () => {
  const megabytes = (count) => new Blob(Array(count).fill(new Blob(["word ".repeat(2 ** 18).slice(0, 2 ** 20)])));
  assert.match((await read(megabytes(201), "big.pdf")).message, /limit of 200 MB/);
  assert.match((await read("<p>a".repeat(500_001), "many.html")).message, /limit of 500000 paragraphs/);
  const paragraphs = docxParts("<w:p><w:r><w:t>a</w:t></w:r></w:p>".repeat(500_001));
  assert.match((await read(makeZip(paragraphs), "many.docx")).message, /limit of 500000 paragraphs/);
  assert.match((await read(megabytes(21), "big.txt")).message, /limit of 20 MB/);
});

test("a string of HTML is read as a page, unless a format is named", async () => {
  const textOf = async (input, options) => (await glosa.read(input, options)).text;
  const fragment = "<p>The boat is <b>late</b>.</p>\n<p>It sails at noon.</p>\n";
  for (const html of [fragment, `<!DOCTYPE html><nav>Home</nav>${fragment}`, new Blob([fragment])])
    assert.equal(await textOf(html), "The boat is late.\n\nIt sails at noon.");
  assert.equal(await textOf(fragment, { format: "plain" }), fragment);
  for (const text of ["<p> opens a paragraph.", "<ana> hi\n<bo> hello", "<p>Logo</p>\n\n# Tern\n\n<p>Thanks.</p>"])
    assert.equal(await textOf(text), text);
});

test("a rendered task keeps its box, and a form's box is not read", async () => {
  const item = (attributes, text) => `<li><input type="checkbox" ${attributes}> ${text}</li>`;
  const list = item("checked disabled", "Move the ledger") + item("disabled", "Lock the vault") + item("", "Remind me");
  const { sentences } = await glosa.read(`<!doctype html><ul>${list}</ul>`);
  assert.deepEqual(
    sentences.map(({ text }) => text),
    ["[x] Move the ledger", "[ ] Lock the vault", "Remind me"],
  );
});

test("a Blob backed by a file is read, and refused once that file has changed", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "glosa-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.txt"), "The boat is late.");
  const blob = await openAsBlob(join(folder, "a.txt"));
  assert.equal((await glosa.read(new File([blob], "a.txt"))).text, "The boat is late.");
  assert.equal((await glosa.read(blob)).text, "The boat is late.");
  writeFileSync(join(folder, "a.txt"), "The boat is very late.");
  await assert.rejects(glosa.read(blob), { code: "unreadable", message: /moved or changed/ });
});

test("among several files, the one that cannot be read is named", async () => {
  const files = [new File(["The boat is late."], "a.txt"), new File(["no PDF"], "b.pdf")];
  await assert.rejects(glosa.read(files), { code: "unreadable", message: /^b\.pdf: This file cannot be read/ });
});

test("reading a PDF reports its pages and can be aborted", async () => {
  const pages = Array(2000).fill(stack(Array(40).fill("The boat sails at noon on every day of the week."), 72, 80));
  const controller = new AbortController();
  let last;
  const onProgress = (progress) => {
    last = progress;
    if (progress.stage === "read" && progress.done > 0) controller.abort();
  };
  const reading = glosa.analyze(new Blob([makePdf(pages)]), { signal: controller.signal, onProgress });
  await assert.rejects(reading, { code: "aborted" });
  assert.equal(last.total, 2000);
  assert.equal((await read(PDF, "next.pdf")).title, "The Skarra Ferry");
});

test("a PDF is refused in the middle of a page that passes the limit", { timeout: 60_000 }, async () => {
  const page = Array.from({ length: 25_000 }, (_, row) => ({
    text: "word and ".repeat(100),
    y: 10 + (row % 760),
    size: 1,
  }));
  assert.match((await read(makePdf([page]), "dense.pdf")).message, /limit of 20 MB/);
  assert.equal((await read(PDF, "next.pdf")).title, "The Skarra Ferry");
});

test("the CLI prints a PDF's text and nothing else", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "glosa-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.pdf"), makePdf([[{ text: "The boat sails at noon.", y: 100 }]]));
  const { status, stdout, stderr } = runCli(["text", join(folder, "a.pdf")]);
  assert.deepEqual([status, stdout.trim(), stderr], [0, "The boat sails at noon.", ""]);
});

function seededRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** Cuts, repeats and overwrites stretches of the bytes. */
function mutate(content, random) {
  let bytes = Buffer.from(content);
  for (let edits = 1 + random(6); edits > 0; edits--) {
    const [at, from] = [random(bytes.length), random(bytes.length)];
    const put = [[], bytes.subarray(from, from + random(200)), [32 + random(95)]][random(3)];
    bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + random(2) * random(40))]);
  }
  return bytes;
}

function mutatePart(parts, random) {
  const paths = Object.keys(parts);
  const path = paths[random(paths.length)];
  return makeZip({ ...parts, [path]: mutate(parts[path], random) });
}

const MUTANTS = {
  "a.html": (random) => mutate(fixturePage(["article", "thread", "manual"][random(3)]), random),
  "a.pdf": (random) => mutate(PDF, random),
  "a.docx": (random) => (random(8) ? mutatePart(DOCX, random) : mutate(makeZip(DOCX), random)),
  "a.epub": (random) => (random(8) ? mutatePart(EPUB, random) : mutate(makeZip(EPUB), random)),
};
for (const [name, mutant] of Object.entries(MUTANTS)) {
  test(`a mutated ${name} is read, or refused with a cause`, async () => {
    const rounds = Number(process.env.FUZZ_ROUNDS ?? 100);
    let accepted = 0;
    for (let seed = 1; seed <= rounds; seed++) {
      const { code, message } = await read(mutant(seededRandom(seed * 7919)), name);
      assert.match(code ?? "read", /^(read|unreadable|no-text|empty-input)$/, `seed ${seed}: ${message}`);
      if (!code) accepted++;
    }
    assert.ok(accepted > rounds / 4, `only ${accepted} were read`);
  });
}
