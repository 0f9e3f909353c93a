// The page's own words, in the table's language.

/** @type {Record<string, string>} This one is needed when the others cannot be fetched. */
export const texts = { offline: "No connection. Trying again…" };
let loaded = "";

/**
 * If it fails, the words stay as they are, and the next call tries again.
 * @param {string} [language] Without one, the browser's.
 */
export async function loadTexts(language) {
  if (loaded && (!language || language === loaded)) return;
  try {
    const response = await fetch(language ? `texts?${new URLSearchParams({ language })}` : "texts", {
      signal: AbortSignal.timeout(5000),
    });
    const catalogue = await response.json();
    Object.assign(texts, catalogue.texts);
    loaded = catalogue.language;
  } catch {
    return;
  }
  document.documentElement.lang = loaded;
  for (const node of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = texts[text];
    if (label) node.setAttribute("aria-label", texts[label]);
    if (label && node instanceof HTMLButtonElement) node.title = texts[label];
  }
}
