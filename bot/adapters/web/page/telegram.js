// Inside Telegram: fills the screen, and keeps a pull downwards from closing the page.

const SCRIPT = "https://telegram.org/js/telegram-web-app.js";
const FELT = "#0d3832";

/**
 * @typedef {object} WebApp
 * @property {() => void} ready
 * @property {() => void} expand
 * @property {() => void} disableVerticalSwipes
 * @property {(version: string) => boolean} isVersionAtLeast
 * @property {(colour: string) => void} setHeaderColor
 * @property {{selectionChanged: () => void}} HapticFeedback
 */

/** @type {WebApp | undefined} */
let app;

/** Nothing waits for the script, so the page works without it. */
export function joinTelegram() {
  const script = Object.assign(document.createElement("script"), { src: SCRIPT });
  script.onload = () => {
    app = /** @type {{Telegram?: {WebApp: WebApp}}} */ (globalThis).Telegram?.WebApp;
    app?.ready();
    app?.expand();
    if (app?.isVersionAtLeast("7.7")) app.disableVerticalSwipes();
    if (app?.isVersionAtLeast("6.9")) app.setHeaderColor(FELT);
  };
  document.head.append(script);
}

export function tick() {
  if (app?.isVersionAtLeast("6.1")) app.HapticFeedback.selectionChanged();
}
