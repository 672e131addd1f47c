import type { Attributes } from "../markup.js";
import { localName, type Zip } from "./zip.js";

/** The formatting that tells a paragraph's kind, set by a style or directly. */
export interface Formatting {
  name?: string;
  style?: string;
  outline?: number;
  /** The id of its list; "0" takes it out of its style's. */
  list?: string;
  depth?: number;
  bold?: boolean;
  hidden?: boolean;
  raised?: boolean;
}

/** An attribute, under whatever prefix its element has. */
export function attributeOf(tag: string, attributes: Attributes, name = "val"): string | undefined {
  return attributes[tag.slice(0, tag.indexOf(":") + 1) + name];
}

export function applyProperty(formatting: Formatting, tag: string, attributes: Attributes): void {
  const value = attributeOf(tag, attributes);
  const isOn = value !== "0" && value !== "false" && value !== "off";
  const digit = /^\d$/.test(value ?? "") ? Number(value) : undefined;
  const name = localName(tag);
  if (name === "pStyle" || name === "rStyle" || name === "basedOn") formatting.style = value;
  else if (name === "name") formatting.name = value?.toLowerCase();
  else if (name === "outlineLvl") formatting.outline = digit;
  else if (name === "numId") formatting.list = value;
  else if (name === "ilvl") formatting.depth = digit;
  else if (name === "b") formatting.bold = isOn;
  else if (name === "vanish") formatting.hidden = isOn;
  else if (name === "vertAlign") formatting.raised = value === "superscript";
}

const LONGEST_CHAIN = 20;

/** Returns a function that completes direct formatting with that of its style and the style's ancestors. */
export async function readStyles(zip: Zip, path: string | undefined): Promise<(direct: Formatting) => Formatting> {
  const styles = new Map<string | undefined, Formatting>();
  let current: Formatting = {};
  if (path) {
    await zip.parse(path, "xml", {
      open(tag, attributes) {
        if (localName(tag) === "style") {
          current = {};
          styles.set(attributeOf(tag, attributes, "styleId") ?? "", current);
        } else applyProperty(current, tag, attributes);
        return localName(tag) !== "latentStyles";
      },
    });
  }
  return (direct) => {
    if (!direct.style) return direct;
    // Ids are translated with Word's language and names are not, so an id only stands in for a missing style.
    let style: Formatting | undefined = styles.get(direct.style) ?? { name: direct.style.toLowerCase() };
    let resolved = direct;
    for (let step = 0; style && step < LONGEST_CHAIN; step++, style = styles.get(style.style)) {
      const rank = /^heading ?([1-9])$/.exec(style.name ?? "")?.[1];
      resolved = { ...(rank && { outline: Number(rank) - 1 }), ...style, ...resolved };
    }
    return resolved;
  };
}

/** Returns a function that tells whether a list shows numbers or letters at a depth, rather than bullets. */
export async function readNumbering(
  zip: Zip,
  path: string | undefined,
): Promise<(list: string, depth: number) => boolean> {
  const definitions = new Map<string | undefined, string | undefined>();
  const numbered = new Set<string>();
  let id: string | undefined;
  let depth: string | undefined;
  if (path) {
    await zip.parse(path, "xml", {
      open(tag, attributes) {
        const [name, value] = [localName(tag), attributeOf(tag, attributes)];
        if (name === "abstractNum") id = attributeOf(tag, attributes, "abstractNumId");
        else if (name === "num") id = attributeOf(tag, attributes, "numId");
        else if (name === "abstractNumId") definitions.set(id, value);
        else if (name === "lvl") depth = attributeOf(tag, attributes, "ilvl");
        else if (name === "numFmt" && value !== "bullet" && value !== "none") numbered.add(`${id} ${depth}`);
        return name !== "lvlOverride";
      },
    });
  }
  return (list, depth) => numbered.has(`${definitions.get(list)} ${depth}`);
}
