// What the page says without moving anything: toasts, tips, questions, trouble, and words for a screen reader.

import { $, element, write } from "./dom.js";

/** @import {Key} from "./wire.js" */

const DONE_SHOWN_MS = 3000;
const SPOKEN_KEPT = 8;
// The height of a long question, and how far it keeps from the finger.
const QUESTION_PX = 190;
const CLEAR_PX = 40;

const question = /** @type {HTMLDialogElement} */ ($("question"));
let toastTimer = 0;

/** @param {string} text */
export function speak(text) {
  if (!text) return;
  $("spoken").append(element("p", text));
  if ($("spoken").children.length > SPOKEN_KEPT) $("spoken").firstElementChild?.remove();
}

/** It lies over the status, or on an open sheet. Without a text, it goes away. */
export function toast(text = "", tone = "note") {
  clearTimeout(toastTimer);
  ($("sheet").hidden ? $("words") : $("sheet")).append($("toast"));
  Object.assign($("toast"), { textContent: text, className: tone, hidden: !text });
  if (text && tone === "done") toastTimer = setTimeout(toast, DONE_SHOWN_MS);
  speak(text);
}

/** Says what is under the mouse, in focus, or being aimed. */
export function tip(text = "") {
  write($("tip"), text);
  $("tip").hidden = !text;
}

/** Stays for as long as the table on the screen may be out of date. */
export function trouble(text = "") {
  write($("trouble"), text);
  document.body.classList.toggle("offline", Boolean(text));
}

/**
 * Takes the table away for good, with whatever was private on it.
 * @param {string} reason
 */
export function shutDoor(reason) {
  question.close();
  trouble();
  for (const id of ["table", "sheet"]) $(id).hidden = true;
  $("spoken").replaceChildren();
  $("door").hidden = false;
  $("reason").textContent = reason;
}

/**
 * Opens away from the finger and with the focus on No, so that no second tap or key meets Yes.
 * @param {string} text
 * @param {Key} yes
 * @param {Key} no
 * @param {number} finger How far down the screen the press was.
 * @param {(answer: Key) => void} answered
 */
export function ask(text, yes, no, finger, answered) {
  /** @param {Key} key */
  const answer = (key) => () => {
    question.close();
    answered(key);
  };
  $("asked").textContent = text;
  Object.assign($("yes"), { textContent: yes.label, onclick: answer(yes) });
  Object.assign($("no"), { textContent: no.label, onclick: answer(no) });
  question.oncancel = answer(no);
  const above = finger > Math.min(QUESTION_PX + CLEAR_PX, innerHeight / 2);
  question.style.top = above ? "auto" : `${finger + CLEAR_PX}px`;
  question.style.bottom = above ? `${innerHeight - finger + CLEAR_PX}px` : "auto";
  if (!question.open) question.showModal();
}

$("toast").onclick = () => toast();
