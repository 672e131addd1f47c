// Keeps the site's own files, and nothing else: no page's policy binds a service worker, so it never sees a document.
import type { Question, Release, SiteFile } from "./release.js";

declare const RELEASE: Release;

/** The little of a service worker's scope that is used here. TypeScript cannot load its types beside the DOM's. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: Lasting) => void): void;
  addEventListener(type: "message", listener: (event: Lasting & MessageEvent<Question>) => void): void;
  addEventListener(type: "fetch", listener: (event: Lasting & Fetching) => void): void;
}
type Lasting = { waitUntil(work: Promise<unknown>): void };
type Fetching = { request: Request; respondWith(response: Response | Promise<Response>): void };

const scope = globalThis as unknown as Scope;
const root = scope.registration.scope;
// Caches belong to the origin, which other sites may share under other paths.
const CACHE_PREFIX = `glosa ${root} `;
const CACHE = CACHE_PREFIX + RELEASE.folder;
const files = new Map(RELEASE.files.map((file) => [root + file.path, file]));

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
const kept = (file: SiteFile) => caches.match(root + file.path, { cacheName: CACHE });

async function olderCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
}

async function sha256(content: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Streams a file from the network, and keeps it only once it has arrived whole and unchanged. */
async function download(file: SiteFile): Promise<Response> {
  const response = await fetch(root + file.path, { cache: "no-store" });
  if (!response.ok || !response.body) return response;
  const headers = {
    "content-type": response.headers.get("content-type") ?? "application/octet-stream",
    "content-length": String(file.bytes),
    etag: file.sha256,
  };
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const keeper = new TransformStream({
    transform(chunk, stream) {
      chunks.push(chunk);
      stream.enqueue(chunk);
    },
    async flush() {
      const content = new Blob(chunks);
      if ((await sha256(content)) !== file.sha256) throw new Error(`${file.path} arrived damaged.`);
      // With storage full or forbidden the site still works, online.
      await keep(file, new Response(content, { headers })).catch(() => {});
    },
  });
  return new Response(response.body.pipeThrough(keeper), { headers });
}

async function keep(file: SiteFile, response: Response): Promise<void> {
  await (await caches.open(CACHE)).put(root + file.path, response);
}

/** What earlier releases kept, by file name. */
async function inheritance(): Promise<Map<string, Response>> {
  const responses = new Map<string, Response>();
  for (const name of await olderCaches()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      if (response) responses.set(nameOf(request.url), response);
    }
  }
  return responses;
}

/** An update takes over only when it can do offline all that its predecessor could. Unchanged files are not fetched. */
async function install(): Promise<void> {
  const inherited = await inheritance();
  const tiers = new Set(RELEASE.files.filter(({ path }) => inherited.has(nameOf(path))).map(({ tier }) => tier));
  const wanted = RELEASE.files.filter(({ tier }) => tier === "shell" || tiers.has(tier));
  await Promise.all(
    wanted.map(async (file) => {
      if (await kept(file)) return;
      const old = inherited.get(nameOf(file.path));
      if (old?.headers.get("etag") === file.sha256) await keep(file, old);
      else await (await download(file)).blob();
      if (!(await kept(file))) throw new Error(`${file.path} could not be kept.`);
    }),
  );
  await scope.skipWaiting();
}

/** An older release's files stay until no open page can still need them. */
async function tidy(pageFolder: string): Promise<void> {
  const pages = (await scope.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(root));
  const { installing, waiting } = scope.registration;
  if (pageFolder !== RELEASE.folder || pages.length > 1 || installing || waiting) return;
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
}

async function missing(): Promise<SiteFile[]> {
  const present = await Promise.all(RELEASE.files.map(kept));
  return RELEASE.files.filter(({ tier }, index) => tier !== "optional" && !present[index]);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));

scope.addEventListener("message", (event) => {
  const { data, ports } = event;
  event.waitUntil(data.type === "tidy" ? tidy(data.folder) : missing().then((list) => ports[0]?.postMessage(list)));
});

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "");
  const file = files.get(url);
  if (request.method !== "GET") return;
  if (url === root || url === `${root}index.html`) {
    event.respondWith(new Response(RELEASE.page, { headers: { "content-type": "text/html; charset=utf-8" } }));
  } else if (file) {
    event.respondWith(kept(file).then((response) => response ?? download(file)));
  } else if (url.startsWith(`${root}release-`)) {
    event.respondWith(caches.match(url).then((response) => response ?? fetch(url)));
  }
});
