import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { isInView, Reader, serveSite } from "../support/site.mjs";

const site = await serveSite();
const browser = await launchChromium();
const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
const reader = await Reader.visit(context, site.url);
const { page, source } = reader;
after(() => browser.close().then(site.close));

const words = (sentences) => sentences.join(" ").split(/\s+/).length;

test("the sample is one click from its summary, which is highlighted in the source", async () => {
  await reader.openSample();
  const summary = await reader.summary();
  assert.ok(summary.length >= 4);
  assert.deepEqual(await reader.highlighted(), summary);
  assert.match(await page.locator(".figures").innerText(), /^\d+ of 1,1\d\d words\ssaves \d min$/);
  assert.ok((await page.locator(".gloss").allTextContents()).includes("Theme"));
  assert.ok((await page.getByRole("img", { name: "Text left out" }).count()) > 0);
});

test("a click on either side scrolls the other, and says why the sentence was kept", async () => {
  await reader.openSample();
  await reader.slide("End");
  const summary = await reader.summary();
  const [first, last] = [summary[0], summary.at(-1)];
  assert.equal(await isInView(source.getByText(last)), false);
  await reader.sentence(last).click();
  assert.equal(await isInView(source.getByText(last)), true);
  assert.match(await page.locator(".reason").textContent(), /\w+ \w+/);

  assert.equal(await isInView(reader.sentence(first)), false);
  await source.getByText(first).click();
  assert.equal(await isInView(reader.sentence(first)), true);
  assert.equal(await reader.sentence(first).getAttribute("aria-expanded"), "true");
});

test("the slider sets the length, and a fast drag ends on its last position", async () => {
  await reader.openSample();
  const usual = words(await reader.summary());
  await reader.slide("End");
  assert.ok(words(await reader.summary()) > 2 * usual);
  await page.getByRole("slider", { name: "Length" }).evaluate((slider) => {
    for (let step = Number(slider.max); step >= 3; step--) {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
    }
  });
  await page.locator(".figures", { hasText: /^([1-4]\d|50) of/ }).waitFor();
  assert.deepEqual(await reader.highlighted(), await reader.summary());
});

test("a question finds its answer, or says that there is none", async () => {
  await reader.openSample();
  await reader.slide("End");
  const before = await reader.summary();
  await reader.ask("How many people fell on the steps?");
  assert.ok(words(await reader.summary()) < 200);
  assert.match((await reader.summary()).join(" "), /seven people fell/);
  await reader.ask("What did the volcano observatory conclude?");
  assert.match(await page.locator(".remarks").textContent(), /volcano/);
  await reader.ask("");
  assert.deepEqual(await reader.summary(), before);
});

test("pins, drops, additions and a section left out all survive the slider, and can be undone", async () => {
  await reader.openSample();
  await reader.slide("End");
  const dropped = "For one year, the town dimmed its street lamps";
  const pinned = "Bats returned to a stretch of the river";
  const added = "Two guest houses now advertise stargazing weekends";
  await reader.sentence(pinned).click();
  await reader.change(() => reader.button("Pin").click());
  await reader.sentence(dropped).click();
  await reader.change(() => page.getByRole("tabpanel").getByRole("button", { name: "Drop", exact: true }).click());
  await reader.slide("Home");
  await source.getByText(added).click();
  await reader.change(() => reader.button("Add to summary").click());
  await source.getByText("Energy and cost").click();
  await reader.change(() => page.locator(".source-actions button").click());

  for (const key of ["Home", "ArrowRight", "End"]) {
    await reader.slide(key);
    const text = (await reader.summary()).join(" ");
    assert.ok(text.includes(pinned) && text.includes(added), key);
    assert.ok(!text.includes(dropped), key);
    assert.doesNotMatch(text, /34 percent|£61,000|£120,000/);
  }
  await reader.change(() => reader.button(/^Energy and cost.*Restore/).click());
  await reader.change(() => reader.button(/sentence Restore$/).click());
  const text = (await reader.summary()).join(" ");
  assert.ok(text.includes(dropped) && text.includes("34 percent"));
});

test("a section that gave nothing is one click from the summary", async () => {
  await reader.openSample();
  await reader.slide("Home");
  const entry = reader.button(/^Seabirds.*Expand/);
  await reader.change(() => entry.click());
  assert.equal(await entry.count(), 0);
  assert.ok((await page.locator(".sentences h2").allTextContents()).includes("Seabirds, moths and bats"));
});

test("the structure view draws the graph and the barcode, and leads to the source", async () => {
  await reader.openSample();
  await page.getByRole("tab", { name: "Structure" }).click();
  await page.locator(".bar summary").first().click();
  await page.locator(".ring[data-picked=theme]").waitFor();
  assert.ok((await page.locator(".bar").count()) >= 3);
  const quote = page.locator(".bar[open] .quote").first();
  await quote.click();
  assert.equal(await source.locator(".chosen").textContent(), await quote.textContent());

  const { width } = await page.locator(".ring").boundingBox();
  await page.locator(".ring").click({ position: { x: width * 0.9, y: width / 2 } });
  assert.equal(await source.locator(".chosen").textContent(), await page.locator(".ring-quote").textContent());
});

test("copies and downloads hold the summary on show, with speakers and times", async () => {
  await reader.startAgain();
  await reader.dropFiles({
    "budget call.vtt": `WEBVTT

00:01:05.000 --> 00:01:09.000
<v Chair>We have agreed to repair the library roof before the winter storms arrive.

00:02:10.000 --> 00:02:15.000
<v Treasurer>The repair will cost nine thousand pounds from the reserve fund.
`,
  });
  await reader.careful();
  assert.match(await page.locator(".sentences").textContent(), /1:05.*Chair/);
  await reader.button("Copy").click();
  await reader.button("Copied").waitFor();
  const copies = [
    await page.evaluate(() => navigator.clipboard.readText()),
    (await reader.download("Markdown, in order")).content,
    (await reader.download("Markdown, by theme")).content,
  ];
  for (const copy of copies) {
    const line = copy.split("\n").find((candidate) => candidate.includes("library roof"));
    assert.ok(line.includes("Chair") && line.includes("1:05"), line);
  }
  const { name, content } = await reader.download("JSON");
  assert.match(name, /summary\.json$/);
  assert.deepEqual(JSON.parse(content).sentences[0].locator, { speaker: "Chair", time: 65, timestamp: "1:05" });
});

test("several files become one document, in the order of their names", async () => {
  await reader.startAgain();
  await reader.dropFiles({
    "part 10.txt": "The orchard gave twice as many pears as the year before.",
    "part 2.txt": "Late frost ruined most of the apricot blossom in April.",
  });
  await reader.careful();
  assert.deepEqual(await source.locator(".source-name").allTextContents(), ["part 2.txt", "part 10.txt"]);
});

test("a long paste is summarized at once, and all of it reaches the source pane", async () => {
  await reader.startAgain();
  const text = Array.from(
    { length: 2000 },
    (_, day) => `On day ${day} the gauge at the mill showed ${day % 89} inches.`,
  );
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text.join(" "));
  await page.getByLabel("Text to summarize").press("ControlOrMeta+v");
  await source.locator("[data-id='1999']").waitFor({ state: "attached" });
  assert.deepEqual(await source.locator("[data-id]").allTextContents(), text);
});

test("of a huge text, the page holds sentences only near where the reader has been", async () => {
  await reader.startAgain();
  const [count, last] = [100_000, "The keeper closed the lighthouse for good."];
  await reader.dropFiles({ "log.txt": `${"The river rose again. ".repeat(count - 1)}${last}` });
  await reader.careful();
  await source.getByText(last).waitFor({ state: "attached" });
  assert.ok((await source.locator("[data-id]").count()) < count / 4);
  await source.press("End");
  assert.equal(await source.locator(".chosen").textContent(), last);
  await source.evaluate((pane) => pane.scrollTo(0, pane.scrollHeight / 2));
  await page.waitForFunction(() => {
    const { x, y, width, height } = document.querySelector(".source").getBoundingClientRect();
    return document
      .elementFromPoint(x + width / 2, y + height / 2)
      .closest(".chunk")
      ?.querySelector("[data-id]");
  });
});

test("a cut that would leave nothing is refused in plain words, until the next change", async () => {
  await reader.openText("The river rose two metres above its banks.");
  await reader.sentence("river").click();
  await reader.button("Drop").click();
  await page.getByText("That would leave nothing to summarize.").waitFor();
  await reader.change(() => reader.button("Pin").click());
  assert.equal(await page.locator(".status").getAttribute("data-state"), "idle");
});

test("a document that is closed is freed, with all its views", async () => {
  await reader.openSample();
  await reader.openEveryView();
  const remaining = await reader.track("[role=tabpanel] > *, .source-text");
  await reader.openText("The river rose two metres above its banks.");
  assert.equal(await remaining(), 0);
});

test("bad input gets a message, and the next input works", async () => {
  await reader.startAgain();
  await reader.button("Summarize").click();
  await page.locator(".status[data-state=problem]", { hasText: /no text|empty/i }).waitFor();
  await reader.dropFiles({ "broken.pdf": "%PDF-1.7 and nothing more" });
  await page.locator(".status[data-state=problem]", { hasText: /PDF cannot be read/ }).waitFor();
  await reader.openSample();
  assert.deepEqual(reader.errors, []);
});
