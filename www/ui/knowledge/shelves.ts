// The map as the page shows it: named shelves of entries, each of which can be searched and drawn.
import type { KnowledgeCategory, KnowledgeItem, KnowledgeMap } from "../../lib/index.js";
import type { Painter } from "./painter.js";

export interface Entry {
  /** What a search looks through, in lower case. */
  words: string;
  /** The indices of the sources that it belongs to. */
  sources: number[];
  draw(previous: Entry | undefined): HTMLElement;
  context?: string | undefined;
}

export interface Shelf {
  title: string;
  entries: Entry[];
  /** How many entries it shows on the page of everything. */
  preview: number;
  /** Present when it can be exported as a list. */
  category?: KnowledgeCategory;
}

const PREVIEW = 3;
const PLAIN_LISTS = {
  claims: "Claims",
  decisions: "Decisions",
  actions: "Actions",
  recommendations: "Recommendations",
  obligations: "Obligations",
  deadlines: "Deadlines",
  amounts: "Amounts",
  failures: "Failures",
  insights: "Insights",
  metaphors: "Metaphors",
  changes: "Changes",
  quotes: "Quotes",
  references: "References",
} as const;

const wordsOf = (item: KnowledgeItem) => [item.display ?? item.text, item.context, item.owner, item.section];

export function shelves(map: KnowledgeMap, painter: Painter): Shelf[] {
  const entry = (chunks: number[], words: (string | undefined)[], draw: Entry["draw"]): Entry => ({
    words: words.join("\n").toLowerCase(),
    sources: [...new Set(chunks.map((id) => map.chunks[id]?.source ?? 0))],
    draw,
  });
  const plain = (item: KnowledgeItem): Entry => ({
    ...entry([item.chunk], wordsOf(item), (previous) => painter.item(item, previous?.context !== item.context)),
    context: item.context,
  });
  const list = (category: KnowledgeCategory, title: string, entries: Entry[]) => ({
    category,
    title,
    entries,
    preview: PREVIEW,
  });
  const concepts = map.concepts.map((concept) =>
    entry([concept.chunk], [concept.name, ...wordsOf(concept)], () => painter.concept(concept)),
  );
  const processes = map.processes.map((process) =>
    entry([process.chunk], [process.name, ...process.steps.flatMap(wordsOf)], () => painter.process(process)),
  );
  const topics = map.index.map((topic) =>
    entry(topic.chunks, [topic.name, ...wordsOf(topic)], () => painter.topic(topic)),
  );
  const chunks = map.chunks.map((chunk) =>
    entry([chunk.id], [chunk.title, ...chunk.summary.flatMap(wordsOf)], () => painter.chunk(chunk)),
  );
  const overview = map.overview.map((item) => entry([item.chunk], wordsOf(item), () => painter.overview(item)));
  return [
    { title: "Overview", entries: overview, preview: Infinity },
    list("concepts", "Concepts", concepts),
    { ...list("processes", "Processes", processes), preview: 1 },
    ...Object.entries(PLAIN_LISTS).map(([name, title]) => {
      const category = name as keyof typeof PLAIN_LISTS;
      return list(category, title, map[category].map(plain));
    }),
    { title: "Index", entries: topics, preview: PREVIEW },
    { title: "Contents", entries: chunks.length > 1 ? chunks : [], preview: PREVIEW },
  ];
}
