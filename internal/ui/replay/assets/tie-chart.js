// Charts the strength of some ties over the whole episode.
import { clockAt } from "./clock.js";
import { make, makeSVG, swatch } from "./dom.js";
import { roleChanges } from "./ties.js";
import { inWords, nameOf, shortened } from "./trace.js";

/** @import { View } from "./trace.js" */
/** @import { Tie } from "./ties.js" */

// Okabe and Ito's, which the colour-blind can tell apart.
const colours = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
export const maxCharted = colours.length;
const left = 26, right = 8, top = 8, bottom = 18;

/** @param {View} view @param {Tie[]} ties */
export const chartKey = (view, ties) =>
  ties.map(({ from, to }, i) => make("span", {}, swatch(colours[i]), `${shortened(nameOf(view, from), 18)} → ${shortened(nameOf(view, to), 18)}`));

/** Draws the chart, and returns the means to move its cursor and to read a click. @param {SVGElement} svg @param {View} view @param {Tie[]} ties */
export function drawChart(svg, view, ties) {
  const width = Math.max(1, svg.clientWidth - left - right), height = Math.max(1, svg.clientHeight - top - bottom), last = Math.max(1, view.last_tick);
  const x = (/** @type {number} */ tick) => left + (width * tick) / last, y = (/** @type {number} */ strength) => top + (height * (1 - strength)) / 2;
  const grid = [1, 0, -1].flatMap((level) => [
    makeSVG("line", { class: "rp-grid", x1: left, x2: left + width, y1: y(level), y2: y(level) }),
    makeSVG("text", { class: "rp-axis", x: left - 12, y: y(level) }, ["−1", "0", "+1"][level + 1]),
  ]);
  for (let tick = 0, day = "", free = 0; tick <= view.last_tick; tick++) {
    const today = clockAt(view, tick).split(",")[0];
    if (today !== day && x(tick) >= free && x(tick) < left + width - 30) {
      grid.push(makeSVG("line", { class: "rp-grid", x1: x(tick), x2: x(tick), y1: top, y2: top + height }), makeSVG("text", { class: "rp-axis", x: x(tick) + 16, y: top + height + 10 }, today));
      free = x(tick) + 44;
    }
    day = today;
  }
  const lines = ties.map(({ states }, i) => makeSVG("path", {
    class: "rp-strength", stroke: colours[i],
    d: states.map((state, n) => (state.held ? `${states[n - 1]?.held ? "L" : "M"}${x(state.tick)},${y(state.strength)}H${x(states[n + 1]?.tick ?? last)}` : "")).join(""),
  }));
  /** @type {{x: number, y: number}[]} */
  const taken = [];
  const marks = ties.flatMap((tie, i) => roleChanges(tie).flatMap(({ tick, strength, roles, before }) => {
    const spot = { x: x(tick), y: y(strength) }, gained = roles.filter((role) => !before.includes(role)), words = inWords((gained.length > 0 ? gained : roles).join(", "));
    const dot = makeSVG("circle", { class: "rp-turn", cx: spot.x, cy: spot.y, r: 4, fill: colours[i] }, makeSVG("title", {}, `${clockAt(view, tick)}: ${words}`));
    const label = { x: Math.max(left + 24, Math.min(left + width - 24, spot.x)), y: spot.y + (strength > 0.75 ? 11 : -10) };
    if (taken.some((other) => Math.abs(other.x - label.x) < 52 && Math.abs(other.y - label.y) < 12)) return [dot];
    taken.push(label);
    return [dot, makeSVG("text", { class: "rp-role", ...label }, shortened(words, 16))];
  }));
  const cursor = makeSVG("line", { class: "rp-cursor", y1: top - 4, y2: top + height + 4 });
  svg.replaceChildren(...grid, ...lines, ...marks, cursor);
  return {
    /** @param {number} tick */
    show: (tick) => cursor.setAttribute("transform", `translate(${x(tick)})`),
    /** @param {MouseEvent} event */
    tickUnder: (event) => Math.round(((event.clientX - svg.getBoundingClientRect().left - left) / width) * last),
  };
}
