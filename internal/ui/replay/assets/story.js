// The view that takes the map's place: the web of ties, their chart and the story's log.
import { make, makeSVG } from "./dom.js";
import { isTurningPoint, storyLog, storyOf } from "./story-log.js";
import { chartKey, drawChart, mostCharted } from "./tie-chart.js";
import { circleOf, countWhile, tieBetween, tiesOf } from "./ties.js";
import { nameOf } from "./trace.js";
import { drawWeb } from "./web.js";

/** @import { View } from "./trace.js" */
/** @import { Entry } from "./story-log.js" */

const mostInWhole = 8, mostNeighbours = 10, deedLingers = 5; // the last in ticks

export class Story {
  web = makeSVG("svg", { class: "rp-web", tabindex: 0, role: "application", "aria-label": "The web of ties. Up and down pick a person, and the square brackets step through the story." });
  note = make("p", { className: "rp-web-note" });
  pair = make("select", { ariaLabel: "Ties to chart" });
  key = make("span", { className: "rp-chart-key" });
  chart = makeSVG("svg", { class: "rp-chart", role: "img", "aria-label": "The strength of ties over the episode" });
  brief = make("input", { type: "checkbox" });
  log = make("div", { className: "rp-log", tabIndex: 0, role: "region", ariaLabel: "Story" });
  telling = make("div", { className: "rp-telling" }, make("div", { className: "rp-story-bar" }, make("strong", {}, "Story"),
    make("label", { title: "Changes of role, poor choices, and deeds that others noticed" }, this.brief, " turning points only")), this.log);
  root = make("div", { className: "rp-story", hidden: true }, make("div", { className: "rp-webbed" }, this.web, this.note),
    make("div", { className: "rp-charted" }, make("div", { className: "rp-story-bar" }, this.pair, this.key), this.chart), this.telling);

  /** @type {WeakMap<View, Entry[]>} */
  stories = new WeakMap();
  /** Those that the log lists. @type {Entry[]} */
  entries = [];
  /** @type {(tick: number) => void} */
  show = () => {};

  /** @param {{seek: (tick: number) => void, select: (place: number | null) => void, redraw: () => void}} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.pair.onchange = this.brief.onchange = viewer.redraw;
    // In play, the web is redrawn between the press and the release, which would lose a click.
    this.web.onpointerdown = (event) => {
      const { target } = event;
      event.preventDefault();
      this.web.focus();
      const place = target instanceof Element ? target.closest("[data-npc]")?.getAttribute("data-npc") : null;
      viewer.select(place ? Number(place) : null);
    };
  }

  /** Draws what does not change with the tick, and makes show draw the rest. @param {View} view @param {number | null} selected */
  arrange(view, selected) {
    const everyone = [...view.npcs.keys()], isWhole = everyone.length <= mostInWhole;
    const subject = selected ?? everyone.reduce((best, place) => (tiesOf(view, place).length > tiesOf(view, best).length ? place : best));
    const circle = circleOf(view, subject), other = this.offerPairs(view, subject, circle);
    const neighbours = [...new Set([...(other === null ? [] : [other]), ...circle])].slice(0, mostNeighbours);
    const company = isWhole ? { people: everyone, centre: null } : { people: [subject, ...neighbours.sort((a, b) => a - b)], centre: subject };
    this.note.textContent = isWhole || neighbours.length === circle.length ? "" : `The closest ${neighbours.length} of ${circle.length}`;

    const pairs = other === null ? circle.map((to) => [subject, to]) : [[subject, other], [other, subject]];
    const showsAll = selected === null && other === null && isWhole && tiesOf(view).length <= mostCharted;
    const ties = showsAll ? tiesOf(view) : pairs.flatMap(([from, to]) => tieBetween(view, from, to) ?? []).slice(0, mostCharted);
    if (showsAll) this.pair.options[0].text = "All ties";
    this.telling.hidden = !view.chronicle;
    this.key.replaceChildren(...chartKey(view, ties));
    const chart = drawChart(this.chart, view, ties);
    this.chart.onclick = (event) => this.viewer.seek(chart.tickUnder(event));

    const story = this.stories.get(view) ?? storyOf(view), concerned = other !== null ? [subject, other] : selected !== null || !isWhole ? [subject] : [];
    this.stories.set(view, story);
    const concerns = (/** @type {Entry} */ entry) => entry.kind === "ending" || concerned.every((place) => [entry.by, entry.to, ...entry.onlookers].includes(place));
    const told = story.filter(concerns), deeds = (isWhole ? story : told).filter((entry) => entry.kind === "deed");
    this.entries = this.brief.checked ? told.filter(isTurningPoint) : told;
    const showLog = storyLog(this.log, view, this.entries, this.viewer.seek);
    this.show = (tick) => {
      const upTo = (/** @type {number} */ last) => countWhile(deeds.length, (i) => deeds[i].tick <= last);
      const latestOfEach = new Map(deeds.slice(upTo(tick - deedLingers), upTo(tick)).map((deed) => [deed.by, deed]));
      drawWeb(this.web, view, company, { tick, selected, deeds: [...latestOfEach.values()] });
      chart.show(tick);
      showLog(tick);
    };
  }

  /** Returns the other of the chosen pair, which lasts as long as its subject does. @param {View} view @param {number} subject @param {number[]} circle */
  offerPairs(view, subject, circle) {
    const chosen = this.pair.value, name = nameOf(view, subject);
    this.pair.replaceChildren(new Option(`Ties of ${name}`, ""),
      ...circle.map((other) => new Option(`${name} and ${nameOf(view, other)}`, `${subject}-${other}`, false, chosen === `${subject}-${other}`)));
    return circle[this.pair.selectedIndex - 1] ?? null;
  }

  /** The tick of the log's previous or next entry, or the same if there is none. @param {number} tick @param {number} way */
  tickBeside(tick, way) {
    return (way > 0 ? this.entries.find((entry) => entry.tick > tick) : this.entries.findLast((entry) => entry.tick < tick))?.tick ?? tick;
  }
}
