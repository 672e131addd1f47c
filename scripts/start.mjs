import { buildParts } from "./build/parts.mjs";
import { inRoot, main } from "./shell.mjs";

const DEFAULT_PORT = 8080;

await main(async () => {
  await buildParts(["core", "encoder", "lib", "table", "site"]);
  const { serve } = await import("./server.mjs");
  const site = inRoot("dist", "site");
  const { url } = process.env.PORT
    ? await serve(site, { port: Number(process.env.PORT) })
    : await serve(site, { port: DEFAULT_PORT }).catch(() => serve(site));
  console.log(`\nGlosa is at ${url}`);
});
