import { button, el, textBox, uniqueId } from "../dom.js";
import type { Choice } from "./models.js";

type Kind = Choice["kind"];

const KINDS: Record<Kind, { label: string; hint: string }> = {
  browser: {
    label: "The browser's own model",
    hint: "The browser may first download it, which takes several gigabytes.",
  },
  server: {
    label: "A server on this computer",
    hint: "Such as llama.cpp, Ollama or LM Studio. The key is not stored.",
  },
  weights: { label: "A weights file", hint: "A GGUF file of under 2 GB, such as Gemma 3 1B. It runs in this window." },
};

/** Carried to the next document, for as long as the window is open. The key is not. */
const last = { kind: undefined as Kind | undefined, address: "http://127.0.0.1:8080/v1", model: "" };

const setting = (attributes: Record<string, string>) => textBox({ autocapitalize: "off", ...attributes });

const field = (label: string, input: HTMLElement) => el("label", {}, el("span", { class: "muted" }, label), input);

/** Where the reader chooses a model. It is no `<form>`, and the key no password, so that no browser offers to save it. */
export class ModelForm {
  readonly element: HTMLElement;
  readonly #address = setting({ value: last.address, inputmode: "url" });
  readonly #model = setting({ value: last.model, placeholder: "Optional" });
  readonly #key = setting({ class: "reword-key", placeholder: "Optional" });
  readonly #files = el("input", { type: "file", accept: ".gguf", multiple: true });
  #kind: Kind;

  constructor(kinds: [Kind, ...Kind[]], start: () => void) {
    this.#kind = last.kind ?? kinds[0];
    const fields = {
      browser: [],
      server: [field("Address", this.#address), field("Model", this.#model), field("Key", this.#key)],
      weights: [field("File", this.#files)],
    };
    const details = el("div", { class: "reword-fields" });
    const show = (kind: Kind) => {
      this.#kind = kind;
      details.replaceChildren(...fields[kind], el("p", { class: "muted" }, KINDS[kind].hint));
    };
    const name = uniqueId();
    const options = kinds.map((kind) => {
      const radio = el("input", { type: "radio", name, checked: kind === this.#kind });
      radio.addEventListener("change", () => show(kind));
      return el("label", {}, radio, KINDS[kind].label);
    });
    show(this.#kind);
    details.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && event.target !== this.#files) start();
    });
    const legend = el(
      "legend",
      {},
      "A language model on this computer rewords the summary, and Glosa checks each sentence.",
    );
    const choices = el("fieldset", {}, legend, ...options);
    this.element = el("div", { class: "reword-form" }, choices, details, button("Start", start, { class: "primary" }));
  }

  read(): Choice {
    const [kind, address, model] = [this.#kind, this.#address.value.trim(), this.#model.value.trim()];
    Object.assign(last, { kind, address, model });
    if (kind === "server") return { kind, address, model, key: this.#key.value };
    return kind === "weights" ? { kind, files: [...(this.#files.files ?? [])] } : { kind };
  }

  focus(): void {
    this.element.querySelector<HTMLElement>(":checked")?.focus();
  }
}
