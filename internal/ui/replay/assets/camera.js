/** @import { Point, View } from "./trace.js" */
/** @typedef {{scale: number, x: number, y: number}} Camera pixels to a cell, and where the level's corner falls */

// Below this many pixels to a cell, NPCs cannot be told apart.
const minScale = 7, closeScale = 12, maxScale = 48;

/** The scale that shows the whole level. @param {View} view @param {HTMLElement} box */
const wholeScale = (view, box) => Math.min(box.clientWidth / (view.rows[0]?.length ?? 1), box.clientHeight / (view.rows.length || 1), maxScale);

/** Clamps a requested scale, or chooses one if it is null. @param {View} view @param {HTMLElement} box @param {number | null} requested */
export function scaleFor(view, box, requested) {
  const whole = wholeScale(view, box);
  return requested === null ? (whole >= minScale ? whole : closeScale) : Math.max(whole, Math.min(maxScale, requested));
}

/** Centres on a point, but shows no more beyond the level's edges than it must. @param {View} view @param {HTMLElement} box @param {number} scale @param {Point} focus @returns {Camera} */
export function cameraAt(view, box, scale, focus) {
  /** @param {number} room @param {number} cells @param {number} centre */
  const corner = (room, cells, centre) =>
    Math.round(cells * scale <= room ? (room - cells * scale) / 2 : Math.max(room - cells * scale, Math.min(0, room / 2 - (centre + 0.5) * scale)));
  return { scale, x: corner(box.clientWidth, view.rows[0]?.length ?? 0, focus.x), y: corner(box.clientHeight, view.rows.length, focus.y) };
}

/** @param {Camera} camera @param {Point} point @returns {Point} */
export const toScreen = (camera, point) => ({ x: camera.x + (point.x + 0.5) * camera.scale, y: camera.y + (point.y + 0.5) * camera.scale });
