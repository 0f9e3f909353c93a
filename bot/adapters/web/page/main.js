// Joins the parts. Every rule, and every text about the game, comes from the bot.

import { Connection } from "./connection.js";
import { $ } from "./dom.js";
import { enter, storedToken } from "./entry.js";
import { ask, shutDoor, speak, toast, trouble } from "./notices.js";
import { closeSheets, openSheet } from "./sheet.js";
import { TableView } from "./table.js";
import { watchTaps } from "./taps.js";
import { tick } from "./telegram.js";
import { loadTexts, texts } from "./texts.js";

/** @import {Answer, Message, Press, Table} from "./wire.js" */

// With more tables waiting than this, the page catches up instead of playing them back.
const MOST_BEHIND = 3;

/** @type {Connection | undefined} */
let connection;
/** @type {Map<string, {from: Element, finger: number}>} Presses that await their answer, by id. */
const pressed = new Map();
/** @type {number | undefined} How far down the screen the last touch was, unless a key has been pressed since. */
let touchedAt;
let showing = Promise.resolve();
let behind = 0;
let busyText = "";
let refused = false;

function noteWork() {
  document.body.dataset.busy = `${pressed.size + behind > 0}`;
}

/** @type {Press} */
function press(action, from) {
  if (!connection?.live) return toast(texts.notSent, "refused");
  const { top, height } = from.getBoundingClientRect();
  pressed.set(connection.press(action), { from, finger: touchedAt ?? top + height / 2 });
  from.setAttribute("data-pressed", "");
  toast();
  tick();
  noteWork();
}

const view = new TableView(press);

/** @param {Answer} answer */
async function react({ id, tone, text, confirm, decline, dismiss, inPlace, page, files }) {
  const sent = pressed.get(id);
  if (!sent) return;
  const { from, finger } = sent;
  from.removeAttribute("data-pressed");
  if (confirm) {
    ask(text, confirm, decline ?? { label: texts.no }, finger, ({ action }) => action && press(action, from));
  } else if (page) {
    await openSheet(page, files, inPlace);
    if (tone !== "public") toast(text, tone);
  } else {
    if (dismiss || tone === "done") closeSheets();
    // The picture shows what a move or a choice did.
    const shown = tone === "done" && !from.closest("#sheet, footer");
    if (shown) speak(text);
    else toast(text, tone);
  }
  pressed.delete(id);
  noteWork();
}

/** @param {Table} table */
function show(table) {
  busyText = "";
  if (document.body.classList.contains("offline")) toast();
  trouble();
  behind++;
  noteWork();
  showing = showing
    .then(() => loadTexts(table.language))
    .then(() => (refused ? undefined : view.show(table, behind > MOST_BEHIND)))
    .catch(reportError)
    .finally(() => {
      behind--;
      noteWork();
    });
}

/** @param {string} [reason] */
function refuse(reason) {
  refused = true;
  storedToken("");
  shutDoor(reason || texts.noLink);
  showing.then(() => shutDoor(reason || texts.noLink));
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "table") show(message);
  if (message.type === "answer") react(message);
  if (message.type === "refused") refuse(message.text);
  if (message.type === "busy") {
    busyText = message.text;
    trouble(busyText);
  }
  if (message.type === "token") {
    storedToken(message.token);
    closeSheets();
  }
}

watchTaps();
addEventListener("pointerdown", ({ clientY }) => {
  touchedAt = clientY;
});
addEventListener("keydown", ({ key }) => {
  touchedAt = undefined;
  if (key === "Escape") toast();
});
addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button?.dataset.action || button.getAttribute("aria-disabled") === "true") return;
  press(button.dataset.action, button);
});
// A new link that is opened in this tab differs only in its fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

const [{ token, error }] = await Promise.all([enter((cause) => trouble(cause ?? texts.offline)), loadTexts()]);
if (token) {
  $("reason").textContent = texts.opening;
  connection = new Connection(token, receive, () => trouble(busyText || texts.offline));
} else {
  refuse(error);
}
