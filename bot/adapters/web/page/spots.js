// The buttons that lie on the picture.

import { $, arrange, clamp, element } from "./dom.js";
import { distance } from "./gestures.js";
import { tip } from "./notices.js";

/**
 * @import {Drag} from "./gestures.js"
 * @import {Box, Point, Press, Spot} from "./wire.js"
 * @import {Zoom} from "./zoom.js"
 */

const TARGET_PX = 44;
const TRACE_STEP_PX = 3;

/** @param {Box} box */
const middle = ([left, top, right, bottom]) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

export class Spots {
  /** @type {Map<string, {spot: Spot, node: HTMLButtonElement}>} By box, so that a spot that stays keeps its focus. */
  #shown = new Map();
  #zoom;
  #press;

  /**
   * @param {Zoom} zoom
   * @param {Press} press
   */
  constructor(zoom, press) {
    this.#zoom = zoom;
    this.#press = press;
  }

  /**
   * @param {Spot[]} spots
   * @param {{width: number, height: number}} picture
   */
  draw(spots, { width, height }) {
    const old = this.#shown;
    this.#shown = new Map();
    for (const spot of spots) {
      const node = old.get(`${spot.box}`)?.node ?? this.#button(`${spot.box}`);
      const [left, top, right, bottom] = spot.box;
      node.style.left = `${(100 * left) / width}%`;
      node.style.top = `${(100 * top) / height}%`;
      node.style.width = `${(100 * (right - left)) / width}%`;
      node.style.height = `${(100 * (bottom - top)) / height}%`;
      node.classList.toggle("round", spot.shape === "round");
      node.classList.toggle("diamond", spot.shape === "diamond");
      node.classList.toggle("pointed", spot.pointed);
      node.setAttribute("aria-label", spot.label);
      if (typeof spot.chosen === "boolean") node.setAttribute("aria-pressed", `${spot.chosen}`);
      else node.removeAttribute("aria-pressed");
      node.dataset.spot = spot.action;
      this.#shown.set(`${spot.box}`, { spot, node });
    }
    const nodes = [...this.#shown.values()].map(({ node }) => node);
    arrange($("spots"), nodes);
    tip(nodes.find((node) => node.matches(":focus-visible"))?.getAttribute("aria-label") ?? "");
  }

  /** @param {string} key */
  #button(key) {
    const node = element("button", "", "spot");
    const label = () => tip(this.#shown.get(key)?.spot.label);
    node.onclick = (click) => {
      const spot = this.#shown.get(key)?.spot;
      const place = click.detail ? this.#zoom.toPicture({ x: click.clientX, y: click.clientY }) : undefined;
      if (spot) this.#activate(spot, node, place);
    };
    node.onpointerenter = ({ pointerType }) => pointerType === "mouse" && label();
    node.onpointerleave = ({ pointerType }) => pointerType === "mouse" && tip();
    node.onblur = () => tip();
    node.onfocus = () => {
      if (!node.matches(":focus-visible")) return;
      label();
      this.#zoom.reveal(node);
    };
    node.onkeydown = (event) => this.#step(event, key);
    return node;
  }

  /**
   * @param {Spot} spot
   * @param {HTMLElement} node
   * @param {Point} [place] Where a finger touched it.
   */
  #activate(spot, node, place) {
    if (!spot.pointed) return this.#press(spot.action, node);
    const [left, top, right, bottom] = spot.box;
    const { x, y } = place ?? this.#cursor(spot, node);
    this.#press(`${spot.action} ${Math.round(clamp(x, left, right - 1))} ${Math.round(clamp(y, top, bottom - 1))}`, node);
  }

  /**
   * Where the keyboard points in a pointed spot. It starts in the middle.
   * @param {Spot} spot
   * @param {HTMLElement} node
   */
  #cursor({ box: [left, top, right, bottom] }, node) {
    const [x, y] = ["--x", "--y"].map((name) => Number(node.style.getPropertyValue(name) || 0.5));
    return { x: left + x * (right - left), y: top + y * (bottom - top) };
  }

  /**
   * An arrow key goes to the nearest spot that way. In a pointed spot it moves the cursor.
   * @param {KeyboardEvent} event
   * @param {string} key
   */
  #step(event, key) {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const here = this.#shown.get(key);
    if (!way || !here) return;
    event.preventDefault();
    if (here.spot.pointed) {
      ["--x", "--y"].forEach((name, axis) => {
        const share = Number(here.node.style.getPropertyValue(name) || 0.5) + way[axis] / 20;
        here.node.style.setProperty(name, `${clamp(share, 0, 1)}`);
      });
      return;
    }
    const from = middle(here.spot.box);
    const ahead = [...this.#shown.values()].flatMap(({ spot, node }) => {
      const { x, y } = middle(spot.box);
      const along = (x - from.x) * way[0] + (y - from.y) * way[1];
      const aside = Math.abs((x - from.x) * way[1] + (y - from.y) * way[0]);
      return along > 0 ? [{ node, cost: along + 3 * aside }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.node.focus();
  }

  /** @param {Point} point On the screen. */
  at(point) {
    const { x, y } = this.#zoom.toPicture(point);
    return [...this.#shown.values()].find(({ spot: { box } }) => box[0] <= x && x < box[2] && box[1] <= y && y < box[3]);
  }

  /**
   * A drag that begins on a traced spot presses each one that it crosses, once. So does any drag that cannot pan.
   * @param {Point} from
   * @returns {Drag | undefined}
   */
  trace(from) {
    const first = this.at(from);
    const any = [...this.#shown.values()].some(({ spot }) => spot.traced);
    if (first ? !first.spot.traced : !any || this.#zoom.scale > 1) return;
    const crossed = new Set();
    let last = from;
    return {
      move: (to) => {
        // A quick finger reports only a few points of its way.
        const steps = Math.max(1, Math.ceil(distance(last, to) / TRACE_STEP_PX));
        for (let step = 0; step <= steps; step++) {
          const share = step / steps;
          const met = this.at({ x: last.x + (to.x - last.x) * share, y: last.y + (to.y - last.y) * share });
          if (!met?.spot.traced || crossed.has(`${met.spot.box}`)) continue;
          crossed.add(`${met.spot.box}`);
          this.#activate(met.spot, met.node);
        }
        last = to;
      },
    };
  }

  /** The zoom at which every spot is large enough for a finger, and the middle of those that need it. */
  closeUp() {
    const ratio = this.#zoom.ratio / this.#zoom.scale;
    /** @param {Box} box */
    const size = ([left, top, right, bottom]) => Math.min(right - left, bottom - top) * ratio;
    const small = [...this.#shown.values()].map(({ spot }) => spot.box).filter((box) => size(box) < TARGET_PX - 1);
    if (!small.length) return;
    /** @param {"x" | "y"} axis */
    const mean = (axis) => small.reduce((sum, box) => sum + middle(box)[axis], 0) / small.length;
    return { scale: TARGET_PX / Math.min(...small.map(size)), centre: { x: mean("x"), y: mean("y") } };
  }
}
