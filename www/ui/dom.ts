// Strings only ever become text nodes or attribute values here, so a document's text cannot become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  setChildren(element, children);
  return element;
}

export function setChildren(element: Element, children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function el<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(content: Child | Child[], act: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, ...[content].flat());
  element.addEventListener("click", act);
  return element;
}

/** The browser would otherwise store what is typed, or send it to a spelling service. */
export function textBox(attributes: Attributes): HTMLInputElement {
  return el("input", { type: "text", dir: "auto", autocomplete: "off", spellcheck: "false", ...attributes });
}

/** Makes running text act as a button. Unlike a real button's, its words can still be selected and copied. */
export function pressable<T extends HTMLElement>(element: T, act: () => void): T {
  element.role = "button";
  element.tabIndex = 0;
  element.addEventListener("click", () => {
    if (!isSelectingIn(element)) act();
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  });
  return element;
}

/** A click that ends a drag over text is not a press. */
export function isSelectingIn(element: Element): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && selection.containsNode(element, true);
}

/** Where Home, End and the arrow keys along `axis` lead from `index` among `count` items that run as `flow`'s text does. */
export function arrowTarget(
  event: KeyboardEvent,
  axis: "inline" | "block",
  index: number,
  count: number,
  flow = event.target as Element,
) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return undefined;
  const inline = flow.matches(":dir(rtl)") ? ["Right", "Left"] : ["Left", "Right"];
  const [back, forward] = axis === "inline" ? inline : ["Up", "Down"];
  const target = { [`Arrow${back}`]: index - 1, [`Arrow${forward}`]: index + 1, Home: 0, End: count - 1 }[event.key];
  if (target === undefined) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, target));
}

/** Scrolls an element to the middle of its pane, unless all of it can already be seen. */
export function bringIntoView(element: Element | undefined): void {
  if (!element) return;
  const lines = [...element.getClientRects()];
  const [first, last] = [lines[0], lines.at(-1)];
  const shows = (line: DOMRect, y: number) => element.contains(document.elementFromPoint(line.x + line.width / 2, y));
  if (first && last && shows(first, first.top + 1) && shows(last, last.bottom - 1)) return;
  element.scrollIntoView({ block: "center" });
}

let lastId = 0;

export function uniqueId(): string {
  return `glosa-${++lastId}`;
}

/** Lets the browser paint and handle input. Unlike a timer, it is not slowed in a background tab. */
export function yieldToBrowser(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
