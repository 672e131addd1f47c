// What an element's tag, role and names say about its part in the page.
import type { BlockKind } from "../../../../build/wasm/core.js";

export type Attribute = (name: string) => string | null | undefined;

/** `chrome` is never content; `comments` are content only in a thread; `main` and `body` are declared content. */
export type Role = "chrome" | "comments" | "main" | "body";

const set = (names: string) => new Set(names.split(" "));
const words = (names: string) => new RegExp(` (${names.replaceAll(/\s+/g, "|").replaceAll("_", " ?")})(?= )`);

export const BLOCK_TAGS = set(
  "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer " +
    "form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre section summary table tbody td " +
    "tfoot th thead tr ul",
);
const UNREAD_TAGS = set(
  "annotation annotation-xml audio canvas datalist del embed iframe img input noembed noframes noscript object rp rt " +
    "s script select strike style svg textarea title video",
);
const CHROME_ROLES = set("navigation menu menubar dialog alertdialog search toolbar tablist tooltip");
const ASIDE_ROLES = set("banner complementary contentinfo alert status");

const CONSENT = words("cookies? consent gdpr onetrust didomi cookiebot usercentrics truste cc_window qc_cmp2?");
const COMMENTS = words("comments? commentlist disqus kommentare? commentaires? comentarios?");
const ASIDE = new RegExp(
  words(`ads? advert advertisement advertising adsense dfp sponsor sponsored promos? promotion banner side_bar rail
    widget footer masthead site_header nav navbar navigation navbox menu breadcrumbs? pagination pager toolbar tools
    share sharing sharedaddy social newsletter subscribe subscription sign_up login modal popup overlay related
    recommended recommendations recirc trending popular most_read read_more more_stories outbrain taboola tags byline
    author bio meta toc hatnote ambox relatedposts skip noprint catlinks cta donate feedback hidden signature`),
  "g",
);
const BODY = words("(article|entry|post|story)_(body|content|text)");
// Publishing systems copy a post's tags and state into its classes, as in "tag-cookies" or "has-comments".
const STATE_CLASS = /^(tag|category|author|has|with|no|is|overflow)[-_]|[:[]|^comments-(open|closed)/;
const UNSEEN = /(^|\s)(sr-only|visually-?hidden|screen-reader-text|mw-editsection|headerlink|pagenum|katex-html)(\s|$)/;
const NOTE_LINK = /(^|\s)footnote-(anchor|ref|reference)(\s|$)/;
const CALL_OUT = words("admonition warning caution danger note tip");
const NOTES = words("references reflist footnotes? endnotes? rearnotes? bibliography");
const CAPTION = words("caption credits? thumbcaption");
const FRONT_MATTER = words("toc cover titlepage halftitlepage copyright_page imprint colophon index pg_boilerplate");

export function isUnread(tag: string, attribute: Attribute): boolean {
  if (UNREAD_TAGS.has(tag)) return true;
  if (tag === "template") return attribute("shadowrootmode") !== "open";
  if (/pagebreak|noteref|backlink/.test(attribute("epub:type") ?? attribute("role") ?? "")) return true;
  const classes = attribute("class") ?? "";
  return (
    UNSEEN.test(classes) || (tag === "a" && NOTE_LINK.test(classes)) || (tag === "sup" && /\breference\b/.test(classes))
  );
}

/** The words of an element's class and id, lower-cased, with a space on both sides of each. */
export function namesOf(tag: string, attribute: Attribute): string {
  const classes = (attribute("class") ?? "")
    .slice(0, 500)
    .split(/\s+/)
    .filter((name) => !STATE_CLASS.test(name))
    .join(" ");
  // A section's id is its heading ("cookies", "related-work"), not its part in the page.
  const id = tag === "section" || /^h\d$/.test(tag) || /\bsection\b/.test(classes) ? "" : attribute("id");
  const declared = `${attribute("epub:type") ?? ""} ${attribute("role")?.match(/^doc-.*/) ?? ""}`;
  const names = `${classes} ${id ?? ""} ${declared} ${tag.includes("-") ? tag : ""}`;
  const spaced = names.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return ` ${spaced.replace(/[^a-z0-9]+/g, " ")} `;
}

export function roleOf(tag: string, attribute: Attribute, names: string): Role | undefined {
  if (tag === "html" || tag === "body") return undefined;
  const role = attribute("role") ?? "";
  if (attribute("itemprop")?.includes("articleBody")) return "body";
  if (tag === "main" || role === "main") return "main";
  if (tag === "nav" || tag === "dialog" || CHROME_ROLES.has(role) || CONSENT.test(names)) return "chrome";
  if (COMMENTS.test(names) || (tag === "section" && attribute("id") === "comments")) return "comments";
  return BODY.test(names) ? "body" : undefined;
}

/** What suggests that an element stands beside the content. Each can mislead, as in "sidebar-layout". */
export function asideSigns(tag: string, attribute: Attribute, names: string): string[] {
  if (tag === "html" || tag === "body" || NOTES.test(names)) return [];
  const signs: string[] = (tag !== "article" && names.match(ASIDE)) || [];
  const role = attribute("role") ?? "";
  if ((tag === "aside" && !CALL_OUT.test(names)) || tag === "footer" || tag === "form") signs.push(tag);
  if (ASIDE_ROLES.has(role)) signs.push(role);
  // Not simply hidden: a page under a consent dialog is marked so too.
  if (attribute("aria-hidden") === "true") signs.push("aria-hidden");
  return signs;
}

/** The kind that an element gives to the text inside it. */
export function kindOf(tag: string, names: string, inBook: boolean): BlockKind | undefined {
  if (/^h[1-6]$/.test(tag)) return "heading";
  if (tag === "pre") return "code";
  if (inBook && (tag === "nav" || FRONT_MATTER.test(names))) return "furniture";
  if (tag === "html" || tag === "body") return undefined;
  if (NOTES.test(names)) return "reference";
  if (tag === "figcaption" || tag === "caption" || (tag !== "article" && CAPTION.test(names))) return "caption";
  return tag === "li" ? "list-item" : undefined;
}
