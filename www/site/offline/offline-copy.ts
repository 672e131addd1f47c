import { button } from "../../ui/dom.js";
import { megabytes } from "../../ui/format.js";
import type { Question, SiteFile } from "./release.js";

/** A service worker that takes longer than this to start is not waited for. */
const PATIENCE_MS = 4000;

const folder = new URL(".", import.meta.url);
const root = new URL("..", folder);

/** Resolves once a service worker serves this page, or plainly will not. */
async function register(): Promise<void> {
  const workers = navigator.serviceWorker;
  const controlled = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  const registering = workers.register(new URL("service-worker.js", root), { updateViaCache: "none" });
  if (workers.controller) return void registering.then((registration) => registration.update()).catch(() => {});
  const { installing } = await registering;
  // With none installing, the reader has reloaded past the active one.
  if (!installing) return;
  const failed = new Promise<void>((resolve) => {
    installing.addEventListener("statechange", () => installing.state === "redundant" && resolve());
  });
  await Promise.race([controlled, failed]);
}

function ask(question: Question, ports: MessagePort[] = []): void {
  navigator.serviceWorker?.controller?.postMessage(question, ports);
}

function missingFiles(): Promise<SiteFile[]> {
  const { port1, port2 } = new MessageChannel();
  ask({ type: "missing" }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** Completes the service worker's copy of the site in quiet moments, and says how far it is. */
export class OfflineCopy {
  readonly ready: Promise<unknown>;
  readonly #label: HTMLElement;
  #goal: "essentials" | "everything" | undefined;
  #saving = new AbortController();
  #suspensions = 0;

  constructor(label: HTMLElement) {
    this.#label = label;
    // A page on plain http, or in some private windows, gets no service worker and simply works online.
    const registered = register().catch(() => {});
    this.ready = Promise.race([registered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    void registered.then(() => ask({ type: "tidy", folder: folder.href.slice(root.href.length, -1) }));
    addEventListener("online", () => this.#restart());
    navigator.serviceWorker?.addEventListener("controllerchange", () => this.#restart());
  }

  /** The essentials give a quick summary of any file; everything includes the full model. */
  save(goal: "essentials" | "everything"): void {
    if (this.#goal === "everything" && goal === "essentials") return;
    this.#goal = goal;
    this.#restart();
  }

  /** Leaves the connection to `work` while it runs. */
  async suspendDuring<T>(work: () => Promise<T>): Promise<T> {
    this.#suspensions++;
    this.#saving.abort();
    try {
      return await work();
    } finally {
      this.#suspensions--;
      this.#restart();
    }
  }

  #restart(): void {
    this.#saving.abort();
    this.#saving = new AbortController();
    if (this.#goal && this.#suspensions === 0 && navigator.serviceWorker?.controller) {
      void this.#fetchMissing(this.#saving.signal);
    }
  }

  async #fetchMissing(signal: AbortSignal): Promise<void> {
    const wanted = (await missingFiles()).filter(({ tier }) => this.#goal === "everything" || tier !== "full");
    if (wanted.length > 0 && !signal.aborted) this.#label.textContent = "Saving for offline use…";
    try {
      // The service worker keeps whatever passes through it whole.
      for (const { path } of wanted)
        await (await fetch(new URL(path, root), { signal })).body?.pipeTo(new WritableStream());
    } catch {
      // Whatever did not arrive is offered below, and tried again when the connection returns.
    }
    const bytes = (await missingFiles()).reduce((sum, file) => sum + file.bytes, 0);
    if (signal.aborted) return;
    const offer = button(`Save everything for offline use (${megabytes(bytes)})`, () => this.save("everything"));
    this.#label.replaceChildren(bytes === 0 ? "Works offline" : offer);
  }
}
