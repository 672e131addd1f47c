// How an element is shown, as far as its markup tells. A live page answers from its computed style instead.
import { type Attribute, BLOCK_TAGS } from "./roles.js";

export interface Look {
  /** `spaced` stays in its paragraph but is a word of its own. */
  display: "none" | "block" | "inline" | "spaced";
  /** Whether its own text is seen; inherited when undefined. */
  visible?: boolean;
  keepsLines?: boolean;
  /** It seems hidden, but pages also hide their content until a script shows it. */
  doubtful?: boolean;
}

const BLOCK: Look = { display: "block" };
const INLINE: Look = { display: "inline" };
const NONE: Look = { display: "none" };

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
    doubtful: /(opacity|font-size)\s*:\s*0(px)?\s*(;|$)/.test(style) && !/transform|transition/.test(style),
  };
}

/** The lone classes and ids that a file's own style sheets hide, and never show. */
export class HiddenNames {
  readonly #hidden = new Set<string>();
  readonly #shown = new Set<string>();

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
      depth = Math.max(0, depth - 1);
    }
  }

  hides(attribute: Attribute): boolean {
    if (this.#hidden.size === 0 || attribute("style")?.includes("display")) return false;
    const names = (attribute("class") ?? "").split(/\s+/).map((name) => `.${name}`);
    names.push(`#${attribute("id") ?? ""}`);
    return names.some((name) => this.#hidden.has(name)) && !names.some((name) => this.#shown.has(name));
  }
}
