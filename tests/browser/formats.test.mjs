import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openLibraryPage } from "../support/browser.mjs";
import {
  assertArticle,
  assertHolds,
  describeReading,
  fixturePage,
  OTHER_PAGES,
  testFormats,
} from "../support/formats.mjs";

const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'; style-src 'unsafe-inline'; img-src 'self' data:";
const requests = [];
const { page, close } = await openLibraryPage({
  intercept(request, response) {
    requests.push(request.url);
    response.setHeader("Content-Security-Policy", POLICY);
  },
});
after(close);
await page.evaluate(`globalThis.describeReading = ${describeReading}; undefined`);
await page.evaluate(async () => {
  globalThis.glosa = await Glosa.load({ workers: 1, gpu: false });
});

function read(bytes, name) {
  const readFile = ([base64, name]) => describeReading(glosa, new File([Uint8Array.fromBase64(base64)], name));
  return page.evaluate(readFile, [Buffer.from(bytes).toString("base64"), name]);
}

/** Makes the test page look like `html`. */
function show(html) {
  return page.evaluate(async (html) => {
    const parsed = new DOMParser().parseFromString(html, "text/html");
    document.documentElement.replaceChildren(parsed.head, parsed.body);
    await Promise.allSettled([...document.images].map((image) => image.decode()));
  }, html);
}

const readPage = () => page.evaluate(() => describeReading(glosa, document));

test("a reader is fetched only when a file needs it", async () => {
  const readers = () => requests.flatMap((url) => /reader-(\w+)/.exec(url)?.[1] ?? []);
  await read("Plain words.", "a.txt");
  assert.deepEqual(readers(), []);
  await read(fixturePage("article"), "a.html");
  assert.deepEqual(readers(), ["html"]);
  assert.ok(!requests.includes("/ferry.jpg"));
});

testFormats(read);

test("a live page gives its article, and is neither changed nor made to fetch", async () => {
  await show(fixturePage("article"));
  const before = requests.length;
  await page.evaluate(() => {
    globalThis.changes = [];
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => changes.push(...records)).observe(document, everything);
  });
  assertArticle(await readPage());
  assert.equal(await page.evaluate(() => changes.length), 0);
  assert.deepEqual(
    requests.slice(before).filter((url) => !url.startsWith("/dist/lib/")),
    [],
  );
});

for (const [name, parts] of Object.entries(OTHER_PAGES)) {
  test(`a live ${name} gives its main text, as its file does`, async () => {
    await show(fixturePage(name));
    const { text } = await readPage();
    assertHolds(text, parts);
    assert.equal(text, (await read(fixturePage(name), "a.html")).text);
  });
}

test("a document that is not shown is read too", async () => {
  const parse = (html) => describeReading(glosa, new DOMParser().parseFromString(html, "text/html"));
  assertHolds((await page.evaluate(parse, fixturePage("thread"))).text, OTHER_PAGES.thread);
});

test("an element gives its own content, even if the page's reading leaves it out", async () => {
  await show(fixturePage("article"));
  const { text } = await page.evaluate(() => describeReading(glosa, document.querySelector("#comments")));
  assert.match(text, /tea was cold.*dogs travel free/s);
  assert.doesNotMatch(text, /first crossing/);
});

test("shadow roots are read as they are shown, and hidden text is not", async () => {
  await show(`<style>.gone { display: none } .unseen { visibility: hidden } .off { position: absolute; left: -9999px }</style>
    <div id="host"><p slot="b">Third comes a slot.</p><p slot="a">First comes a slot.</p><p slot="none">NOISE</p></div>
    <p class="gone">NOISE</p><p class="off">NOISE</p><p style="font-size: 0">NOISE</p><p style="opacity: 0">NOISE</p>
    <p class="unseen">NOISE <span style="visibility: visible">Last comes this.</span></p>`);
  await page.evaluate(() => {
    const slots =
      '<slot name="a"></slot><p>Second is shadow.</p><slot name="b"></slot><slot name="c">A fallback.</slot>';
    document.querySelector("#host").attachShadow({ mode: "open" }).innerHTML = slots;
  });
  const expected = [
    "First comes a slot.",
    "Second is shadow.",
    "Third comes a slot.",
    "A fallback.",
    "Last comes this.",
  ];
  assert.deepEqual((await readPage()).text.split("\n\n"), expected);
});

test("every sentence has its range in the page, until the page changes there", async () => {
  await show(
    fixturePage("article").replace(
      "<h2>",
      '<div style="white-space: pre-wrap">One 😀 part.\n\nAnother  part.</div><h2>',
    ),
  );
  const { pairs, stale } = await page.evaluate(async () => {
    const doc = await glosa.analyze(document, { effort: "fast" });
    const { sentences } = await doc.outline();
    const pairs = sentences.map((own) => [doc.text.slice(own.start, own.end), doc.range(own).toString()]);
    document.querySelector(".standfirst").remove();
    return { pairs, stale: doc.range(sentences[1]) };
  });
  const letters = (text) => text.replace(/[\s\u00ad]/g, "");
  assert.ok(pairs.length > 15);
  for (const [sentence, marked] of pairs) assert.equal(letters(marked), letters(sentence));
  assert.equal(stale, undefined);
});

test("a page of plain text has ranges, and one of subtitles has none", async () => {
  const rangeOf = async (text) => {
    await show(`<pre>${text}</pre>`);
    return page.evaluate(async () => {
      const doc = await glosa.analyze(document, { effort: "fast" });
      const found = doc.range({ start: 0, end: 8 })?.toString();
      doc.dispose();
      return found;
    });
  };
  assert.equal(await rangeOf("The boat is late."), "The boat");
  assert.equal(await rangeOf("1\n00:00:01,000 --> 00:00:02,000\nThe boat is late."), undefined);
});

test("a live page keeps the exponents that its style raises", async () => {
  await show("<style>p span { vertical-align: super }</style><p>It holds 10<span>6</span> litres.");
  assert.equal((await readPage()).text, "It holds 10⁶ litres.");
});
