import { make, makeSVG, swatch } from "../../replay/assets/dom.js";

/** @import { Trend } from "./types.js" */

const [width, height, left, right, top, bottom] = [290, 150, 26, 282, 8, 122];

/**
 * Draws lines whose values run from 0 to 1.
 * @param {Trend} trend
 * @param {(name: string) => string} colourOf
 */
export function chart(trend, colourOf) {
  const x = (/** @type {number} */ value) => left + ((right - left) * value) / Math.max(trend.end, 1);
  const y = (/** @type {number} */ value) => bottom - (bottom - top) * value;
  const picture = makeSVG("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": trend.title },
    ...[0, 0.5, 1].flatMap((value) => [
      makeSVG("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      makeSVG("text", { x: left - 5, y: y(value) + 4, "text-anchor": "end" }, String(value)),
    ]),
    makeSVG("text", { x: left, y: bottom + 15 }, "0"),
    makeSVG("text", { x: (left + right) / 2, y: bottom + 15, "text-anchor": "middle" }, trend.across),
    makeSVG("text", { x: right, y: bottom + 15, "text-anchor": "end" }, String(trend.end)));
  for (const { name, points } of trend.lines) {
    const line = makeSVG("polyline", { points: points.map(([across, value]) => `${x(across)},${y(value)}`).join(" ") });
    line.style.stroke = colourOf(name);
    picture.append(line);
  }
  const key = trend.lines.map(({ name }) => make("span", {}, swatch(colourOf(name)), name));
  return make("figure", {}, make("figcaption", {}, trend.title), picture, make("div", { className: "key" }, ...(key.length > 1 ? key : [])));
}
