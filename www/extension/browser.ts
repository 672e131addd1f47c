// What Firefox has in place of Chrome's side panel.
const { sidebarAction } = chrome as { sidebarAction?: { open(): Promise<void> } };

export const isFirefox = sidebarAction !== undefined;

/** Browsers allow this only within the user's gesture: nothing may be awaited before it. */
export function openPanel(windowId: number): Promise<void> {
  return sidebarAction ? sidebarAction.open() : chrome.sidePanel.open({ windowId });
}
