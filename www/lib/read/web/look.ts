// How an element is shown, as far as its markup tells. A live page answers from its computed style instead.
import { type Attribute, BLOCK_TAGS } from "./roles.js";

export interface Look {
  /** `spaced` stays in its paragraph but is a word of its own. */
  display: "none" | "block" | "inline" | "spaced";
  /** Whether its own text is seen; inherited when undefined. */
  visible?: boolean;
  keepsLines?: boolean;
  raised?: boolean;
  /** It seems hidden, but pages also hide their content until a script shows it. */
  doubtful?: boolean;
}

const BLOCK: Look = { display: "block" };
const INLINE: Look = { display: "inline" };
const NONE: Look = { display: "none" };
const RAISED = /vertical-align\s*:\s*super|(^|[;\s])top\s*:\s*-0?\.\d+em/;

export function declaredLook(tag: string, attribute: Attribute): Look {
  const hidden = attribute("hidden");
  if (typeof hidden === "string" && hidden !== "until-found") return NONE;
  if (tag === "dialog" && typeof attribute("open") !== "string") return NONE;
  const look = BLOCK_TAGS.has(tag) ? BLOCK : INLINE;
  const style = attribute("style")?.toLowerCase();
  if (!style) return look;
  if (/display\s*:\s*none|(left|top|text-indent)\s*:\s*-\d{4}/.test(style)) return NONE;
  const visibility = /visibility\s*:\s*(\w+)/.exec(style)?.[1];
  return {
    display: look.display,
    visible: visibility === undefined ? undefined : visibility !== "hidden" && visibility !== "collapse",
    keepsLines: /white-space\s*:\s*pre/.test(style) || undefined,
    raised: RAISED.test(style),
    doubtful: /(opacity|font-size)\s*:\s*0(px)?\s*(;|$)/.test(style) && !/transform|transition/.test(style),
  };
}

/** What a file's own style sheets say of lone classes and ids. */
export class SheetRules {
  readonly #hidden = new Set<string>();
  readonly #shown = new Set<string>();
  readonly #raised = new Set<string>();

  read(sheet: string): void {
    let depth = 0;
    for (const rule of sheet.split("}")) {
      const parts = rule.split("{");
      depth += parts.length - 1;
      const display = /(?:^|[;\s])display\s*:\s*(\w+)/.exec(parts.at(-1) ?? "")?.[1];
      const selectors = parts.at(-2)?.split("*/").at(-1)?.split(",") ?? [];
      for (const selector of display ? selectors : []) {
        if (display !== "none") for (const name of selector.match(/[.#][\w-]+/g) ?? []) this.#shown.add(name);
        else if (depth === 1) this.#hidden.add(selector.trim());
      }
      if (RAISED.test(parts.at(-1) ?? "")) {
        for (const selector of selectors) this.#raised.add(selector.trim().replace(/^span/, ""));
      }
      depth = Math.max(0, depth - 1);
    }
  }

  hides(attribute: Attribute): boolean {
    if (this.#hidden.size === 0 || attribute("style")?.includes("display")) return false;
    const names = selectorsOf(attribute);
    return names.some((name) => this.#hidden.has(name)) && !names.some((name) => this.#shown.has(name));
  }

  raises(attribute: Attribute): boolean {
    return this.#raised.size > 0 && selectorsOf(attribute).some((name) => this.#raised.has(name));
  }
}

function selectorsOf(attribute: Attribute): string[] {
  return [...(attribute("class") ?? "").split(/\s+/).map((name) => `.${name}`), `#${attribute("id") ?? ""}`];
}
