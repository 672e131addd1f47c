import { Glosa } from "./index.js";

/** Long enough that summarizers made one after another keep the loaded model. */
const IDLE_MS = 30_000;

let shared: Promise<Glosa> | undefined;
let users = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Lends `work` one default instance, whose workers are stopped once nobody has used it for a while. */
export async function withSharedGlosa<T>(work: (glosa: Glosa) => Promise<T>): Promise<T> {
  clearTimeout(idleTimer);
  shared ??= Glosa.load();
  users++;
  try {
    return await work(await shared);
  } finally {
    if (--users === 0) {
      idleTimer = setTimeout(() => {
        void shared?.then((glosa) => glosa.dispose());
        shared = undefined;
      }, IDLE_MS);
      // Node must not wait for it.
      idleTimer.unref?.();
    }
  }
}
