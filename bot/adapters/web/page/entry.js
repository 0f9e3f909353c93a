// Trades a personal link's secret, or Telegram's launch data, for a token.

import { pause } from "./dom.js";
import { joinTelegram } from "./telegram.js";

const KEY = "table-token";
const RETRY_MS = 2000;

/**
 * A frame inside Telegram Web may be denied all storage. The page then works until it is reloaded.
 * @param {string} [token] Takes the place of the stored one.
 */
export function storedToken(token) {
  try {
    if (token !== undefined) sessionStorage.setItem(KEY, token);
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** Takes what proves who this is out of the address, and so out of the history and of a shared link. */
function takeProof() {
  const fragment = location.hash.slice(1);
  const parts = new URLSearchParams(fragment);
  const launch = parts.get("tgWebAppData");
  const inTelegram = parts.has("tgWebAppData") || parts.has("tgWebAppVersion");
  // Telegram's script reads the client's version from what is left.
  parts.delete("tgWebAppData");
  history.replaceState(null, "", location.pathname + location.search + (inTelegram ? `#${parts}` : ""));
  if (!inTelegram) return fragment ? { secret: fragment } : null;
  joinTelegram();
  return launch ? { launch, table: new URLSearchParams(location.search).get("table") ?? "" } : null;
}

/**
 * Keeps trying while the server is away, since the proof is nowhere else any more.
 * @param {(cause?: string) => void} waiting
 * @returns {Promise<{token?: string, error?: string}>}
 */
export async function enter(waiting) {
  const proof = takeProof();
  if (!proof) return { token: storedToken() };
  storedToken("");
  for (;;) {
    try {
      const response = await fetch("enter", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(proof),
      });
      const answer = await response.json();
      if (response.ok) storedToken(answer.token);
      if (response.status < 500 && response.status !== 429) return answer;
      waiting(answer.error);
    } catch {
      waiting();
    }
    await pause(RETRY_MS);
  }
}
