// How a click reaches a panel that may still be opening: the background holds it until the panel collects it.

/** What the reader asked to have summarized. */
export interface Wish {
  tabId: number;
  /** The tab's address at the click. */
  url: string | undefined;
  /** The selected text as the browser reports it, which has lost its paragraphs. */
  selection?: string | undefined;
}

interface Message {
  type: "waiting" | "collect";
  windowId: number;
}

/** For the background. It returns the function that leaves a wish for a window's panel, in memory only. */
export function holdWishes(): (windowId: number, wish: Wish) => void {
  const waiting = new Map<number, Wish>();
  chrome.runtime.onMessage.addListener(({ type, windowId }: Message, sender, respond) => {
    if (type !== "collect" || sender.url !== chrome.runtime.getURL("panel.html")) return;
    respond(waiting.get(windowId));
    waiting.delete(windowId);
  });
  return (windowId, wish) => {
    waiting.set(windowId, wish);
    // It fails when no panel is open yet, and that one collects as it starts.
    chrome.runtime.sendMessage<Message>({ type: "waiting", windowId }).catch(() => {});
  };
}

/** For a panel: hands each wish for its window to `grant`, once. */
export async function collectWishes(windowId: number, grant: (wish: Wish) => void): Promise<void> {
  const collect = async () => {
    const wish = await chrome.runtime.sendMessage<Message, Wish | undefined>({ type: "collect", windowId });
    if (wish) grant(wish);
  };
  chrome.runtime.onMessage.addListener((message: Message) => {
    if (message.type === "waiting" && message.windowId === windowId) void collect();
  });
  await collect();
}
