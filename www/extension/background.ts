import { openPanel } from "./browser.js";
import { holdWishes } from "./wishes.js";

const leaveWish = holdWishes();

async function summarize(clicked: chrome.tabs.Tab | undefined, selection?: string): Promise<void> {
  // A menu in a built-in viewer, such as that for PDFs, may name no real tab.
  const known = clicked && clicked.windowId >= 0 ? clicked : undefined;
  const opening = openPanel(known?.windowId ?? chrome.windows.WINDOW_ID_CURRENT);
  const [tab] = known ? [known] : await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (tab?.id !== undefined) leaveWish(tab.windowId, { tabId: tab.id, url: tab.url, selection });
  await opening;
}

// The browser's own `openPanelOnActionClick` would open the panel without granting activeTab.
chrome.action.onClicked.addListener((tab) => void summarize(tab));
chrome.contextMenus.onClicked.addListener(({ selectionText, pageUrl }, tab) => {
  // What is selected in the panel itself is no part of the tab.
  if (pageUrl !== chrome.runtime.getURL("panel.html")) void summarize(tab, selectionText);
});

chrome.runtime.onInstalled.addListener(async () => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "selection", title: "Summarize the selection", contexts: ["selection"] });
});
