import assert from "node:assert/strict";
import { test } from "node:test";
import { inRoot } from "../../scripts/shell.mjs";
import { until } from "../support/extension.mjs";
import { launchFirefox, withoutFirefox } from "../support/firefox.mjs";
import { makePdf, stack } from "../support/make-files.mjs";
import { FERRY, LAMPS, pageOf, sendPdf, servePages } from "../support/pages.mjs";

/** Gives a function that runs another in Firefox's own window, where the toolbar, the menus and the sidebar are. */
async function browserWindow({ connection }) {
  const { result } = await connection.send("browsingContext.getTree", { "moz:scope": "chrome" });
  const target = { context: result.contexts[0].context };
  return async (work, ...args) => {
    const expression = `(${work})(...${JSON.stringify(args)})`;
    const { result } = await connection.send("script.evaluate", { expression, target, awaitPromise: true });
    assert.equal(result.type, "success", result.exceptionDetails?.text);
    return result.result.value;
  };
}

/** Runs in Firefox's window. WebDriver does not list the sidebar's page, so a frame script is sent to it. */
function askSidebar(work, args) {
  const manager = SidebarController.browser.contentDocument?.getElementById("webext-panels-browser")?.messageManager;
  if (!manager) return "null";
  return new Promise((resolve) => {
    const name = `answer-${Math.random()}`;
    manager.addMessageListener(name, ({ data }) => resolve(data));
    const answer = `JSON.stringify((${work})(content, ...${JSON.stringify(args)}) ?? null)`;
    const script = `try { sendAsyncMessage("${name}", ${answer}) } catch (e) { sendAsyncMessage("${name}", JSON.stringify(String(e))) }`;
    manager.loadFrameScript(`data:,${encodeURIComponent(script)}`, false);
    setTimeout(resolve, 5000, "null");
  });
}

/** Runs in Firefox's window. WebDriver's own keys go to the page alone. */
function pressShortcut() {
  const keyboard = Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
  keyboard.beginInputTransactionForTests(window);
  const keys = [{ key: "Alt" }, { key: "Shift" }, { key: "G", code: "KeyG", keyCode: 71 }];
  for (const key of keys) keyboard.keydown(new KeyboardEvent("", key));
  for (const key of keys.reverse()) keyboard.keyup(new KeyboardEvent("", key));
}

test("Firefox summarizes a page, a selection and a PDF file in its sidebar", { skip: withoutFirefox }, async (t) => {
  const [site, elsewhere] = [await servePages(), await servePages()];
  const browser = await launchFirefox({ args: ["--remote-allow-system-access"], defaultViewport: null });
  t.after(() => browser.close().then(site.close).then(elsewhere.close));
  await browser.installExtension(inRoot("dist/extension/firefox"));
  const inWindow = await browserWindow(browser);
  const inSidebar = async (work, ...args) => JSON.parse(await inWindow(askSidebar, String(work), args));
  const sidebarSays = (pattern) =>
    until(async () => pattern.test(await inSidebar(({ document }) => document.body.textContent)));
  const clickButton = () =>
    until(() =>
      inWindow(() => {
        const button = document.querySelector(".webextension-browser-action");
        button?.click();
        return Boolean(button);
      }),
    );
  const page = await browser.newPage();
  const paintedCount = () => page.evaluate(() => CSS.highlights.get("glosa-kept")?.size ?? 0);

  const advert = `<iframe src="${elsewhere.add("Buy lamps")}"></iframe>`;
  await page.goto(site.add(pageOf(LAMPS, { around: `<aside>${FERRY}</aside>${advert}` })));
  await clickButton();
  await until(async () => {
    const seen = await inSidebar(({ document }) => {
      document.querySelector("[data-state=offer] button")?.click();
      return document.querySelector("[data-pass=final]") !== null;
    });
    return seen === true;
  });
  const kept = await inSidebar(({ document }) => document.querySelectorAll(".sentence").length);
  assert.ok(kept >= 4);
  await until(async () => (await paintedCount()) === kept);
  const colour = () => getComputedStyle(document.querySelector("p"), "::highlight(glosa-kept)").backgroundColor;
  assert.notEqual(await page.evaluate(colour), "rgba(0, 0, 0, 0)");
  await inSidebar(({ document }) => [...document.querySelectorAll(".sentence > .prose")].at(-1).click());
  await until(() => page.evaluate(() => scrollY > 0));

  await page.evaluate(() => {
    document.title = "(1) A new message";
    location.assign("#top");
  });
  await until(() => inWindow(() => gBrowser.selectedTab.label.startsWith("(1)")));
  await inSidebar(({ document }) => document.querySelector(".sentence > .prose").click());
  await until(() => page.evaluate(() => CSS.highlights.get("glosa-chosen")?.size === 1));
  assert.equal(await paintedCount(), kept, "neither a new title nor a jump is another page");

  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("aside")));
  await page.click("aside p", { button: "right", offset: { x: 20, y: 8 } });
  await until(() =>
    inWindow(() => {
      const menu = document.getElementById("contentAreaContextMenu");
      const item = menu.state === "open" && menu.querySelector("[label='Summarize the selection']");
      if (item) menu.activateItem(item);
      return Boolean(item);
    }),
  );
  await sidebarSays(/Your selection[\s\S]*words[\s\S]*island/i);
  await until(async () => (await paintedCount()) > 0);

  await page.reload();
  await sidebarSays(/Not summarized yet.*Alt\+Shift\+G/);
  await inWindow(pressShortcut);
  await until(async () => (await paintedCount()) > 0);
  await inWindow(() => SidebarController.hide());
  await until(async () => (await paintedCount()) === 0);

  const pdf = makePdf([stack(["The lighthouse was painted red in the spring."], 72, 100)]);
  await page.goto(site.add((response) => sendPdf(response, pdf), "report.pdf"));
  await clickButton();
  await sidebarSays(/Firefox does not let extensions read a PDF.*drop the file here/);
  await inSidebar((window, text) => {
    const picker = window.document.querySelector("input[type=file]");
    picker.mozSetFileArray([new window.File([text], "report.pdf")]);
    picker.dispatchEvent(new window.Event("change"));
  }, pdf.toString("latin1"));
  await sidebarSays(/The lighthouse was painted red/);
});
