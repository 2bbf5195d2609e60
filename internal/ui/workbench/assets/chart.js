import { make, swatch } from "./dom.js";

/** @import { Trend } from "./types.js" */

const [width, height, left, right, top, bottom] = [290, 150, 26, 282, 8, 122];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Draws lines whose values run from 0 to 1.
 * @param {Trend} trend
 * @param {(name: string) => string} colourOf
 */
export function chart(trend, colourOf) {
  const x = (/** @type {number} */ value) => left + ((right - left) * value) / Math.max(trend.end, 1);
  const y = (/** @type {number} */ value) => bottom - (bottom - top) * value;
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": trend.title },
    ...[0, 0.5, 1].flatMap((value) => [
      shape("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      shape("text", { x: left - 5, y: y(value) + 4, "text-anchor": "end" }, String(value)),
    ]),
    shape("text", { x: left, y: bottom + 15 }, "0"),
    shape("text", { x: (left + right) / 2, y: bottom + 15, "text-anchor": "middle" }, trend.across),
    shape("text", { x: right, y: bottom + 15, "text-anchor": "end" }, String(trend.end)));
  for (const { name, points } of trend.lines) {
    const line = shape("polyline", { points: points.map(([across, value]) => `${x(across)},${y(value)}`).join(" ") });
    line.style.stroke = colourOf(name);
    picture.append(line);
  }
  const key = trend.lines.map(({ name }) => make("span", {}, swatch(colourOf(name)), name));
  return make("figure", {}, make("figcaption", {}, trend.title), picture, make("div", { className: "key" }, ...(key.length > 1 ? key : [])));
}
