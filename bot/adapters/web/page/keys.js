// Rows of buttons.

import { arrange, element, write } from "./dom.js";

/** @import {Key} from "./wire.js" */

/**
 * @param {Key} key
 * @param {Element | undefined} old What lies in its place.
 */
function nodeFor(key, old) {
  if (key.url) {
    const link = element("a", key.label, "key");
    return Object.assign(link, { href: key.url, target: "_blank", rel: "noreferrer" });
  }
  const button = old instanceof HTMLButtonElement ? old : element("button");
  write(button, key.label);
  button.className = key.style ?? "";
  // A button that is really disabled would lose the focus.
  button.setAttribute("aria-disabled", `${Boolean(key.disabled)}`);
  button.dataset.action = key.action;
  return button;
}

/**
 * Rows count from the bottom, and a button keeps its element, so a redraw does not take its focus.
 * @param {Element} keys
 * @param {Key[][]} rows
 */
export function drawKeys(keys, rows) {
  const old = [...keys.children];
  const drawn = rows.map((buttons, at) => {
    const row = old.at(at - rows.length) ?? element("div", "", "row");
    const nodes = buttons.map((key, place) => nodeFor(key, row.children[place]));
    arrange(row, nodes);
    return row;
  });
  arrange(keys, drawn);
}
