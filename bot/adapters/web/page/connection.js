// The socket. It comes back by itself, and sends each press until that is answered.

/** @import {Message} from "./wire.js" */

const PING_MS = 20_000;
// A socket that has slept or lost its network often looks open. Silence gives it away.
const SILENCE_MS = 6000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const REFUSED = 4403;

export class Connection {
  /** Whether the table on the screen is known to be the newest. */
  live = false;
  #token;
  #receive;
  #lost;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, string>} The actions of unanswered presses, by id. */
  #unanswered = new Map();
  /** @type {(Message & {blobs?: number, files: Blob[]}) | undefined} A message whose blobs are still to come. */
  #partial;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #refused = false;

  /**
   * @param {string} token
   * @param {(message: Message) => void} receive
   * @param {() => void} lost
   */
  constructor(token, receive, lost) {
    this.#token = token;
    this.#receive = receive;
    this.#lost = lost;
    setInterval(() => this.#ping(), PING_MS);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping());
    this.#open();
  }

  /**
   * @param {string} action
   * @returns {string} The id that its answer will have.
   */
  press(action) {
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36).padStart(7, "0")).join("");
    this.#unanswered.set(id, action);
    this.#send({ type: "press", id, action });
    return id;
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectWord();
    socket.onopen = () => {
      this.#send({ type: "hello", token: this.#token, visible: !document.hidden });
      for (const [id, action] of this.#unanswered) this.#send({ type: "press", id, action });
    };
    socket.onmessage = ({ data }) => this.#read(data);
    socket.onclose = ({ code }) => {
      if (code === REFUSED && !this.#refused) this.#deliver({ type: "refused", text: "" });
      this.#drop();
    };
  }

  #drop() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = this.#partial = undefined;
    this.live = false;
    this.#heard();
    if (this.#refused) return;
    // Chance keeps the pages of a restarted server from all coming back at once.
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
    this.#lost();
  }

  #wake() {
    if (this.#socket) this.#ping();
    else if (!this.#refused && !document.hidden) this.#open();
  }

  #ping() {
    this.#send({ type: "visible", visible: !document.hidden });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectWord();
  }

  #expectWord() {
    this.#silence ||= setTimeout(() => this.#drop(), SILENCE_MS);
  }

  #heard() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  /** @param {string | Blob} data */
  #read(data) {
    this.#heard();
    if (typeof data === "string") this.#partial = { ...JSON.parse(data), files: [] };
    else this.#partial?.files.push(data);
    const message = this.#partial;
    if (message && message.files.length >= (message.blobs ?? 0)) {
      this.#partial = undefined;
      this.#deliver(message);
    }
    if (this.#partial || this.#unanswered.size) this.#expectWord();
  }

  /** @param {Message} message */
  #deliver(message) {
    if (message.type === "answer") this.#unanswered.delete(message.id);
    if (message.type === "token") this.#token = message.token;
    if (message.type === "refused") this.#refused = true;
    if (message.type === "table") {
      this.live = true;
      this.#failures = 0;
    }
    this.#receive(message);
  }
}
