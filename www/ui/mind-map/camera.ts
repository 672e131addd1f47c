export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const MIN_SCALE = 0.1;
const MAX_SCALE = 3;
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 5;
/** How much of the map always stays in view, and how far from the edge a node is shown. */
const KEPT_PIXELS = 120;
const EDGE_PIXELS = 16;
const WHEEL_LINE_PIXELS = 16;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** Pans and zooms `scene` within `viewport`, by drag, wheel and pinch. */
export class Camera {
  readonly #viewport: HTMLElement;
  readonly #scene: HTMLElement;
  readonly #pointers = new Map<number, { x: number; y: number }>();
  #size = { width: 0, height: 0 };
  #x = 0;
  #y = 0;
  #scale = 1;
  #dragging = false;

  constructor(viewport: HTMLElement, scene: HTMLElement) {
    this.#viewport = viewport;
    this.#scene = scene;
    viewport.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    viewport.addEventListener("pointerdown", (event) => {
      if (event.button === 0) this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    viewport.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"] as const) {
      viewport.addEventListener(type, (event) => {
        this.#pointers.delete(event.pointerId);
        this.#dragging &&= this.#pointers.size > 0;
      });
    }
  }

  resize(width: number, height: number): void {
    this.#size = { width, height };
  }

  /** Shows the whole scene, or as much as it can around `centre` without shrinking it below `minScale`. */
  fit(minScale = MIN_SCALE, centre: Box = { x: 0, y: 0, ...this.#size }): void {
    const { clientWidth, clientHeight } = this.#viewport;
    const { width, height } = this.#size;
    this.#scale = clamp(Math.min(clientWidth / width, clientHeight / height), minScale, 1);
    const place = (room: number, length: number, middle: number) => {
      const spare = room - length * this.#scale;
      return spare >= 0 ? spare / 2 : clamp(room / 2 - middle * this.#scale, spare, 0);
    };
    this.#moveTo(
      place(clientWidth, width, centre.x + centre.width / 2),
      place(clientHeight, height, centre.y + centre.height / 2),
      true,
    );
  }

  /** Keeps still on screen what has moved from one place in the scene to another. */
  follow(from: Box, to: Box): void {
    this.#moveTo(this.#x + (from.x - to.x) * this.#scale, this.#y + (from.y - to.y) * this.#scale, true);
  }

  /** Pans as little as brings `box` into view. */
  show(box: Box): void {
    const place = (now: number, start: number, length: number, room: number) => {
      const [startIn, endIn] = [EDGE_PIXELS - start * this.#scale, room - EDGE_PIXELS - (start + length) * this.#scale];
      return clamp(now, Math.min(startIn, endIn), Math.max(startIn, endIn));
    };
    const { clientWidth, clientHeight } = this.#viewport;
    this.#moveTo(place(this.#x, box.x, box.width, clientWidth), place(this.#y, box.y, box.height, clientHeight), true);
  }

  zoom(factor: number): void {
    this.#zoomAt(factor, this.#viewport.clientWidth / 2, this.#viewport.clientHeight / 2, true);
  }

  #zoomAt(factor: number, x: number, y: number, glide: boolean): void {
    const change = clamp(this.#scale * factor, MIN_SCALE, MAX_SCALE) / this.#scale;
    this.#scale *= change;
    this.#moveTo(x + (this.#x - x) * change, y + (this.#y - y) * change, glide);
  }

  #zoomAtPointer(factor: number, clientX: number, clientY: number): void {
    const { left, top } = this.#viewport.getBoundingClientRect();
    this.#zoomAt(factor, clientX - left, clientY - top, false);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    // A pinch on a touchpad arrives as a wheel with Ctrl held.
    if (event.ctrlKey || event.metaKey) {
      this.#zoomAtPointer(Math.exp(-clamp(down, -25, 25) / 100), event.clientX, event.clientY);
    } else this.#moveTo(this.#x - across, this.#y - down, false);
  }

  #drag({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const last = this.#pointers.get(pointerId);
    if (!last || (!this.#dragging && Math.hypot(x - last.x, y - last.y) < DRAG_PIXELS)) return;
    this.#dragging = true;
    // Capture also sends the click that ends the drag to the viewport, not to a node.
    this.#viewport.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, { x, y });
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) {
      this.#moveTo(this.#x + x - last.x, this.#y + y - last.y, false);
      return;
    }
    const spread = Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1);
    this.#zoomAtPointer(spread, other.x, other.y);
  }

  #moveTo(x: number, y: number, glide: boolean): void {
    const within = (at: number, length: number, room: number) => {
      const kept = Math.min(KEPT_PIXELS, length * this.#scale);
      return clamp(at, kept - length * this.#scale, room - kept);
    };
    this.#x = within(x, this.#size.width, this.#viewport.clientWidth);
    this.#y = within(y, this.#size.height, this.#viewport.clientHeight);
    this.#scene.classList.toggle("gliding", glide);
    this.#scene.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.#scale})`;
  }
}
