// What lies over the board without moving it: toasts, questions and pages.

import { draw } from "./post.js";

/**
 * @import {Button, Post} from "./post.js"
 * @typedef {Record<string, string>} Texts
 */

const DONE_SHOWN_MS = 2500;
// The height of a long question, and how far it keeps from the finger.
const QUESTION_PX = 200;
const CLEAR_PX = 32;

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const question = /** @type {HTMLDialogElement} */ ($("question"));
/** @type {Post[]} The open pages. The last is in front. */
const pages = [];
let toastTimer = 0;

/** A toast lies just above the buttons, or above an open page. One that only says "done" covers no words. */
export function placeToast() {
  const { style, offsetHeight, className } = $("toast");
  const frame = $("stage").getBoundingClientRect();
  const below = pages.length ? $("sheet").firstElementChild : $("stage").lastElementChild;
  const top = Math.max(frame.top, (below?.getBoundingClientRect().top ?? frame.bottom) - offsetHeight);
  const words = $("stage").querySelector(".caption > :last-child")?.getBoundingClientRect().bottom ?? 0;
  style.top = `${top - frame.top}px`;
  style.visibility = className === "done" && top < words ? "hidden" : "";
}

/** Without a text, it takes the toast away. */
export function toast(text = "", tone = "note") {
  clearTimeout(toastTimer);
  Object.assign($("toast"), { textContent: text, className: tone, hidden: !text });
  if (tone === "done") toastTimer = setTimeout(toast, DONE_SHOWN_MS);
  placeToast();
}

/**
 * Opens away from the pressed button, so that a second tap meets neither Yes nor No.
 * @param {string} text
 * @param {Button} yes
 * @param {Button} no
 * @param {{top: number, bottom: number}} pressed
 * @param {(answer: Button) => void} answered
 */
export function ask(text, yes, no, pressed, answered) {
  $("asked").textContent = text;
  $("yes").textContent = yes.label;
  $("no").textContent = no.label;
  const { left, width } = $("stage").getBoundingClientRect();
  const above = pressed.top > QUESTION_PX + CLEAR_PX;
  Object.assign(question.style, {
    left: `${left + width / 2}px`,
    top: above ? "auto" : `${pressed.bottom + CLEAR_PX}px`,
    bottom: above ? `${innerHeight - pressed.top + CLEAR_PX}px` : "auto",
  });
  question.returnValue = "";
  question.onclose = () => answered(question.returnValue === "yes" ? yes : no);
  question.showModal();
}

/** @param {Texts} texts */
export function drawPage(texts) {
  const page = pages.at(-1);
  $("sheet").hidden = !page;
  $("stage").inert = Boolean(page);
  if (page) {
    $("whose").textContent = page.only ? texts.only : "";
    $("close").textContent = pages.length > 1 ? `‹ ${texts.back}` : `✕ ${texts.close}`;
    draw($("page"), page);
  } else {
    $("page").replaceChildren();
  }
  placeToast();
}

/**
 * @param {Post} page
 * @param {boolean} inPlace It takes the place of the page in front.
 * @param {Texts} texts
 */
export function openPage(page, inPlace, texts) {
  if (inPlace) pages.pop();
  else $("page").replaceChildren();
  pages.push(page);
  drawPage(texts);
  if (!inPlace) $("close").focus();
}

/** @param {Texts} texts */
export function closePage(texts) {
  pages.pop();
  drawPage(texts);
}

export function closeAll() {
  question.onclose = null;
  question.close();
  pages.length = 0;
  drawPage({});
  toast();
}

$("toast").onclick = () => toast();
addEventListener("resize", placeToast);
// A picture that arrives moves the caption, and an open page's upper edge.
document.addEventListener("load", placeToast, true);
