// Tells a tap from a drag and a pinch. A tap is left to the button under it.

/**
 * @import {Point} from "./wire.js"
 * @import {Zoom} from "./zoom.js"
 * @typedef {{move: (to: Point) => void, end?: () => void, cancel?: () => void}} Drag
 */

const SLOP_PX = 8;
const WHEEL_PX_TO_DOUBLE = 300;

/** @param {MouseEvent} event */
const placeOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Zoom} zoom
 * @param {Point} from
 * @returns {Drag}
 */
function panning(zoom, from) {
  const held = zoom.toPicture(from);
  return { move: (to) => zoom.set(zoom.scale, held, to) };
}

/**
 * @param {Zoom} zoom
 * @param {Map<number, Point>} fingers
 * @returns {Drag}
 */
function pinching(zoom, fingers) {
  const measure = () => {
    const [a, b] = fingers.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, span: Math.max(1, distance(a, b)) };
  };
  const first = measure();
  const [held, scale] = [zoom.toPicture(first.middle), zoom.scale];
  return {
    move() {
      const { middle, span } = measure();
      zoom.set((scale * span) / first.span, held, middle);
    },
  };
}

/**
 * @param {Zoom} zoom
 * @param {(from: Point) => Drag | undefined} [claim] What a drag from there does, if it is not to pan.
 */
export function watchGestures(zoom, claim) {
  const { frame } = zoom;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {Drag | undefined} */
  let drag;
  let start = { x: 0, y: 0 };
  let dragged = false;

  function cancel() {
    drag?.cancel?.();
    drag = undefined;
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button) return cancel();
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, placeOf(event));
    cancel();
    start = placeOf(event);
    dragged = fingers.size > 1;
    if (dragged) drag = pinching(zoom, fingers);
  });
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, placeOf(event));
    if (!dragged && distance(start, placeOf(event)) > SLOP_PX) {
      drag = claim?.(start) ?? (zoom.scale > 1 ? panning(zoom, start) : undefined);
      dragged = Boolean(drag);
      // The spot that the drag began on may be redrawn, and a mouse may leave the page.
      if (dragged) frame.setPointerCapture(event.pointerId);
    }
    drag?.move(placeOf(event));
  });
  addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId)) return;
    drag?.end?.();
    drag = undefined;
  });
  addEventListener("pointercancel", (event) => fingers.delete(event.pointerId) && cancel());
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  frame.addEventListener("click", (event) => dragged && event.detail && event.stopPropagation(), true);
  frame.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    cancel();
  });
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const at = placeOf(event);
      zoom.set(zoom.scale * 2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), zoom.toPicture(at), at);
    },
    { passive: false },
  );
}
