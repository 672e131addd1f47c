// Summary quality beside the peers, through the shipped wasm. docs/quality.md describes the protocol.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { announce, main, run as runProgram, SetupError } from "../../scripts/shell.mjs";
import { COLUMNS, measure, SYSTEMS } from "./measure.mjs";
import { PEERS } from "./peers.mjs";
import { mean, pairedInterval, printTable, signed } from "./report.mjs";

const USAGE = `Usage: npm run eval -- CORPUS_DIR [--columns A,B] [--systems A,B] [--no-peers]
  columns: ${COLUMNS.join(", ")}
  systems: ${Object.keys(SYSTEMS).join(", ")}
Run \`npm run build\` first.`;
/** They follow when no option narrows the run. */
const OTHER_MEASURES = ["dangling.mjs", "queries.mjs", "maps.mjs", "knowledge.mjs"];
const BASELINES = [...PEERS, "BM25"];

/** For each measure of a column (ROUGE-1 and ROUGE-2, or a single share), a system's score on each document. */
const series = ({ scores }, system) =>
  scores[system]?.[0].map((_, measure) => scores[system].map((row) => row[measure]));
const rowsFor = (names, cell) => Object.fromEntries(names.map((name) => [name, (column) => cell(column, name)]));

function leadOverBestPeer(column, system, measure) {
  const own = series(column, system)?.[measure];
  const rivals = BASELINES.map((peer) => ({ peer, scores: series(column, peer)?.[measure] }));
  const [best] = rivals.filter(({ scores }) => scores).sort((a, b) => mean(b.scores) - mean(a.scores));
  if (!own || !best) return undefined;
  const { difference, low, high } = pairedInterval(own, best.scores);
  return `${signed(difference)} (${signed(low)} to ${signed(high)}) ${best.peer}`;
}

function change(column, system, from) {
  const base = series(column, from);
  const describe = (scores, measure) => {
    const { difference, low, high } = pairedInterval(scores, base[measure]);
    return signed(difference) + (low > 0 || high < 0 ? "*" : "");
  };
  return series(column, system)?.map(describe).join("/");
}

function printBehaviour(columns, system) {
  const percent = (share) => (column) => {
    const shares = column.summaries?.[system]?.map((summary, index) => share(summary, column.longer, index));
    return shares && `${(100 * mean(shares.map(Number))).toFixed(0)}%`;
  };
  const keptAt = (by) =>
    percent(({ sentences }, longer, index) =>
      mean(sentences.map(({ id }) => longer[by][index].sentences.some((other) => other.id === id))),
    );
  printTable(`How ${system} behaves`, columns, {
    "Has a loop": percent(({ loops }) => loops.length > 0),
    "Keeps a loop": percent(({ loops }) => loops.some(({ kept }) => kept)),
    "Themes touched": percent(({ themes }) => mean(themes.map(({ kept }) => kept))),
    "Sentences encoded": percent(({ stats }) => stats.encodedShare),
    "Still there at 1.2 times the length": keptAt(1.2),
    "Still there at twice the length": keptAt(2),
  });
}

await main(async () => {
  const options = { columns: { type: "string" }, systems: { type: "string" }, "no-peers": { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const names = values.columns?.split(",") ?? COLUMNS;
  const systems = values.systems?.split(",") ?? Object.keys(SYSTEMS);
  const known = names.every((name) => COLUMNS.includes(name)) && systems.every((system) => system in SYSTEMS);
  if (positionals.length !== 1 || !known) throw new SetupError(USAGE);

  const { loadInProcess } = await import("../../tests/support/in-process.mjs");
  const run = { glosa: await loadInProcess(), folder: positionals[0], systems, peers: !values["no-peers"] };
  const columns = [];
  try {
    for (const name of names) {
      announce(name);
      const column = await measure(run, name);
      if (Object.keys(column.scores).length > 0) columns.push(column);
    }
  } finally {
    run.glosa.dispose();
  }
  if (columns.length === 0) throw new SetupError(`${run.folder} holds none of the corpora.\n${USAGE}`);

  const [first, ...others] = systems;
  const means = (column, system) =>
    series(column, system)
      ?.map((scores) => mean(scores).toFixed(1))
      .join("/");
  const whole = systems.filter((system) => system === first || !SYSTEMS[system].options?.without);
  printTable("ROUGE-1/ROUGE-2 F1; topics and answers in percent", columns, rowsFor([...BASELINES, ...whole], means));
  printTable(`Lead of ${first} over the best peer, with its 95% interval`, columns, {
    "ROUGE-1 or share": (column) => leadOverBestPeer(column, first, 0),
    "ROUGE-2": (column) => leadOverBestPeer(column, first, 1),
  });
  const changes = rowsFor(others, (column, system) => change(column, system, first));
  printTable(`Change from ${first}; * where the 95% interval excludes 0`, columns, changes);
  printBehaviour(columns, first);
  if (Object.keys(values).length > 0) return;
  for (const script of OTHER_MEASURES)
    runProgram("node", [`benches/eval/${script}`, resolve(run.folder)], { stdio: "inherit" });
});
