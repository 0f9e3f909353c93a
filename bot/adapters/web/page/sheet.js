// Pages such as More, the rules or another player's board, which lie over the table.

import { $, paint } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { drawKeys } from "./keys.js";
import { toast } from "./notices.js";
import { texts } from "./texts.js";
import { Zoom } from "./zoom.js";

/** @import {Page} from "./wire.js" */

const CLOSE_UP = 2.2;

const canvas = /** @type {HTMLCanvasElement} */ ($("sheet-picture"));
const zoom = new Zoom($("sheet-frame"));
/** @type {{page: Page, picture?: ImageBitmap}[]} The last is in front. */
const open = [];
/** @type {Element | null} What gets the focus back. */
let opener = null;

function draw() {
  const front = open.at(-1);
  $("sheet").hidden = !front;
  $("table").inert = Boolean(front);
  toast();
  if (!front) {
    if (opener instanceof HTMLElement) opener.focus();
    return;
  }
  const { page, picture } = front;
  $("sheet-title").textContent = page.title;
  $("sheet-text").textContent = page.text;
  $("sheet-twin").textContent = picture ? "" : page.twin;
  $("close").textContent = open.length > 1 ? `‹ ${texts.back}` : `✕ ${texts.close}`;
  $("sheet-frame").hidden = !picture;
  if (picture) {
    paint(canvas, picture);
    canvas.setAttribute("aria-label", page.twin);
    $("sheet").style.setProperty("--shape", `${picture.width / picture.height}`);
  }
  $("sheet").style.setProperty("--rows", `${page.keys.length}`);
  drawKeys($("sheet-keys"), page.keys);
  zoom.reset();
}

/**
 * @param {Page} page
 * @param {Blob[]} files
 * @param {boolean} inPlace It takes the place of the page in front.
 */
export async function openSheet(page, files, inPlace) {
  const picture = page.picture === null ? undefined : await createImageBitmap(files[page.picture]);
  if (!open.length) opener = document.activeElement;
  if (inPlace) open.pop();
  open.push({ page, picture });
  draw();
  $("sheet-body").scrollTop = 0;
  if (!inPlace || !$("sheet").contains(document.activeElement)) $("sheet-body").focus();
}

export function closeSheets() {
  if (open.splice(0).length) draw();
}

function back() {
  if (open.pop()) draw();
}

watchGestures(zoom);
$("sheet-frame").addEventListener("click", ({ clientX: x, clientY: y }) => {
  zoom.set(zoom.scale > 1 ? 1 : CLOSE_UP, zoom.toPicture({ x, y }), { x, y });
});
$("close").onclick = back;
$("sheet").onclick = ({ target }) => target === $("sheet") && closeSheets();
addEventListener("keydown", ({ key }) => key === "Escape" && !$("question").hasAttribute("open") && back());
