import type { Input } from "../lib/index.js";
import { inOrder, listenForFiles } from "../ui/files.js";
import { byId } from "./elements.js";
import sample from "./sample.md";

/** A text box takes seconds to lay out a book, so a paste longer than this is summarized at once. */
const LONGEST_EDITABLE = 100_000;

/** Calls `open` with whatever the reader types, pastes, drops or picks. */
export function listenForInput(open: (input: Input) => void): void {
  const text = byId<HTMLTextAreaElement>("text");
  const picker = byId<HTMLInputElement>("files");

  byId("sample").addEventListener("click", () => open({ name: "sample.md", text: sample }));
  byId("summarize").addEventListener("click", () => open(text.value));
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) open(text.value);
  });

  byId("choose").addEventListener("click", () => picker.click());
  listenForFiles(picker, open);

  addEventListener("paste", (event) => {
    const { clipboardData, target } = event;
    // A stray paste must not throw away an open document's pins.
    if (!clipboardData || document.body.classList.contains("open")) return;
    const pasted = clipboardData.getData("text/plain");
    const { files } = clipboardData;
    // Word processors put a picture of the copied text beside it.
    const hasFiles = files.length > 0 && !(pasted && files[0]?.type.startsWith("image/"));
    if (!hasFiles && (!pasted || (target === text && pasted.length <= LONGEST_EDITABLE))) return;
    event.preventDefault();
    if (hasFiles) open(inOrder(files));
    else open(text.value.slice(0, text.selectionStart) + pasted + text.value.slice(text.selectionEnd));
  });
}
