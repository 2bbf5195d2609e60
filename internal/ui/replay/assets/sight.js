import { at, positionAt } from "./trace.js";

/** @import { Body, Point, View } from "./trace.js" */

/** Bresenham's line. It must match castRay in internal/level/grid, so that a cone covers exactly the cells that are seen. @param {string[]} rows @param {Point} a @param {Point} b */
function sees(rows, a, b) {
  const [start, end] = a.y < b.y || (a.y === b.y && a.x < b.x) ? [a, b] : [b, a];
  const dx = Math.abs(end.x - start.x), dy = end.y - start.y, stepX = end.x < start.x ? -1 : 1, steps = Math.max(dx, dy);
  if (steps > 1 && (rows[a.y][a.x] === "=" || rows[b.y][b.x] === "=")) return false;
  const [alongX, alongY, acrossX, acrossY, sideways] = dy > dx ? [0, 1, stepX, 0, dx] : [stepX, 0, 0, 1, dy];
  for (let { x, y } = start, drift = steps >> 1, left = steps; left > 0; left--) {
    drift += sideways;
    if (drift >= steps) {
      if (rows[y + alongY][x + alongX] === "#" && rows[y + acrossY][x + acrossX] === "#") return false;
      drift -= steps, x += acrossX, y += acrossY;
    }
    x += alongX, y += alongY;
    if (left > 1 && "#=".includes(rows[y][x])) return false;
  }
  return true;
}

/** The cells in which a body would see someone. @param {View} view @param {Body} body @param {number} tick */
export function cellsInSight(view, body, tick) {
  const position = positionAt(body, tick), from = { x: Math.round(position.x), y: Math.round(position.y) }, { rows } = view;
  const reach = at(body.sight, tick) / 100, edge = at(body.edge, tick) / 100, faceX = at(body.facing_x, tick), faceY = at(body.facing_y, tick);
  const needsLight = view.light && body !== view.player;
  /** @type {Point[]} */
  const cells = [];
  if (!rows[from.y]?.[from.x]) return cells;
  for (let y = Math.max(0, Math.ceil(from.y - reach)); y <= Math.min(rows.length - 1, from.y + reach); y++) {
    for (let x = Math.max(0, Math.ceil(from.x - reach)); x <= Math.min(rows[0].length - 1, from.x + reach); x++) {
      const dx = x - from.x, dy = y - from.y, squared = dx * dx + dy * dy, dot = dx * faceX + dy * faceY;
      const far = needsLight ? (reach * at(view.light, y * rows[0].length + x)) / 100 : reach;
      const faces = dot * Math.abs(dot) >= edge * Math.abs(edge) * (faceX * faceX + faceY * faceY) * squared;
      if (".=".includes(rows[y][x]) && squared <= far * far && faces && sees(rows, from, { x, y })) cells.push({ x, y });
    }
  }
  return cells;
}
