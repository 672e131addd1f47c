import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openLibraryPage } from "../support/browser.mjs";
import { report } from "../support/texts.mjs";

const { page, close } = await openLibraryPage();
after(close);

await page.evaluate(
  async (paragraphs) => {
    document.body.innerHTML =
      '<nav>Home</nav><article><glosa-summary for="article" sentences="3"></glosa-summary></article>';
    for (const text of paragraphs)
      document.querySelector("article").appendChild(document.createElement("p")).textContent = text;
    await import("/dist/lib/element.js");
  },
  [...report(20).split("\n\n").slice(1), "The clerk typed <img src=x onerror=alert(1)> into the lighthouse register."],
);

const links = page.locator("glosa-summary a");
const setAttribute = (name, value, event) =>
  page.evaluate(
    ([name, value, event]) =>
      new Promise((resolve) => {
        const element = document.querySelector("glosa-summary");
        element.addEventListener(event, () => resolve(), { once: true });
        element.setAttribute(name, value);
      }),
    [name, value, event],
  );

test("it lists the target's sentences, and a click selects one in the page", async () => {
  await links.nth(2).click();
  assert.equal(await links.count(), 3);
  assert.equal(await page.evaluate(() => getSelection().toString()), await links.nth(2).textContent());
});

test("it follows its attributes, and markup in the text stays text", async () => {
  await setAttribute("query", "Who wrote in the lighthouse register?", "summary");
  assert.ok((await links.allTextContents()).some((text) => text.includes("<img src=x")));
  assert.equal(await page.locator("img").count(), 0);
});

test("a missing target is said in place", async () => {
  await setAttribute("for", "nowhere", "error");
  assert.match(await page.getByRole("status").textContent(), /"nowhere"/);
  assert.equal(await links.count(), 0);
});
