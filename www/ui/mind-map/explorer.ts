import type { DrawnNode, MindMap, MindMapDrawing, MindNode } from "../../lib/index.js";
import { arrowTarget, el } from "../dom.js";
import type { ViewContext } from "../view.js";
import { type Box, Camera } from "./camera.js";
import { Scene } from "./scene.js";
import { Tree } from "./tree.js";

export const ZOOM_STEP = 1.25;
/** A map opens no smaller than this, so that it can be read at once. */
const LEGIBLE_SCALE = 0.8;
/** A longer passage is opened at its start, not marked whole. */
const MAX_MARKED_SENTENCES = 40;

function around(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** The map as a reader moves through it: what is unfolded, what is selected, and where the camera looks. */
export class Explorer {
  readonly tree: Tree;
  readonly camera: Camera;
  readonly element: HTMLElement;
  readonly #context: ViewContext;
  readonly #scene: Scene;
  readonly #onSelect: (node: MindNode) => void;
  #open: Set<number> | undefined;
  #drawing: MindMapDrawing | undefined;
  #selected: MindNode;
  #marked = new Set<MindNode>();
  #width = 0;
  /** Changes wait their turn, so that keys pressed during a redrawing act on its result. */
  #turn = Promise.resolve();

  constructor(context: ViewContext, map: MindMap, onSelect: (node: MindNode) => void) {
    this.#context = context;
    this.#onSelect = onSelect;
    this.#selected = map.root;
    this.tree = new Tree(map);
    this.#scene = new Scene(this.tree, { lang: context.outline.language });
    this.element = el("div", { class: "mind-viewport", dir: "ltr" }, this.#scene.element);
    this.camera = new Camera(this.element, this.#scene.element);
    this.element.addEventListener("click", (event) => this.#click(event));
    this.element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** The ids of the unfolded nodes. */
  get open(): number[] | undefined {
    return this.#open && [...this.#open];
  }

  /** Lays the map out for the room that it has, now and whenever that changes. */
  async start(): Promise<void> {
    await this.#adapt();
    const observer = new ResizeObserver(() => this.#inTurn(() => this.#adapt()));
    observer.observe(this.element);
    this.#context.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Unfolds the way to `node` and selects it. Returns what it unfolded, which a later call can take as `refold`. */
  goTo(node: MindNode, refold: number[] = []): number[] {
    for (const id of refold) this.#open?.delete(id);
    const unfolded = this.tree.ancestors(node).flatMap(({ id }) => (this.#open?.has(id) ? [] : [id]));
    for (const id of unfolded) this.#open?.add(id);
    this.#inTurn(async () => {
      await this.#redraw();
      this.#select(node);
    });
    return unfolded;
  }

  /** Folds the map back to how it opened. */
  reset(): void {
    this.#inTurn(async () => {
      this.#open = undefined;
      await this.#frame();
    });
  }

  mark(nodes: MindNode[]): void {
    this.#marked = new Set(nodes);
    this.#decorate();
  }

  focus(): void {
    this.#inTurn(() => this.#scene.item(this.#selected.id)?.focus({ preventScroll: true }));
  }

  #inTurn(change: () => void | Promise<void>): void {
    const { signal, fail } = this.#context;
    this.#turn = this.#turn.then(change).catch((error) => void (signal.aborted || fail(error)));
  }

  async #adapt(): Promise<void> {
    const width = this.element.clientWidth;
    if (width === 0 || width === this.#width) return;
    this.#width = width;
    await this.#frame();
  }

  async #frame(): Promise<void> {
    const { width, height } = await this.#redraw();
    // Shrinking only pays where it saves panning.
    const fitsWhole = height * LEGIBLE_SCALE <= this.element.clientHeight;
    const readable = fitsWhole ? LEGIBLE_SCALE : Math.max(LEGIBLE_SCALE, Math.min(1, this.#width / width));
    this.camera.fit(readable, this.#drawn(this.#selected));
  }

  async #redraw(): Promise<MindMapDrawing> {
    const { doc, signal } = this.#context;
    const drawing = await doc.drawMindMap({ open: this.open, width: this.#width, signal });
    this.#open ??= new Set(drawing.nodes.filter(({ open }) => open).map(({ id }) => id));
    this.#drawing = drawing;
    this.#scene.draw(drawing);
    this.camera.resize(drawing.width, drawing.height);
    const line = [this.#selected, ...this.tree.ancestors(this.#selected)];
    this.#selected = line.find((node) => this.#drawn(node)) ?? this.#selected;
    this.#decorate();
    return drawing;
  }

  #drawn(node: MindNode): DrawnNode | undefined {
    return this.#drawing?.nodes.find(({ id }) => id === node.id);
  }

  #decorate(): void {
    for (const { id } of this.#drawing?.nodes ?? []) {
      const [item, node] = [this.#scene.item(id), this.tree.nodes[id]];
      if (!item || !node) continue;
      item.tabIndex = node === this.#selected ? 0 : -1;
      item.ariaSelected = String(node === this.#selected);
      item.classList.toggle("found", this.#marked.has(node));
    }
  }

  #select(node: MindNode | undefined): void {
    const drawn = node && this.#drawn(node);
    if (!drawn) return;
    this.#selected = node;
    this.#decorate();
    if (this.element.contains(document.activeElement)) this.#scene.item(node.id)?.focus({ preventScroll: true });
    this.camera.show(drawn);
    this.#onSelect(node);
  }

  async #setOpen(node: MindNode, open: boolean): Promise<void> {
    if (node.children.length === 0 || node.kind === "root" || this.#open?.has(node.id) === open) return;
    if (open) this.#open?.add(node.id);
    else this.#open?.delete(node.id);
    const before = this.#drawn(node);
    await this.#redraw();
    const after = this.#drawn(node);
    if (!before || !after) return;
    this.camera.follow(before, after);
    this.camera.show(around([node, ...node.children].flatMap((shown) => this.#drawn(shown) ?? [])));
  }

  #reveal({ kind, sentences, best }: MindNode): void {
    const [first = best, last = best] = [sentences[0], sentences.at(-1)];
    if (kind === "concept" || kind === "sentence") this.#context.reveal(best);
    else this.#context.reveal(first, last - first < MAX_MARKED_SENTENCES ? last : first);
  }

  #click({ target }: MouseEvent): void {
    const node = this.#scene.nodeAt(target);
    if (!node) return;
    const onKnob = (target as Element).matches(".mind-knob");
    if (!onKnob) this.#reveal(node);
    this.#inTurn(() => {
      this.#select(node);
      return this.#setOpen(node, !onKnob || !this.#open?.has(node.id));
    });
  }

  #key(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isOpen = () => this.#open?.has(this.#selected.id) ?? false;
    const step = () => {
      const nodes = this.#drawing?.nodes ?? [];
      const place = nodes.findIndex(({ id }) => id === this.#selected.id);
      const target = nodes[arrowTarget(event, "block", place, nodes.length) ?? place];
      this.#select(target && this.tree.nodes[target.id]);
    };
    const actions: Record<string, () => void | Promise<void>> = {
      ArrowUp: step,
      ArrowDown: step,
      Home: step,
      End: step,
      ArrowRight: () => (isOpen() ? this.#select(this.#selected.children[0]) : this.#setOpen(this.#selected, true)),
      ArrowLeft: () =>
        isOpen() ? this.#setOpen(this.#selected, false) : this.#select(this.tree.parent(this.#selected)),
      " ": () => this.#setOpen(this.#selected, !isOpen()),
      Enter: () => this.#reveal(this.#selected),
      "+": () => this.camera.zoom(ZOOM_STEP),
      "=": () => this.camera.zoom(ZOOM_STEP),
      "-": () => this.camera.zoom(1 / ZOOM_STEP),
      "0": () => this.camera.fit(),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    this.#inTurn(action);
  }
}
