// Pull back and let go, or set angle and power by sliders. The arrow shows the aim, and knows nothing of the outcome.

import { $, arrange, clamp, element, write } from "./dom.js";
import { distance } from "./gestures.js";
import { tip, toast } from "./notices.js";
import { texts } from "./texts.js";

/**
 * @import {Drag} from "./gestures.js"
 * @import {Point, Press, Sling} from "./wire.js"
 * @import {Zoom} from "./zoom.js"
 * @typedef {{angle: number, power: number}} Aim
 */

// On the screen: a pull that ends inside the first is called off, and one as long as the second has full power.
const REST_PX = 16;
const FULL_PX = 136;
const SHORTEST_FULL_PX = 56;
const GRIP_PX = 28;
// In the picture.
const ARROW = { shortest: 44, longest: 190, head: 30, width: 7 };

const angleInput = /** @type {HTMLInputElement} */ ($("angle"));
const powerInput = /** @type {HTMLInputElement} */ ($("power"));

/**
 * @param {string} id
 * @param {Record<string, string | number>} attributes
 */
function shape(id, attributes) {
  for (const [name, value] of Object.entries(attributes)) $(id).setAttribute(name, `${value}`);
}

/**
 * Where the screen ends before a full pull does, a shorter one has full power.
 * @param {Point} from
 * @param {Point} to
 * @returns {Aim | undefined}
 */
function aimOf(from, to) {
  const length = distance(from, to);
  if (length <= REST_PX) return;
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const room = Math.min(
    (x > 0 ? innerWidth - from.x : from.x) / Math.abs(x),
    (y > 0 ? innerHeight - from.y : from.y) / Math.abs(y),
  );
  const full = clamp(room - 6 || FULL_PX, SHORTEST_FULL_PX, FULL_PX);
  return {
    angle: (Math.round((Math.atan2(-x, y) * 180) / Math.PI) + 360) % 360,
    power: clamp(Math.round((100 * (length - REST_PX)) / (full - REST_PX)), 1, 100),
  };
}

export class Slingshot {
  /** @type {Sling | null} */
  #sling = null;
  #technique = 0;
  #zoom;
  #press;

  /**
   * @param {Zoom} zoom
   * @param {Press} press
   */
  constructor(zoom, press) {
    this.#zoom = zoom;
    this.#press = press;
    $("spots").onclick = ({ target }) => target === $("spots") && this.#sling && toast(texts.pullAnywhere);
    $("by-numbers").onclick = () => {
      this.#showNumbers(Boolean($("numbers").hidden));
      angleInput.focus();
    };
    $("numbers").oninput = () => this.#drawAim(this.#numbers());
    $("numbers").onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      this.#showNumbers(false);
      $("by-numbers").focus();
    };
    $("numbers").onsubmit = (event) => {
      event.preventDefault();
      this.#release(this.#numbers());
    };
  }

  /**
   * @param {Sling | null} sling
   * @param {{width: number, height: number}} picture
   */
  draw(sling, { width, height }) {
    const fresh = sling?.action !== this.#sling?.action;
    this.#sling = sling;
    $("sling").hidden = !sling;
    $("frame").classList.toggle("slinging", Boolean(sling));
    if (fresh) {
      this.#technique = 0;
      this.#showNumbers(false);
    }
    if (!sling) return;
    $("sling").setAttribute("aria-label", sling.label);
    shape("aim", { viewBox: `0 0 ${width} ${height}` });
    shape("halo", { cx: sling.centre[0], cy: sling.centre[1], r: sling.radius + 10 });
    this.#drawTechniques();
  }

  #drawTechniques() {
    const buttons = (this.#sling?.techniques ?? []).map(([label], at) => {
      const button = /** @type {HTMLElement} */ ($("techniques").children[at] ?? element("button"));
      write(button, label);
      button.setAttribute("aria-pressed", `${at === this.#technique}`);
      button.onclick = () => {
        this.#technique = at;
        this.#drawTechniques();
      };
      return button;
    });
    arrange($("techniques"), buttons);
  }

  #numbers() {
    const [angle, power] = [angleInput.valueAsNumber, powerInput.valueAsNumber];
    angleInput.setAttribute("aria-valuetext", texts.degrees.replace("{angle}", `${angle}`));
    return { angle, power };
  }

  /** @param {boolean} open */
  #showNumbers(open) {
    $("numbers").hidden = !open;
    $("by-numbers").setAttribute("aria-expanded", `${open}`);
    this.#drawAim(open ? this.#numbers() : undefined);
  }

  /** @param {Aim} [aim] */
  #drawAim(aim) {
    $("aim").classList.toggle("aiming", Boolean(aim));
    if (!aim || !this.#sling) return;
    const { centre, radius } = this.#sling;
    const { shortest, longest, head, width } = ARROW;
    const tail = -radius - 4;
    const point = tail - shortest - ((longest - shortest) * aim.power) / 100;
    const [neck, barb] = [point + head, head * 0.62];
    shape("arrow", {
      d: `M${-width / 2} ${tail}L${-width} ${neck}H${-barb}L0 ${point}L${barb} ${neck}H${width}L${width / 2} ${tail}Z`,
      transform: `translate(${centre}) rotate(${aim.angle})`,
      fill: `hsl(${46 - 0.42 * aim.power} 92% 56%)`,
    });
    $("angle").parentElement?.setAttribute("data-value", `${aim.angle}°`);
    $("power").parentElement?.setAttribute("data-value", `${aim.power}`);
  }

  /** @param {Aim} aim */
  #release({ angle, power }) {
    if (!this.#sling) return;
    const { action, techniques } = this.#sling;
    this.#press(`${action} ${angle} ${power} ${techniques[this.#technique]?.[1] ?? ""}`.trimEnd(), $("halo"));
  }

  /**
   * A piece at the screen's edge leaves no room behind it, so a pull may begin anywhere that need not pan.
   * @param {Point} from
   * @param {boolean} onSpot
   * @returns {Drag | undefined}
   */
  pull(from, onSpot) {
    const sling = this.#sling;
    if (!sling) return;
    const zoom = this.#zoom;
    const piece = zoom.toScreen({ x: sling.centre[0], y: sling.centre[1] });
    const gripped = distance(from, piece) <= Math.max(GRIP_PX, sling.radius * zoom.ratio);
    if (!gripped && (onSpot || zoom.scale > 1)) return;
    const origin = gripped ? piece : from;
    const rest = zoom.toPicture(origin);
    /** @type {Aim | undefined} */
    let aim;
    let pulled = 0;
    const cancel = () => {
      $("aim").classList.remove("pulling");
      this.#drawAim($("numbers").hidden ? undefined : this.#numbers());
      tip();
    };
    shape("rest", { cx: rest.x, cy: rest.y, r: REST_PX / zoom.ratio });
    $("aim").classList.add("pulling");
    toast();
    return {
      move: (to) => {
        const finger = zoom.toPicture(to);
        // A finger that came down beside the piece and only slipped has not pulled.
        pulled = Math.max(pulled, distance(from, to));
        aim = pulled > REST_PX ? aimOf(origin, to) : undefined;
        shape("band", { d: `M${rest.x} ${rest.y}L${finger.x} ${finger.y}` });
        this.#drawAim(aim);
        const pulling = texts.pulling.replace("{angle}", `${aim?.angle}`).replace("{power}", `${aim?.power}`);
        tip(aim ? pulling : texts.resting);
      },
      end: () => {
        cancel();
        if (aim && this.#sling?.action === sling.action) this.#release(aim);
      },
      cancel,
    };
  }
}
