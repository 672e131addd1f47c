import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import axe from "axe-core";
import { launchChromium } from "../support/browser.mjs";
import { isInView, Reader, serveSite } from "../support/site.mjs";
import { report } from "../support/texts.mjs";

const HIDDEN = "A <b>narwhal</b> swam past the ferry terminal at dawn.";
const TEXT = `# County report\n\n${report(100)} ${HIDDEN}`;

const site = await serveSite();
const browser = await launchChromium();
after(async () => {
  await browser.close();
  site.close();
});
const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, reducedMotion: "reduce" });
const reader = await Reader.visit(context, site.url);
const { page } = reader;
await reader.openText(TEXT);
await page.getByRole("tab", { name: "Mind map" }).click();

const node = (name, state) => page.getByRole("treeitem", { name, exact: true, ...state });
const root = node("County report");
const search = page.getByRole("searchbox", { name: "Find in the map" });
const focusOn = (item) => item.and(page.locator(":focus")).waitFor();
await root.waitFor();

test("a dot folds and unfolds its branch", async () => {
  const dot = node("1. Harbour").locator(".mind-knob");
  const before = await page.getByRole("treeitem").count();
  await dot.click();
  await node("1. Harbour", { expanded: false }).waitFor();
  assert.ok((await page.getByRole("treeitem").count()) < before);
  await dot.click();
  await node("1. Harbour", { expanded: true }).waitFor();
  assert.equal(await page.getByRole("treeitem").count(), before);
});

test("keys walk and fold the tree, however fast they come", async () => {
  await root.click();
  for (const key of ["ArrowRight", "ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
  await focusOn(node("2. Schools"));
  await node("1. Harbour", { expanded: false }).waitFor();
  for (const key of ["ArrowUp", " ", "Home"]) await page.keyboard.press(key);
  await focusOn(root);
  await node("1. Harbour", { expanded: true }).waitFor();
  assert.equal(await page.locator("[role=treeitem][tabindex='0']").count(), 1);
});

test("a drag pans without pressing a node, and the buttons zoom", async () => {
  await reader.button("Fit").click();
  const start = await node("2. Schools").boundingBox();
  await page.mouse.move(start.x + 20, start.y + 8);
  await page.mouse.down();
  await page.mouse.move(start.x + 80, start.y + 48, { steps: 3 });
  await page.mouse.up();
  const moved = await node("2. Schools", { selected: false }).boundingBox();
  assert.deepEqual([Math.round(moved.x - start.x), Math.round(moved.y - start.y)], [60, 40]);
  await reader.button("Zoom in").click();
  assert.ok((await node("2. Schools").boundingBox()).width > start.width * 1.2);
});

test("search unfolds its way to a sentence, and a click opens that in the source", async () => {
  await reader.button("Reset").click();
  await search.fill("NARWHAL");
  await page.getByText("1 of", { exact: false }).first().waitFor();
  await search.press("Shift+Enter");
  const found = page.locator(".mind-node.leaf.found[aria-selected=true]");
  await found.waitFor();
  assert.ok(await isInView(found));
  assert.equal(await page.locator(".mind-map b").count(), 0);
  const passage = reader.source.getByText("swam past the ferry terminal");
  assert.equal(await isInView(passage), false);
  await found.click();
  await page.waitForFunction(
    (element) => element.getBoundingClientRect().top < innerHeight,
    await passage.elementHandle(),
  );
  await search.fill("no such words");
  await page.locator(".mind-search", { hasText: "No match" }).waitFor();
});

test("the SVG is well-formed and shows what is unfolded; the PNG is that picture at twice the size", async () => {
  const { name, content } = await reader.download("SVG picture");
  assert.equal(name, "county-report-mind-map.svg");
  const picture = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    const width = Number(svg.documentElement.getAttribute("width"));
    return { errors: svg.querySelectorAll("parsererror").length, labels: svg.querySelectorAll("text").length, width };
  }, content);
  assert.deepEqual([picture.errors, picture.labels], [0, await page.getByRole("treeitem").count()]);

  await reader.button("Download").click();
  const [file] = await Promise.all([page.waitForEvent("download"), reader.button("PNG picture").click()]);
  const png = await readFile(await file.path());
  assert.equal(png.readUInt32BE(16), 2 * picture.width);
  const darkPixels = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const pixels = new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => pixel >>> 24 === 255 && (pixel & 255) < 100).length;
  }, png.toString("base64"));
  assert.ok(darkPixels > 5000);
});

test("it passes axe in light and dark, wide and narrow, and a narrow map needs no sideways pan", async () => {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["light", 1400],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await reader.button("Reset").click();
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".mind-node")].every((item) => item.getBoundingClientRect().right <= innerWidth),
    );
    const { violations } = await page.evaluate(() => axe.run(".mind-map"));
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes[0].html]),
      [],
    );
  }
  assert.deepEqual(reader.errors, []);
});
