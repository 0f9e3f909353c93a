// Draws one post: picture, caption and buttons.

/**
 * @typedef {{label: string, action?: string, style?: string, disabled?: boolean}} Button
 * @typedef {{buttons: Button[], per_row?: number}} Keys
 * @typedef {{name: string, data: string}} Attachment Its data is base64, and empty if the post is in the feed.
 * @typedef {object} Message
 * @property {string} [title]
 * @property {string} [text]
 * @property {string} [twin]
 * @property {Keys[]} [keys]
 * @property {Attachment} [picture]
 * @property {Attachment} [file]
 * @property {{name: string}[]} [mentions]
 * @typedef {object} Post
 * @property {number} id Zero for a private page, which is in no feed.
 * @property {Message} message
 * @property {string} [author]
 * @property {string} [only]
 * @property {boolean} [answer]
 * @property {number} [version]
 */

// From this length on, a caption under a picture is set smaller.
const LONG = 170;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function element(tag, text = "", className = "") {
  const node = document.createElement(tag);
  node.textContent = text;
  if (className) node.className = className;
  return node;
}

/**
 * @param {Post} post
 * @param {Attachment} file
 * @param {string} type
 */
function address(post, file, type) {
  return file.data ? `data:${type};base64,${file.data}` : `/files/${post.id}?v=${post.version}`;
}

/** @param {Keys[]} keys */
function rowsOf(keys) {
  return keys.flatMap(({ buttons, per_row: width = 3 }) =>
    Array.from({ length: Math.ceil(buttons.length / width) }, (_, at) => buttons.slice(at * width, (at + 1) * width)));
}

/**
 * A button whose label stays is the same element, so a redraw takes neither its focus nor a tap that has begun.
 * @param {Element} keys
 * @param {Button[][]} rows
 */
function drawKeys(keys, rows) {
  while (keys.children.length > rows.length) keys.firstElementChild?.remove();
  while (keys.children.length < rows.length) keys.prepend(element("div", "", "row"));
  rows.forEach((buttons, at) => {
    const row = keys.children[at];
    if (row.children.length !== buttons.length) row.replaceChildren(...buttons.map(() => element("button")));
    buttons.forEach((key, place) => {
      if (row.children[place].textContent !== key.label) row.children[place].replaceWith(element("button", key.label));
      const button = /** @type {HTMLButtonElement} */ (row.children[place]);
      button.className = key.style ?? "";
      button.disabled = Boolean(key.disabled);
      button.dataset.action = key.action;
    });
  });
}

/**
 * @param {Post} post
 * @param {string} note
 */
function captionOf(post, note) {
  const { title = "", text = "", picture, twin, file, mentions } = post.message;
  const caption = element("div", "", title.length + text.length > LONG ? "caption long" : "caption");
  if (note) caption.append(element("small", note));
  if (title) caption.append(element("h2", title));
  if (twin && !picture) caption.append(element("pre", twin));
  if (mentions) caption.append(element("h2", mentions.map((mention) => `@${mention.name}`).join(" ")));
  if (text) caption.append(...text.split("\n\n").map((paragraph) => element("p", paragraph)));
  if (file) {
    const href = address(post, file, "application/json");
    caption.append(Object.assign(element("a", file.name), { href, download: file.name }));
  }
  return caption;
}

/**
 * @param {HTMLElement} article
 * @param {Post} post
 * @param {string} [note] Stands above the caption.
 */
export function draw(article, post, note = "") {
  if (!article.children.length) article.append(element("div", "", "body"), element("div", "", "keys"));
  const [body, keys] = article.children;
  const { picture, twin = "" } = post.message;
  const rows = rowsOf(post.message.keys ?? []);
  // The old picture stays until the new one has loaded, so nothing flickers.
  const image = body.querySelector("img") ?? element("img");
  image.onload = () => image.style.setProperty("--shape", `${image.naturalHeight / image.naturalWidth}`);
  if (picture) Object.assign(image, { src: address(post, picture, "image/png"), alt: twin });
  body.replaceChildren(...(picture ? [image] : []), captionOf(post, note));
  drawKeys(keys, rows);
  article.style.setProperty("--rows", `${rows.length}`);
  article.dataset.post = `${post.id}`;
}
