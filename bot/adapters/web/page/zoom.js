// Enlarges and shifts a picture inside its frame.

import { clamp } from "./dom.js";

/** @import {Point} from "./wire.js" */

const MOST = 5;
const MARGIN_PX = 12;

export class Zoom {
  scale = 1;
  #x = 0;
  #y = 0;
  #layer;
  #canvas;
  #changed;

  /**
   * @param {HTMLElement} frame
   * @param {() => void} [changed]
   */
  constructor(frame, changed) {
    this.frame = frame;
    this.#layer = /** @type {HTMLElement} */ (frame.firstElementChild);
    this.#canvas = /** @type {HTMLCanvasElement} */ (frame.querySelector("canvas"));
    this.#changed = changed;
    addEventListener("resize", () => this.pan(0, 0));
  }

  /** How many of the screen's pixels one of the picture's takes. */
  get ratio() {
    return (this.frame.getBoundingClientRect().width * this.scale) / this.#canvas.width;
  }

  /**
   * @param {Point} point On the screen.
   * @returns {Point} In the picture.
   */
  toPicture({ x, y }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: (x - left - this.#x) / this.ratio, y: (y - top - this.#y) / this.ratio };
  }

  /**
   * @param {Point} point In the picture.
   * @returns {Point} On the screen.
   */
  toScreen({ x, y }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: left + this.#x + x * this.ratio, y: top + this.#y + y * this.ratio };
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { width, height } = this.frame.getBoundingClientRect();
    this.#x = clamp(this.#x + right, width * (1 - this.scale), 0);
    this.#y = clamp(this.#y + down, height * (1 - this.scale), 0);
    this.#layer.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.scale})`;
    this.frame.style.setProperty("--zoom", `${this.scale}`);
    this.frame.classList.toggle("zoomed", this.scale > 1);
    this.#changed?.();
  }

  /**
   * @param {number} scale
   * @param {Point} held The point of the picture that comes to lie at `at`.
   * @param {Point} [at] On the screen. The frame's middle, if none is given.
   */
  set(scale, held, at) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    this.scale = clamp(scale, 1, MOST);
    const now = this.toScreen(held);
    this.pan((at?.x ?? left + width / 2) - now.x, (at?.y ?? top + height / 2) - now.y);
  }

  reset() {
    this.scale = 1;
    this.pan(0, 0);
  }

  /** @param {Element} node */
  reveal(node) {
    const [inner, outer] = [node, this.frame].map((each) => each.getBoundingClientRect());
    /** @type {(before: number, after: number) => number} */
    const shift = (before, after) => (before > 0 ? before + MARGIN_PX : after < 0 ? after - MARGIN_PX : 0);
    this.pan(
      shift(outer.left - inner.left, outer.right - inner.right),
      shift(outer.top - inner.top, outer.bottom - inner.bottom),
    );
  }
}
