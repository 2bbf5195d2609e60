/** @import { Point, View } from "./trace.js" */
/** @typedef {{scale: number, x: number, y: number}} Camera pixels to a cell, and where the level's corner falls */

// Below this many pixels to a cell, NPCs cannot be told apart.
const leastScale = 7, closeScale = 12, mostScale = 48;

/** The scale that shows the whole level. @param {View} view @param {HTMLElement} box */
const wholeScale = (view, box) => Math.min(box.clientWidth / (view.rows[0]?.length ?? 1), box.clientHeight / (view.rows.length || 1), mostScale);

/** Keeps a wished-for scale within reason, or chooses one for null. @param {View} view @param {HTMLElement} box @param {number | null} wish */
export function scaleFor(view, box, wish) {
  const whole = wholeScale(view, box);
  return wish === null ? (whole >= leastScale ? whole : closeScale) : Math.max(whole, Math.min(mostScale, wish));
}

/** Centres on a point, but shows no more beyond the level's edges than it must. @param {View} view @param {HTMLElement} box @param {number} scale @param {Point} focus @returns {Camera} */
export function aim(view, box, scale, focus) {
  /** @param {number} room @param {number} cells @param {number} centre */
  const corner = (room, cells, centre) =>
    Math.round(cells * scale <= room ? (room - cells * scale) / 2 : Math.max(room - cells * scale, Math.min(0, room / 2 - (centre + 0.5) * scale)));
  return { scale, x: corner(box.clientWidth, view.rows[0]?.length ?? 0, focus.x), y: corner(box.clientHeight, view.rows.length, focus.y) };
}

/** @param {Camera} camera @param {Point} point @returns {Point} */
export const onScreen = (camera, point) => ({ x: camera.x + (point.x + 0.5) * camera.scale, y: camera.y + (point.y + 0.5) * camera.scale });
