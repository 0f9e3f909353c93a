// Shows the table: players, picture, status and buttons.

import { $, arrange, element, paint, stillness, write } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { drawKeys } from "./keys.js";
import { playBack, tumble } from "./motion.js";
import { speak, toast } from "./notices.js";
import { Slingshot } from "./sling.js";
import { Spots } from "./spots.js";
import { texts } from "./texts.js";
import { Zoom } from "./zoom.js";

/** @import {Player, Press, Table} from "./wire.js" */

const LEAST_CLOSE_UP = 1.8;
// A picture up to this shape leaves room for two rows of keys, and a taller one for one.
const TWO_ROWS_SHAPE = 720 / 760;

const canvas = /** @type {HTMLCanvasElement} */ ($("picture"));

/** @param {Player[]} players */
function drawPlayers(players) {
  const buttons = players.map(({ name, due, you, action }, seat) => {
    const button = /** @type {HTMLElement} */ ($("players").children[seat] ?? element("button"));
    if (!button.children.length) button.append(element("b", `${seat + 1}`), element("span"));
    write(button.children[1], name);
    button.title = [name, you && texts.you, due && texts.due].filter(Boolean).join(", ");
    button.setAttribute("aria-label", button.title);
    button.setAttribute("aria-disabled", `${!action}`);
    button.classList.toggle("due", due);
    button.classList.toggle("you", you);
    button.dataset.action = action;
    return button;
  });
  arrange($("players"), buttons);
}

/**
 * If no line is new and yet the list has changed, the last event has happened again.
 * @param {string[]} before
 * @param {string[]} now
 */
function newEvents(before, now) {
  const unheard = now.filter((line) => !before.includes(line));
  return unheard.length || `${before}` === `${now}` ? unheard : now.slice(-1);
}

export class TableView {
  #zoom = new Zoom($("frame"), () => $("zoom").setAttribute("aria-pressed", `${this.#zoom.scale > 1}`));
  #spots;
  #sling;
  /** @type {Table | undefined} */
  #shown;
  /** @type {ImageBitmap | undefined} */
  #picture;
  #rows = 0;

  /** @param {Press} press */
  constructor(press) {
    this.#spots = new Spots(this.#zoom, press);
    this.#sling = new Slingshot(this.#zoom, press);
    watchGestures(this.#zoom, (from) => this.#sling.pull(from, Boolean(this.#spots.at(from))) ?? this.#spots.trace(from));
    $("zoom").onclick = () => this.#toggleZoom();
  }

  #toggleZoom() {
    if (this.#zoom.scale > 1) return this.#zoom.reset();
    const [x, y] = this.#shown?.sling?.centre ?? [canvas.width / 2, canvas.height / 2];
    const { scale, centre } = this.#spots.closeUp() ?? { scale: 1, centre: { x, y } };
    this.#zoom.set(Math.max(LEAST_CLOSE_UP, scale), centre);
  }

  /**
   * @param {Table} table
   * @param {boolean} hurry Further tables are waiting.
   */
  async show(table, hurry) {
    const moving = !hurry && !stillness.matches && !document.hidden;
    const blob = table.picture?.blob;
    const fresh = typeof blob === "number" ? await createImageBitmap(table.files[blob]) : undefined;
    const focused = document.activeElement;
    if (table.playback && moving) {
      // The words would give away how it ends, so they wait too.
      this.#zoom.reset();
      $("table").classList.add("playing");
      $("table").classList.toggle("urgent", table.urgent);
      if (table.urgent) {
        this.#sling.draw(table.sling, canvas);
        drawKeys($("keys"), table.keys);
      }
      await playBack(canvas, table.playback, table.files).finally(() => $("table").classList.remove("playing"));
    }
    if (fresh || !table.picture) {
      this.#picture?.close();
      this.#picture = fresh;
    }
    const picture = this.#picture;
    if (picture && (fresh || table.playback)) paint(canvas, picture);
    this.#layOut(table);
    this.#tell(table);
    drawPlayers(table.players);
    drawKeys($("keys"), table.keys);
    drawKeys($("table-keys"), [table.tableKeys]);
    this.#spots.draw(table.spots, canvas);
    this.#sling.draw(table.sling, canvas);
    $("zoom").classList.toggle("needed", Boolean(picture && this.#spots.closeUp()));
    this.#shown = table;
    this.#keepFocus(focused);
    if (picture && table.tumble && moving) tumble(canvas, picture, table.tumble.dice, () => this.#picture === picture);
  }

  /**
   * The picture keeps its size and place, however many buttons and words come and go below it.
   * @param {Table} table
   */
  #layOut(table) {
    const { style, classList } = $("table");
    const shape = this.#picture ? this.#picture.width / this.#picture.height : 0;
    const reshaped = style.getPropertyValue("--shape") !== `${shape}`;
    if (reshaped) this.#rows = shape < TWO_ROWS_SHAPE ? 1 : 2;
    this.#rows = Math.max(this.#rows, table.keys.length + (table.sling ? 1 : 0));
    style.setProperty("--shape", `${shape}`);
    style.setProperty("--rows", `${this.#rows}`);
    classList.toggle("bare", !shape);
    classList.toggle("yours", table.yours);
    $("table").hidden = false;
    $("door").hidden = true;
    if (reshaped) this.#zoom.reset();
  }

  /** @param {Table} table */
  #tell({ title, status, text, twin, events, notes, yours }) {
    const before = this.#shown;
    const news = before ? newEvents(before.events, events) : [];
    const newNotes = notes.filter((line) => !before?.notes.includes(line));
    document.title = `${yours ? "● " : ""}${title} · Spieltisch`;
    write($("title"), title);
    $("lines").dataset.title = title;
    write($("status"), status);
    write($("text"), text);
    write($("twin"), twin);
    if (`${[events, notes]}` !== `${[before?.events, before?.notes]}`) {
      const lines = [...events, ...notes].map((line) => element("p", line, "event")).reverse();
      arrange($("lines"), [$("lines").children[0], ...lines]);
    }
    // A hint or a refusal was about the decision before.
    if (before && yours !== before.yours && $("toast").className !== "done") toast();
    const changed = [status !== before?.status && status, text !== before?.text && text];
    speak([...news, ...newNotes, ...changed].filter(Boolean).join("\n"));
  }

  /**
   * If what had the focus is gone, the status holds it until there is something to press again.
   * @param {Element | null} focused
   */
  #keepFocus(focused) {
    if (!(focused instanceof HTMLElement) || focused === document.body || !document.hasFocus()) return;
    const { activeElement } = document;
    if (activeElement !== focused && activeElement !== document.body) return;
    if (focused !== $("words") && focused.isConnected && focused.offsetParent) return focused.focus();
    if (focused.isConnected && !$("table").contains(focused)) return;
    const next = ["#sling:not([hidden]) #by-numbers", ".spot", '#keys [aria-disabled="false"]']
      .map((selector) => document.querySelector(selector))
      .find(Boolean);
    (next instanceof HTMLElement && this.#shown?.yours ? next : $("words")).focus();
  }
}
