import { makeSVG } from "../../replay/assets/dom.js";
import { fold, keysOf, valueAt } from "./values.js";

/** @import { Value } from "./types.js" */

const [boxWidth, boxHeight, columnWidth, rowHeight] = [112, 19, 168, 25];
const gap = columnWidth - boxWidth;

/**
 * A curve across the gap between two layers.
 * @param {number} x
 * @param {number} from
 * @param {number} to
 */
const curve = (x, from, to) => `C${x + gap / 2} ${from} ${x + gap / 2} ${to} ${x + gap} ${to}`;

/**
 * Draws traits or emotions in layers, each to the right of its parts.
 * @param {Value | undefined} section
 * @param {string[]} genes which have no entry
 * @param {string} chosen whose links show their weights
 * @param {(name: string) => void} choose
 */
export function drawLayers(section, genes, chosen, choose) {
  const names = [...genes, ...keysOf(section)];
  const linksOf = (/** @type {string} */ name) => valueAt(section, name, "of")?.pairs ?? [];
  /** @type {Map<string, number>} */
  const layers = new Map();
  /** @returns {number} */
  const layerOf = (name = "") => {
    if (!layers.has(fold(name))) {
      layers.set(fold(name), 0); // so that a cycle ends
      layers.set(fold(name), Math.max(0, ...linksOf(name).map((link) => 1 + layerOf(link.key))));
    }
    return layers.get(fold(name)) ?? 0;
  };
  /** @type {number[]} */
  const filled = [];
  const places = new Map(names.map((name) => {
    const layer = layerOf(name);
    filled[layer] = (filled[layer] ?? 0) + 1;
    return [fold(name), { x: 2 + layer * columnWidth, y: 2 + (filled[layer] - 1) * rowHeight }];
  }));
  const placeOf = (name = "") => places.get(fold(name));

  const links = names.flatMap((name) => linksOf(name).flatMap((link) => {
    const [from, to, weight] = [placeOf(link.key), placeOf(name), Number(link.text) || 0];
    if (!from || !to) return [];
    const [x1, y1, x2, y2] = [from.x + boxWidth, from.y + boxHeight / 2, to.x, to.y + boxHeight / 2];
    // A link that skips a layer passes between its boxes, so that it does not seem to start at one.
    const passes = x2 - x1 > gap;
    const lane = passes ? y1 + rowHeight / 2 : y1;
    const detour = passes ? `${curve(x1, y1, lane)}H${x2 - gap}` : "";
    const line = makeSVG("path", {
      d: `M${x1} ${y1}${detour}${curve(x2 - gap, lane, y2)}`, "stroke-width": 0.7 + 2.5 * Math.min(1, Math.abs(weight)),
      class: `${weight < 0 ? "negative" : ""} ${name === chosen ? "chosen" : ""}`,
    }, makeSVG("title", {}, `${name} takes ${link.text} of ${link.key}`));
    return name === chosen ? [line, makeSVG("text", { x: x1 + 4, y: y1 - 3, class: "weight" }, link.text ?? "")] : [line];
  }));
  const boxes = names.map((name) => {
    const { x = 0, y = 0 } = placeOf(name) ?? {};
    const box = makeSVG("g", { class: genes.includes(name) ? "gene" : name === chosen ? "chosen" : "", transform: `translate(${x} ${y})` },
      makeSVG("title", {}, name), makeSVG("rect", { width: boxWidth, height: boxHeight, rx: 4 }),
      makeSVG("text", { x: boxWidth / 2, y: 13.5, "text-anchor": "middle" }, name.length > 17 ? `${name.slice(0, 16)}…` : name));
    if (!genes.includes(name)) box.addEventListener("click", () => choose(name));
    return box;
  });
  const [width, height] = [4 + boxWidth + Math.max(0, filled.length - 1) * columnWidth, 2 + Math.max(0, ...filled.filter(Boolean)) * rowHeight];
  return makeSVG("svg", { width, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Layers, each made of those to its left" }, ...links, ...boxes);
}
