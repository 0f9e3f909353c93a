// Shows at once that a tap was felt, and makes one press of a double tap.

import { element } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const SAME_PLACE_PX = 24;
// Small spots lie so close that a quick tap on the next one is meant.
const SAME_SPOT_PX = 10;
const RIPPLE_MS = 400;

let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
/** @type {Element[]} The other spots that were there at the last tap. */
let neighbours = [];
/** What the finger came down on. */
let aimedAt = { node: /** @type {Element | null} */ (null), label: "" };

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** @param {MouseEvent} tap */
function sift(tap) {
  // A click by keyboard has no place.
  if (!tap.detail) return;
  const button = buttonOf(tap);
  const reach = button && neighbours.includes(button) ? SAME_SPOT_PX : SAME_PLACE_PX;
  const near = Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < reach;
  const relabelled = button && button === aimedAt.node && button.textContent !== aimedAt.label;
  if (relabelled || (near && tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS)) return drop(tap);
  last = tap;
  neighbours = [...document.querySelectorAll(".spot")].filter((spot) => spot !== button);
}

/** @param {PointerEvent} touch */
function feel(touch) {
  const node = buttonOf(touch);
  aimedAt = { node, label: node?.textContent ?? "" };
  if (!node?.matches(".spot")) return;
  // The finger hides a small spot, so the ring is wider than a finger.
  const ring = element("div", "", "ripple");
  Object.assign(ring.style, { left: `${touch.clientX}px`, top: `${touch.clientY}px` });
  document.body.append(ring);
  setTimeout(() => ring.remove(), RIPPLE_MS);
}

export function watchTaps() {
  document.addEventListener("click", sift, true);
  document.addEventListener("pointerdown", feel, true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), true);
  // Safari shows `:active` only on a page that listens for touches.
  document.addEventListener("touchstart", () => {}, { passive: true });
}
