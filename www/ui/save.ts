import "./save.css";
import { button, el, uniqueId } from "./dom.js";
import type { ViewContext } from "./view.js";

export interface Download {
  label: string;
  /** What follows the document's title in the file's name, such as "summary.md". */
  suffix: string;
  /** The suffix is the whole name, which a format prescribes. */
  fixed?: boolean;
  type: string;
  content(): string | Blob | Promise<string | Blob>;
}

const COPIED_NOTE_MS = 1600;
const DOWNLOAD_START_MS = 10_000;

export function copyButton(context: ViewContext, content: () => string | Promise<string>): HTMLButtonElement {
  const copy = async () => {
    // Safari allows a write only within the click, so the text is promised rather than awaited.
    const text = Promise.resolve(content()).then((value) => new Blob([value], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    control.textContent = "Copied";
    context.announce("Copied to the clipboard.");
    setTimeout(() => control.replaceChildren("Copy"), COPIED_NOTE_MS);
  };
  const refused = new Error("The browser did not allow copying. Use Download instead.");
  const control = button("Copy", () => copy().catch(() => context.fail(refused)));
  return control;
}

export function downloadMenu(context: ViewContext, downloads: Download[]): HTMLElement {
  const list = el("div", { class: "menu-items", id: uniqueId(), hidden: true });
  const setOpen = (open: boolean) => {
    list.hidden = !open;
    toggle.ariaExpanded = String(open);
  };
  const toggle = button("Download", () => setOpen(Boolean(list.hidden)), {
    "aria-expanded": false,
    "aria-controls": list.id,
  });
  const close = () => {
    setOpen(false);
    toggle.focus();
  };
  for (const download of downloads) {
    const choose = () => {
      close();
      save(download, context.doc.title).catch(context.fail);
    };
    list.append(button(download.label, choose));
  }
  const menu = el("div", { class: "menu" }, toggle, list);
  menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
  const closeFromOutside = (event: Event) => menu.contains(event.target as Node) || setOpen(false);
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeFromOutside, { signal: context.signal });
  return menu;
}

async function save({ suffix, fixed, type, content }: Download, title: string | undefined): Promise<void> {
  const href = URL.createObjectURL(new Blob([await content()], { type }));
  const words = title?.match(/[\p{L}\p{M}\p{N}]{1,24}/gu)?.slice(0, 8) ?? [];
  el("a", { href, download: fixed ? suffix : [...words, suffix].join("-").toLowerCase() }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
