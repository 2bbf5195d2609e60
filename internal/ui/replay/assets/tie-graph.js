// Draws the web of ties at one tick: people as discs, and each one-way tie as an arrow.
import { makeSVG } from "./dom.js";
import { stateAt, tieBetween } from "./ties.js";
import { colourOf, inWords, nameOf, shortened } from "./trace.js";

/** @import { Point, View } from "./trace.js" */
/** @import { Entry } from "./story-log.js" */
/** @typedef {{people: number[], centre: number | null}} Members those who are drawn; if one is the centre, only its ties are */

const radius = 14, maxFullyLabelled = 4;

/** Blue and vermillion stay apart for the colour-blind; dislike is dashed as well. @param {number} strength */
const tieColour = (strength) =>
  `color-mix(in oklab, var(${strength < 0 ? "--rp-cold" : "--rp-warm"}) ${Math.round(100 * Math.min(1, 1.4 * Math.abs(strength)))}%, var(--rp-neutral))`;

/** @param {number} strength */
const signed = (strength) => (strength < 0 ? "−" : "+") + Math.abs(strength).toFixed(2);

/** @param {Members} members @param {number} width @param {number} height */
function layOut({ people, centre }, width, height) {
  const ring = people.filter((slot) => slot !== centre), turn = ring.length === 2 ? 0.5 : ring.length === 4 ? 0.625 : 0.75;
  const round = ring.map((_, i) => 2 * Math.PI * (turn + i / ring.length)).map((angle) => ({ x: Math.cos(angle), y: Math.sin(angle) }));
  /** Stretches the ring to fill the box. @param {"x" | "y"} axis @param {number} room @param {number} margin */
  const fitter = (axis, room, margin) => {
    const all = centre === null ? round.map((point) => point[axis]) : [-1, 1], low = Math.min(...all), span = Math.max(...all) - low;
    return (/** @type {number} */ value) => (span < 0.01 ? room / 2 : margin + ((value - low) / span) * (room - 2 * margin));
  };
  const x = fitter("x", width, Math.min(70, width / 6)), y = fitter("y", height, Math.min(52, height / 5));
  const positions = new Map(ring.map((slot, i) => [slot, { x: x(round[i].x), y: y(round[i].y) }]));
  return centre === null ? positions : positions.set(centre, { x: width / 2, y: height / 2 });
}

/** Coordinates along the line from a to b, and to the right of it, in pixels. @param {Point} a @param {Point} b */
function axisBetween(a, b) {
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1, dx = (b.x - a.x) / length, dy = (b.y - a.y) / length;
  const point = (/** @type {number} */ along, /** @type {number} */ aside) => `${(a.x + dx * along - dy * aside).toFixed(1)},${(a.y + dy * along + dx * aside).toFixed(1)}`;
  return { length, point, degrees: dx === 0 ? 90 : (Math.atan(dy / dx) * 180) / Math.PI };
}

/**
 * @param {SVGElement} svg @param {View} view @param {Members} members
 * @param {{tick: number, selected: number | null, deeds: Entry[]}} moment
 */
export function drawTieGraph(svg, view, members, { tick, selected, deeds }) {
  const positions = layOut(members, svg.clientWidth, svg.clientHeight), { centre } = members;
  const arrows = [], labels = [];
  for (const [from, start] of positions) {
    for (const [to, end] of positions) {
      const state = centre === null || from === centre || to === centre ? stateAt(tieBetween(view, from, to), tick) : null;
      if (!state) continue;
      const { length, point, degrees } = axisBetween(start, end), width = 1 + 4 * state.importance, head = 7 + width, tip = length - radius - 5, lane = 6;
      const words = `${inWords(state.roles.join(", "))} ${signed(state.strength)}`.trim(), isChosen = from === selected || to === selected;
      const arrow = makeSVG("g", { class: "rp-arrow" + (selected === null || isChosen || positions.size <= maxFullyLabelled ? "" : " rp-aside"), "data-tie": `${from}-${to}` },
        makeSVG("title", {}, `${nameOf(view, from)} → ${nameOf(view, to)}: ${words}`),
        makeSVG("polyline", { points: `${point(radius + 4, lane)} ${point(tip - head + 1, lane)}`, "stroke-width": width, "stroke-dasharray": state.strength < 0 ? "7 3" : "none" }),
        makeSVG("polygon", { points: `${point(tip, lane)} ${point(tip - head, lane - head / 2)} ${point(tip - head, lane + head / 2)}` }));
      arrow.style.color = tieColour(state.strength);
      arrows.push(arrow);
      if (centre !== null || (positions.size > maxFullyLabelled && from !== selected)) continue;
      const along = positions.size > 3 ? 0.33 : 0.5; // clear of where diagonals cross
      labels.push(makeSVG("text", { class: "rp-role", transform: `translate(${point(length * along, lane + 12)}) rotate(${degrees})` }, shortened(words, 30)));
    }
  }
  for (const { by, to, action } of deeds) {
    const start = positions.get(by), end = positions.get(to);
    if (!start) continue;
    if (end) arrows.unshift(makeSVG("line", { class: "rp-deed-band", x1: start.x, y1: start.y, x2: end.x, y2: end.y }));
    const inward = start.y < svg.clientHeight / 2 - 1 ? 1 : -1;
    labels.push(makeSVG("text", { class: "rp-deed", x: start.x, y: start.y + inward * (radius + 16) }, shortened(inWords(action), 30)));
  }
  const discs = [...positions].map(([slot, { x, y }]) => {
    const outward = y < svg.clientHeight / 2 - 1 ? -1 : 1, own = centre === null || slot === centre ? null : stateAt(tieBetween(view, centre, slot), tick);
    const mark = deeds.some((deed) => deed.by === slot) ? "rp-doer" : deeds.some((deed) => deed.onlookers.includes(slot)) ? "rp-onlooker" : "";
    return makeSVG("g", { class: "rp-person" + (slot === selected ? " rp-picked" : ""), "data-npc": slot, transform: `translate(${x},${y})` },
      makeSVG("title", {}, nameOf(view, slot)),
      ...(mark ? [makeSVG("circle", { class: mark, r: radius + 5 })] : []),
      makeSVG("circle", { class: "rp-disc", r: radius, fill: colourOf(view, view.npcs[slot], tick) }),
      makeSVG("text", { class: "rp-person-name", y: outward * (radius + 12) }, shortened(nameOf(view, slot), 18)),
      ...(own ? [makeSVG("text", { class: "rp-role", y: outward * (radius + 25) }, shortened(`${inWords(own.roles.join(", "))} ${signed(own.strength)}`, 24))] : []));
  });
  svg.replaceChildren(...arrows, ...labels, ...discs);
}
