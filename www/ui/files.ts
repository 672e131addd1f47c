import "./files.css";

/** In the order of their names, so that "part 2" comes before "part 10" however they were picked. */
export function inOrder(files: FileList): File[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...files].sort((a, b) => compare(a.name, b.name));
}

/** Calls `open` with the files that the reader picks in `picker`, or drops anywhere. */
export function listenForFiles(picker: HTMLInputElement, open: (files: File[]) => void): void {
  picker.addEventListener("change", () => {
    if (picker.files?.length) open(inOrder(picker.files));
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(inOrder(event.dataTransfer.files));
  });
}
