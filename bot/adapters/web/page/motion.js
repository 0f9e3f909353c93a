// What moves on the picture: thrown dice, and a flick along the paths that the physics took.

import { paint } from "./dom.js";

/** @import {Box, Playback, Waypoint} from "./wire.js" */

const TUMBLE_SECONDS = 0.6;
const REST_SECONDS = 0.25;

/**
 * Ends early if the page goes out of sight, where no frames come.
 * @param {number} seconds
 * @param {(elapsed: number) => boolean} drawFrame Returns whether to go on.
 */
function animate(seconds, drawFrame) {
  return new Promise((resolve) => {
    const start = performance.now();
    let request = 0;
    function finish() {
      cancelAnimationFrame(request);
      document.removeEventListener("visibilitychange", finish);
      resolve(undefined);
    }
    function frame() {
      const elapsed = Math.min(seconds, (performance.now() - start) / 1000);
      if (drawFrame(elapsed) && elapsed < seconds) request = requestAnimationFrame(frame);
      else finish();
    }
    document.addEventListener("visibilitychange", finish);
    frame();
  });
}

/**
 * Each die is cut out of the picture, and spins and bounces to rest in its place.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 * @param {Box[]} dice
 * @param {() => boolean} current Whether no newer picture has come.
 */
export async function tumble(canvas, picture, dice, current) {
  await animate(TUMBLE_SECONDS, (elapsed) => {
    if (!current()) return false;
    const pen = paint(canvas, picture);
    for (const [left, top, right, bottom] of dice) {
      pen.drawImage(picture, left, top, 1, 1, left, top, right - left, bottom - top);
    }
    dice.forEach(([left, top, right, bottom], at) => {
      const [width, height] = [right - left, bottom - top];
      const toGo = Math.max(0, 1 - elapsed / (TUMBLE_SECONDS * (1 - 0.08 * ((at * 2) % 5))));
      const hop = Math.abs(Math.sin(toGo * 2.5 * Math.PI)) * toGo;
      pen.save();
      pen.translate(left + width / 2 - width * 0.6 * toGo ** 2, top + height / 2 - height * 0.3 * hop);
      pen.rotate(-(toGo ** 2) * Math.PI * (2.5 + (at % 3)));
      pen.scale(1 - 0.3 * toGo + 0.2 * hop, 1 - 0.3 * toGo + 0.2 * hop);
      pen.beginPath();
      pen.roundRect(-width / 2, -height / 2, width, height, width / 5);
      pen.clip();
      pen.drawImage(picture, left, top, width, height, -width / 2, -height / 2, width, height);
      pen.restore();
    });
    return true;
  });
  if (current()) paint(canvas, picture);
}

/**
 * @param {Waypoint[]} points
 * @param {number} elapsed
 */
function between(points, elapsed) {
  const next = points.findIndex(([seconds]) => seconds > elapsed);
  if (next <= 0) return points.at(next) ?? [];
  const [from, to] = [points[next - 1], points[next]];
  const share = (elapsed - from[0]) / (to[0] - from[0]);
  return from.map((value, at) => value + (to[at] - value) * share);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Playback} playback
 * @param {Blob[]} files
 */
export async function playBack(canvas, { background, paths }, files) {
  const images = await Promise.all([background, ...paths.map(({ sprite }) => sprite)].map((at) => createImageBitmap(files[at])));
  const [ground, ...sprites] = images;
  const seconds = Math.max(0, ...paths.map(({ points }) => points.at(-1)?.[0] ?? 0));
  await animate(seconds + REST_SECONDS, (elapsed) => {
    const pen = paint(canvas, ground);
    paths.forEach(({ points }, at) => {
      const [, x, y, scale] = between(points, elapsed);
      const [width, height] = [sprites[at].width * scale, sprites[at].height * scale];
      pen.drawImage(sprites[at], x - width / 2, y - height / 2, width, height);
    });
    return true;
  });
  for (const image of images) image.close();
}
