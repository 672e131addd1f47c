// Chrome has the first, and Firefox the second.
const { sidePanel, sidebarAction } = chrome as typeof chrome & { sidebarAction?: { open(): Promise<void> } };

export const isFirefox = sidebarAction !== undefined;

/** Browsers allow this only within the user's gesture: nothing may be awaited before it. */
export function openPanel(windowId: number): Promise<void> {
  return sidebarAction ? sidebarAction.open() : sidePanel.open({ windowId });
}
