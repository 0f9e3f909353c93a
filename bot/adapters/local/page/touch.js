// The touch table in a frame: beside the chat on a wide screen, and in its place on a phone.

import { $ } from "./overlays.js";
import { element } from "./post.js";

// Where the framed page keeps its token. It shares this tab's storage.
const TOKEN = "table-token";

export const wide = matchMedia("(min-width: 860px)");

/** @param {string} address A personal link. */
export function openTable(address, title = "") {
  $("touch").replaceChildren(Object.assign(element("iframe"), { src: address, title }));
  document.body.classList.add("touching");
  $("leave").hidden = false;
}

/** Nothing of the player's stays behind: neither the page nor its token. */
export function closeTable() {
  $("touch").replaceChildren();
  sessionStorage.removeItem(TOKEN);
  document.body.classList.remove("touching");
  $("leave").hidden = true;
}
