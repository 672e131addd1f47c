// Text to summary in Chromium, beside the time that transformers.js needs only to embed the same sentences.
// Both have two warm workers, and Glosa's vector cache is empty unless a row says otherwise.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openLibraryPage } from "../tests/support/browser.mjs";
import { report as madeUpReport } from "../tests/support/texts.mjs";
import { corpusFolder, median, nearest, readCorpus } from "./support/corpus.mjs";
import { setUpPeer } from "./transformers/setup.mjs";

const folder = corpusFolder("node benches/book.mjs CORPUS_DIR [--no-peer]");
const withPeer = !process.argv.includes("--no-peer");
const WORKERS = 2;
const ROUNDS = 3;
const MB = 2 ** 20;

const book = readFileSync(join(folder, "files/books/emma.txt"), "utf8");
const news = readCorpus(folder, "cnndm");
const reports = nearest(readCorpus(folder, "gao"), 10_000, ROUNDS);
const articles = nearest(news, 1_000, 5);
const warmUp = madeUpReport(200);

const ours = await openLibraryPage();
const theirs = withPeer ? await openLibraryPage({ intercept: setUpPeer() }) : undefined;

/** A new instance, so that no vector is cached, with its workers started and its code compiled. */
const restart = () =>
  ours.page.evaluate(
    async ([text, workers]) => {
      globalThis.glosa?.dispose();
      globalThis.glosa = await Glosa.load({ workers });
      await glosa.summarize(text, { effort: "full" });
    },
    [warmUp, WORKERS],
  );

async function summarize(text, options = {}) {
  // Sent beforehand, as receiving a long text is the benchmark's own long task.
  await ours.page.evaluate((text) => void Object.assign(globalThis, { text }), text);
  return ours.page.evaluate(async (options) => {
    await new Promise((idle) => setTimeout(idle, 20));
    const long = [];
    const watch = new PerformanceObserver((list) => long.push(...list.getEntries()));
    watch.observe({ type: "longtask" });
    const began = performance.now();
    const { stats } = await glosa.summarize(text, options);
    const time = performance.now() - began;
    await new Promise((idle) => setTimeout(idle));
    long.push(...watch.takeRecords());
    watch.disconnect();
    return { time, share: stats.encodedShare, longestTask: Math.max(0, ...long.map(({ duration }) => duration)) };
  }, options);
}

const sentencesOf = (text) =>
  ours.page.evaluate(async (text) => (await glosa.read(text)).sentences.map((sentence) => sentence.text), text);

const embedWithPeer = (sentences, batchSize) =>
  theirs.page.evaluate(
    async ([sentences, batchSize]) => {
      const began = performance.now();
      await peer.embed(sentences, batchSize);
      return performance.now() - began;
    },
    [sentences, batchSize],
  );

async function bestBatchSize() {
  await theirs.page.evaluate(async (workers) => {
    globalThis.peer = (await import("/benches/transformers/peer.mjs")).loadPeer({ workers });
  }, WORKERS);
  const sample = (await sentencesOf(reports[0])).slice(0, 160);
  await embedWithPeer(sample);
  const times = [];
  for (const size of [1, 2, 4, 8, 16]) times.push([await embedWithPeer(sample, size), size]);
  return times.sort(([a], [b]) => a - b)[0][1];
}

/** The resident megabytes of each renderer process. A page's process holds its workers too. */
async function residentMegabytes() {
  const session = await ours.browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const megabytes = (id) => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(id)])) / 1024);
  return new Map(processInfo.filter(({ type }) => type === "renderer").map(({ id }) => [id, megabytes(id)]));
}

async function besideThePeer() {
  const batchSize = withPeer ? await bestBatchSize() : undefined;
  const peerTimes = new Map();
  const rows = {};
  const books = Array(ROUNDS).fill(book);
  const cases = [
    ["book", books, {}],
    ["book, fast", books, { effort: "fast" }],
    ["10,000-word report", reports, {}],
    ["10,000-word report, full", reports, { effort: "full" }],
    ["1,000-word article", articles, {}],
  ];
  for (const [name, texts, options] of cases) {
    const runs = [];
    for (const text of texts) {
      await restart();
      if (withPeer && !peerTimes.has(text))
        peerTimes.set(text, await embedWithPeer(await sentencesOf(text), batchSize));
      runs.push({ ...(await summarize(text, options)), peer: peerTimes.get(text) });
    }
    const middle = (value) => median(runs.map(value));
    rows[name] = {
      "Glosa, ms": Math.round(middle(({ time }) => time)),
      "encoded, %": Math.round(100 * middle(({ share }) => share)),
      "longest task over 50 ms": Math.round(Math.max(...runs.map(({ longestTask }) => longestTask))),
      ...(withPeer && {
        "transformers.js, ms": Math.round(middle(({ peer }) => peer)),
        ratio: Number(middle(({ time, peer }) => peer / time).toFixed(2)),
      }),
    };
  }
  console.table(rows);
}

async function memory() {
  const empty = await residentMegabytes();
  await restart();
  await summarize(book);
  const [page, loaded] = [...(await residentMegabytes())].sort(([, a], [, b]) => b - a)[0];
  console.log(`The page's process: ${empty.get(page)} MB when empty, ${loaded} MB after the book.`);
  const marks = [];
  for (const [index, { text }] of news.slice(0, 200).entries()) {
    await ours.page.evaluate(async (text) => void (await glosa.summarize(text)), text);
    if (index % 50 === 49) marks.push((await residentMegabytes()).get(page));
  }
  console.log(`After each 50 of 200 more documents: ${marks.join(", ")} MB.`);
}

async function growth() {
  const names = ["gao", "arxiv", "pubmed", "squad", "cnndm", "bbc"];
  const all = names.flatMap((name) => readCorpus(folder, name).map(({ text }) => text)).join("\n\n");
  const bytes = Buffer.from(all.repeat(Math.ceil((20 * MB) / all.length)));
  let previous;
  for (const megabytes of [0.2, 2, 19.99]) {
    await restart();
    const { time, longestTask } = await summarize(bytes.toString("utf8", 0, Math.floor(megabytes * MB)));
    const factor = previous ? `, ${(time / previous).toFixed(1)} times the last` : "";
    console.log(
      `${megabytes} MB: ${Math.round(time)} ms${factor}; longest task over 50 ms: ${Math.round(longestTask)}`,
    );
    previous = time;
  }
}

/** With its vectors cached, a report costs only reading, neighbours, topology and pruning. */
async function withoutTheEncoder() {
  await restart();
  const sentences = await sentencesOf(nearest(readCorpus(folder, "gao"), 16_000, 1)[0]);
  const text = sentences
    .filter((sentence) => /[.?]$/.test(sentence))
    .slice(0, 500)
    .join(" ");
  for (const method of ["default", "published"]) {
    const times = await ours.page.evaluate(
      async ([text, method]) => {
        const timed = async (work) => {
          const began = performance.now();
          return [await work(), performance.now() - began];
        };
        const rounds = [];
        for (let round = 0; round < 15; round++) {
          const [, read] = await timed(() => glosa.read(text));
          const [doc, analyze] = await timed(() => glosa.analyze(text, { effort: "full" }));
          const [, first] = await timed(() => doc.summary({ method }));
          const [, next] = await timed(() => doc.summary({ method, words: 300 + 20 * round }));
          doc.dispose();
          rounds.push([analyze + first, read, next]);
        }
        return rounds;
      },
      [text, method],
    );
    const [all, read, next] = [0, 1, 2].map((column) => median(times.map((round) => round[column])).toFixed(1));
    console.log(
      `500 sentences, vectors cached, ${method}: ${all} ms (reading alone: ${read}); another length: ${next} ms.`,
    );
  }
}

/** From `abort()` until the call has failed and the next one has finished. */
async function abort() {
  const waits = [];
  for (const delay of [20, 60, 120, 200, 300, 500]) {
    await restart();
    waits.push(
      await ours.page.evaluate(
        async ([text, delay]) => {
          const stop = new AbortController();
          const running = glosa.summarize(text, { signal: stop.signal }).catch(() => {});
          await new Promise((later) => setTimeout(later, delay));
          const began = performance.now();
          stop.abort();
          await running;
          await glosa.summarize("The next call.");
          return Math.round(performance.now() - began);
        },
        [book, delay],
      ),
    );
  }
  console.log(`Abort at six moments of the book, until the next call is done: ${waits.join(", ")} ms.`);
}

try {
  console.log(`Chromium ${ours.browser.version()}, ${WORKERS} workers.`);
  for (const measure of [memory, besideThePeer, withoutTheEncoder, abort, growth]) await measure();
} finally {
  await Promise.all([ours.close(), theirs?.close()]);
}
