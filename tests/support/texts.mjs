// Made-up prose of any length, the same on every run.

const TOPICS = [
  {
    title: "Harbour",
    actors: ["The port authority", "The harbour master", "A shipping line"],
    things: ["the north quay", "dredging in the channel", "container cranes", "berthing fees", "the ferry terminal"],
  },
  {
    title: "Schools",
    actors: ["The school board", "A head teacher", "The parents' council"],
    things: ["class sizes", "reading lessons", "teacher pay", "the new science rooms", "exam results"],
  },
  {
    title: "Clinics",
    actors: ["The health service", "A senior nurse", "The district hospital"],
    things: ["waiting lists", "vaccination visits", "night shifts", "the maternity ward", "ambulance cover"],
  },
  {
    title: "Farms",
    actors: ["The growers' union", "A dairy cooperative", "The grain market"],
    things: ["irrigation ditches", "the barley harvest", "milk prices", "soil erosion", "orchard frost"],
  },
];
const VERBS = [
  "reviewed",
  "questioned the cost of",
  "set aside money for",
  "published figures on",
  "heard complaints about",
  "drew up a plan for",
];
const TIMES = [
  "in January",
  "last spring",
  "after the audit",
  "before the election",
  "during the summer",
  "at the annual meeting",
];

/** A report of `count` sentences under Markdown headings. Another `seed` gives other sentences. */
export function report(count, seed = 1) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (list) => list[below(list.length)];
  const parts = [];
  for (let index = 0; index < count; index++) {
    const section = Math.floor(index / 25);
    const { title, actors, things } = TOPICS[section % TOPICS.length];
    if (index % 25 === 0) parts.push(`\n\n## ${section + 1}. ${title}`);
    parts.push(index % 5 === 0 ? "\n\n" : " ");
    parts.push(
      `${pick(actors)} ${pick(VERBS)} ${pick(things)} ${pick(TIMES)} and spent ${below(9000) + 100} crowns on ${pick(things)}.`,
    );
  }
  return parts.join("").trim();
}

/** Apart from the product's own count, which it checks. Each Han or kana character is a word. */
export function countWords(text) {
  const runs = text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " x ").split(/\s+/);
  return runs.filter((run) => /[\p{L}\p{N}]/u.test(run)).length;
}
