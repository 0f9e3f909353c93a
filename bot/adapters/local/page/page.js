// Keeps the board in sight and sends presses back. Every rule and every text comes from the bot.

import { $, ask, closeAll, closePage, drawPage, openPage, placeToast, toast } from "./overlays.js";
import { draw, element } from "./post.js";
import { closeTable, openTable, wide } from "./touch.js";

/**
 * @import {Texts} from "./overlays.js"
 * @import {Button, Post} from "./post.js"
 * @typedef {{version: number, posts: Post[], language: string, texts: Texts}} Feed
 * @typedef {{text?: string, action?: string, post?: number}} Sent
 * @typedef {object} Reply
 * @property {string} tone
 * @property {string} text
 * @property {Button?} confirm
 * @property {Button?} decline
 * @property {Post?} page
 * @property {boolean} in_place
 * @property {string} [table] A personal link to the touch table.
 */

const NAMES = ["Ann", "Ben", "Cem", "Dana", "Eli", "Fee", "Gus", "Hana"];
const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 24;

const names = /** @type {HTMLSelectElement} */ ($("names"));
const line = /** @type {HTMLInputElement} */ ($("text"));
/** @type {Map<number, HTMLElement>} The chat's posts, other than the one on the stage. */
const logged = new Map();
/** @type {Set<number>} Panels that their player has left for the board. */
const left = new Set();
/** @type {Post[]} */
let posts = [];
/** @type {Texts} */
let texts = {};
/** @type {string | undefined} The table last pressed at, which other tables' boards do not push away. */
let followed;
/** Whether the touch table is to be open. It then follows the board in sight, and the player. */
let touching = wide.matches;
/** @type {string | undefined} The table that it was last opened for. */
let touched;
/** @type {string | undefined} The last notice that was a toast. */
let announced;
let reading = new AbortController();
let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };

/**
 * A lobby, a board or a result. A notice mentions somebody too, but has no picture.
 * @param {Post} post
 */
function isBoard({ message, only, answer }) {
  return Boolean(message.title && message.keys && (message.twin || !message.mentions) && !only && !answer);
}

/** @param {Post} post */
function isPanel({ message, only }) {
  return Boolean(only && message.twin);
}

/** @param {string} [action] A button's payload. */
function tableIn(action) {
  return action?.split(":")[2] || undefined;
}

/** @param {Post} [post] */
function tableOf(post) {
  const buttons = post?.message.keys?.flatMap((group) => group.buttons);
  return buttons?.map((button) => tableIn(button.action)).find(Boolean);
}

/** The player's panel at the table in sight, else its board, else the greeting. */
function onStage() {
  // A lesson that was left has taken its panel with it.
  if (!posts.some((post) => tableOf(post) === followed)) followed = undefined;
  const boards = posts.filter(isBoard);
  const board = boards.findLast((post) => followed && tableOf(post) === followed) ?? boards.at(-1);
  // A table that has no board, such as a lesson, is in front from when it opens until the player turns to another.
  const own = posts.findLast(
    (post) => isPanel(post) && tableOf(post) && !boards.some((each) => tableOf(each) === tableOf(post)));
  if (own && !left.has(own.id) && (followed ? followed === tableOf(own) : own.id > (board?.id ?? 0))) return own;
  // A panel without buttons names no table.
  const panel = posts.findLast(
    (post) => isPanel(post) && (tableOf(post) ? tableOf(post) === tableOf(board) : post.id > (board?.id ?? 0)));
  if (panel && !left.has(panel.id)) return panel;
  return board ?? posts.findLast((post) => post.message.keys && !post.only);
}

/**
 * @param {HTMLElement} article
 * @param {Post} post
 */
function redraw(article, post, note = "") {
  if (article.dataset.version !== `${post.version}`) draw(article, post, note);
  article.dataset.version = `${post.version}`;
}

/** @param {Post} [staged] */
function followWithTable(staged) {
  const table = tableOf(staged);
  if (!touching || !table || table === touched) return;
  const buttons = posts.flatMap((post) => post.message.keys ?? []).flatMap((group) => group.buttons);
  const action = buttons.find((button) => button.action?.startsWith(`1:table:${table}:`))?.action;
  if (!action) return;
  touched = table;
  const name = names.value;
  request({ action }).then(
    (reply) => reply.table && touching && name === names.value && table === touched && openTable(reply.table, texts.table),
    () => {
      touched = undefined;
    },
  );
}

function show() {
  const staged = onStage();
  if (staged) redraw($("stage"), staged);
  $("board").hidden = !staged?.only;
  followWithTable(staged);
  const others = posts.filter((post) => post !== staged);
  for (const [id, article] of logged) {
    if (others.some((post) => post.id === id)) continue;
    article.remove();
    logged.delete(id);
  }
  others.forEach((post, at) => {
    const article = logged.get(post.id) ?? element("article", "", post.author ? "typed" : post.only && "only");
    if (!logged.has(post.id)) $("posts").insertBefore(article, $("posts").children[at] ?? null);
    logged.set(post.id, article);
    redraw(article, post, post.author ?? (post.only && texts.only));
  });
  placeToast();
}

/**
 * On a phone the chat is folded away, so a notice is also a toast.
 * @param {Post[]} fresh
 */
function announce(fresh) {
  const notice = fresh.findLast((post) => !post.author && !post.answer && !isBoard(post) && !post.message.twin);
  if (!notice || $("log").offsetWidth) return;
  $("chat").classList.add("unread");
  // A file is of use only in the chat, and an answer to the player's press comes first.
  const { hidden, className, textContent } = $("toast");
  if (notice.message.file || !(hidden || className === "done" || textContent === announced)) return;
  announced = notice.message.text;
  toast(announced);
}

/** @param {Feed} feed */
function take(feed) {
  const newest = posts.at(-1)?.id ?? Infinity;
  const known = posts.map(tableOf);
  if (feed.posts.some((post) => (isBoard(post) || isPanel(post)) && !known.includes(tableOf(post)))) {
    followed = undefined;
  }
  ({ posts, texts } = feed);
  document.documentElement.lang = feed.language;
  $("you").textContent = texts.you;
  $("board").textContent = `‹ ${texts.board}`;
  $("leave").textContent = `‹ ${texts.chat}`;
  for (const id of ["send", "chat"]) $(id).ariaLabel = texts[id];
  line.placeholder = line.ariaLabel = texts.type;
  show();
  drawPage(texts);
  announce(posts.filter((post) => post.id > newest));
  document.body.dataset.version = `${feed.version}`;
}

async function read() {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  for (let after = ""; !signal.aborted;) {
    try {
      const response = await fetch(`/posts?${new URLSearchParams({ name: names.value, after })}`, { signal });
      if (response.status === 204) continue;
      /** @type {Feed} */
      const feed = await response.json();
      if (!after && !feed.posts.length) send({ text: "/start" });
      take(feed);
      after = `${feed.version}`;
    } catch {
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

/** @param {boolean} open */
function showChat(open) {
  $("chat").ariaExpanded = `${open}`;
  if (open) $("chat").classList.remove("unread");
}

/**
 * @param {Reply} reply
 * @param {Sent} sent
 * @param {DOMRect} from
 */
function react({ tone, text, confirm, decline, page, in_place: inPlace, table }, sent, from) {
  if (table) {
    touching = true;
    touched = tableIn(sent.action) ?? tableOf(onStage());
    openTable(table, texts.table);
  }
  show();
  if (confirm) {
    ask(text, confirm, decline ?? { label: texts.no }, from, ({ action }) => {
      if (action) send({ action, post: sent.post }, from);
    });
    return;
  }
  // With no board or panel in its way, a public post with buttons comes onto the stage by itself.
  const stageIsFree = !posts.some(isBoard) && !onStage()?.only;
  if (page && !(page.id && page.message.keys && stageIsFree)) {
    if (!sent.action) closeAll();
    openPage(page, inPlace, texts);
    // A page may have changed the language.
    if (inPlace) read();
  } else if (tone === "done") {
    closeAll();
  }
  toast(page && tone === "public" ? "" : text, tone);
}

/**
 * @param {Sent} sent
 * @returns {Promise<Reply>} Fails with the cause in words.
 */
async function request(sent) {
  const response = await fetch("/posts", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name: names.value, locale: navigator.language, ...sent }),
  }).catch(() => Promise.reject(new Error(texts.offline)));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {Sent} sent
 * @param {DOMRect} [from] Where the finger is.
 */
async function send(sent, from = line.getBoundingClientRect()) {
  const name = names.value;
  followed = sent.action ? tableIn(sent.action) ?? followed : undefined;
  toast();
  showChat(false);
  document.body.ariaBusy = "true";
  try {
    const reply = await request(sent);
    if (name === names.value) react(reply, sent, from);
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "refused");
    // The line never arrived, so it need not be typed again.
    line.value ||= sent.text ?? "";
  } finally {
    document.body.ariaBusy = "false";
  }
}

function switchPlayer() {
  sessionStorage.setItem("name", names.value);
  closeAll();
  closeTable();
  touched = undefined;
  posts = [];
  for (const node of [$("stage"), document.body]) delete node.dataset.version;
  $("stage").replaceChildren();
  show();
  read();
}

/**
 * The second tap is dropped before anything sees it, whatever has come to lie under the finger.
 * @param {MouseEvent} tap
 */
function dropDoubleTap(tap) {
  // A click by keyboard has no spot.
  if (!tap.detail) return;
  const near = Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < SAME_SPOT_PX;
  if (near && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS) {
    tap.preventDefault();
    tap.stopPropagation();
  } else {
    lastTap = tap;
  }
}

document.addEventListener("click", dropDoubleTap, true);
addEventListener("click", ({ target }) => {
  if (target === $("sheet")) closeAll();
  if (!(target instanceof HTMLElement) || !target.dataset.action) return;
  const post = Number(target.closest("article")?.dataset.post);
  send({ action: target.dataset.action, post }, target.getBoundingClientRect());
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !$("question").hasAttribute("open")) closePage(texts);
});
$("close").onclick = () => closePage(texts);
$("chat").onclick = () => showChat($("chat").ariaExpanded !== "true");
$("leave").onclick = () => {
  touching = false;
  closeTable();
};
$("board").onclick = () => {
  left.add(Number($("stage").dataset.post));
  closeAll();
  show();
};
$("line").onsubmit = (event) => {
  event.preventDefault();
  if (line.value.trim()) send({ text: line.value });
  line.value = "";
};
names.append(...NAMES.map((name) => element("option", name)));
names.value = sessionStorage.getItem("name") ?? NAMES[0];
names.onchange = switchPlayer;
switchPlayer();
