import type {
  Glosa,
  GlosaDocument,
  Input,
  KnowledgeFormat,
  MindMapFormat,
  RewriteOptions,
  SummaryFormat,
} from "../lib/index.js";
import { reworded, tell } from "./llm.js";
import { FLAGS, type Group, type Options, UsageError } from "./options.js";

export interface Request {
  glosa: Glosa;
  input: Input;
  /** Options of reading and analysis. */
  document: Options;
  /** The command's own options. */
  options: Options;
  format: string;
  warn(message: string): void;
}

export interface Command {
  help: string;
  /** The first is the default. Every command also has `json`. */
  formats: string[];
  /** The groups of flags that make up its own options. */
  groups: Group[];
  /** An object for `json`, else text. */
  run(request: Request): Promise<unknown>;
}

async function analyzed<T>(
  { glosa, input, document, warn }: Request,
  view: (doc: GlosaDocument) => Promise<T>,
): Promise<T> {
  const doc = await glosa.analyze(input, document);
  for (const { reading } of doc.sources) reading.warnings?.forEach(warn);
  return view(doc).finally(() => doc.dispose());
}

export const COMMANDS: Record<string, Command> = {
  summary: {
    help: "the summary (the default command)",
    formats: ["text", "markdown", "grouped"],
    groups: ["summary"],
    async run(request) {
      const { glosa, input, document, options, format, warn } = request;
      // A summary's notices hold the warnings about reading.
      if (format === "json" || format === "text") {
        const summary = await glosa.summarize(input, { ...document, ...options });
        summary.notices.forEach(warn);
        return format === "json" ? summary : summary.text;
      }
      return analyzed({ ...request, warn() {} }, async (doc) => {
        (await doc.summary(options)).notices.forEach(warn);
        return doc.exportSummary(format as SummaryFormat, options);
      });
    },
  },
  map: {
    help: "the mind map",
    formats: ["markdown", "svg", "mermaid", "dot"],
    groups: ["map", "llm"],
    run: (request) =>
      analyzed<unknown>(request, (doc) => {
        const { options, format, warn } = request;
        if (format === "json" && Object.keys(FLAGS.map).some((flag) => flag in options)) {
          throw new UsageError("--depth, --open and --width shape a drawing, and JSON holds the whole map.");
        }
        return reworded(options, warn, (given) =>
          format === "json" ? doc.mindMap(given) : doc.exportMindMap(format as MindMapFormat, given),
        );
      }),
  },
  rewrite: {
    help: "the summary in the words of --llm, each sentence checked",
    formats: ["text"],
    groups: ["summary", "llm", "rewrite"],
    async run(request) {
      const {
        options: { estimate, ...given },
        format,
        warn,
      } = request;
      if (given.llm === undefined)
        throw new UsageError("`glosa rewrite` needs --llm, such as http://127.0.0.1:8080/v1.");
      const options = given as unknown as RewriteOptions;
      return analyzed<unknown>(request, async (doc) => {
        if (estimate) return doc.estimateRewrite(options);
        const rewrite = await doc.rewrite(options);
        tell(rewrite, warn);
        const dropped = rewrite.droppedThemes.map((theme) => theme.label);
        if (dropped.length > 0) warn(`The rewording leaves out: ${dropped.join("; ")}.`);
        return format === "json" ? rewrite : rewrite.text;
      });
    },
  },
  knowledge: {
    help: "the knowledge map; as markdown, the indexed summary",
    formats: ["markdown", "yaml", "csv"],
    groups: ["knowledge", "llm"],
    run: (request) =>
      analyzed<unknown>(request, async (doc) => {
        const { options, format, warn } = request;
        const { llm, verify, retries, ...own } = options;
        // Without an LLM, this also checks the options, before any request is paid for.
        const exported = await doc.exportKnowledgeMap(format as KnowledgeFormat, own);
        const map = await doc.knowledgeMap();
        map.notices.forEach(warn);
        if (llm === undefined) return format === "json" ? map : exported;
        return reworded({ llm, verify, retries }, warn, (given) =>
          format === "json"
            ? doc.knowledgeMap(given)
            : doc.exportKnowledgeMap(format as KnowledgeFormat, { ...own, ...given }),
        );
      }),
  },
  skill: {
    help: "a draft of a SKILL.md",
    formats: ["markdown"],
    groups: ["llm"],
    run: (request) =>
      analyzed(request, (doc) => reworded(request.options, request.warn, (given) => doc.skillDraft(given))),
  },
  text: {
    help: "what was read",
    formats: ["text"],
    groups: [],
    async run({ glosa, input, document, options, format, warn }) {
      const read = await glosa.read(input, { ...document, ...options });
      for (const { reading } of read.sources) reading.warnings?.forEach(warn);
      return format === "json" ? read : read.text;
    },
  },
};
