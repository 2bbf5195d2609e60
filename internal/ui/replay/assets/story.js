// The view that takes the map's place: the web of ties, their chart and the story's log.
import { make, makeSVG } from "./dom.js";
import { isTurningPoint, storyLog, storyOf } from "./story-log.js";
import { chartKey, drawChart, maxCharted } from "./tie-chart.js";
import { drawTieGraph } from "./tie-graph.js";
import { contactsOf, countWhile, tieBetween, tiesOf } from "./ties.js";
import { nameOf } from "./trace.js";

/** @import { View } from "./trace.js" */
/** @import { Entry } from "./story-log.js" */

const maxShownWhole = 8, maxNeighbours = 10, deedTicks = 5;

export class Story {
  web = makeSVG("svg", { class: "rp-web", tabindex: 0, role: "application", "aria-label": "The web of ties. Up and down pick a person, and the square brackets step through the story." });
  note = make("p", { className: "rp-web-note" });
  pair = make("select", { ariaLabel: "Ties to chart" });
  key = make("span", { className: "rp-chart-key" });
  chart = makeSVG("svg", { class: "rp-chart", role: "img", "aria-label": "The strength of ties over the episode" });
  turningPointsOnly = make("input", { type: "checkbox" });
  log = make("div", { className: "rp-log", tabIndex: 0, role: "region", ariaLabel: "Story" });
  logPanel = make("div", { className: "rp-log-panel" }, make("div", { className: "rp-story-bar" }, make("strong", {}, "Story"),
    make("label", { title: "Changes of role, poor choices, and deeds that others noticed" }, this.turningPointsOnly, " turning points only")), this.log);
  root = make("div", { className: "rp-story", hidden: true }, make("div", { className: "rp-web-panel" }, this.web, this.note),
    make("div", { className: "rp-chart-panel" }, make("div", { className: "rp-story-bar" }, this.pair, this.key), this.chart), this.logPanel);

  /** @type {WeakMap<View, Entry[]>} */
  stories = new WeakMap();
  /** Those that the log lists. @type {Entry[]} */
  entries = [];
  /** @type {(tick: number) => void} */
  show = () => {};

  /** @param {{seek: (tick: number) => void, select: (slot: number | null) => void, redraw: () => void}} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.pair.onchange = this.turningPointsOnly.onchange = viewer.redraw;
    // In play, the web is redrawn between the press and the release, which would lose a click.
    this.web.onpointerdown = (event) => {
      const { target } = event;
      event.preventDefault();
      this.web.focus();
      const slot = target instanceof Element ? target.closest("[data-npc]")?.getAttribute("data-npc") : null;
      viewer.select(slot ? Number(slot) : null);
    };
  }

  /** Draws what is the same at every tick, and sets this.show to draw the rest. @param {View} view @param {number | null} selected */
  arrange(view, selected) {
    const everyone = [...view.npcs.keys()], isWhole = everyone.length <= maxShownWhole;
    const subject = selected ?? everyone.reduce((best, slot) => (tiesOf(view, slot).length > tiesOf(view, best).length ? slot : best));
    const contacts = contactsOf(view, subject), other = this.offerPairs(view, subject, contacts);
    const neighbours = [...new Set([...(other === null ? [] : [other]), ...contacts])].slice(0, maxNeighbours);
    const members = isWhole ? { people: everyone, centre: null } : { people: [subject, ...neighbours.sort((a, b) => a - b)], centre: subject };
    this.note.textContent = isWhole || neighbours.length === contacts.length ? "" : `The closest ${neighbours.length} of ${contacts.length}`;

    const pairs = other === null ? contacts.map((to) => [subject, to]) : [[subject, other], [other, subject]];
    const showsAll = selected === null && other === null && isWhole && tiesOf(view).length <= maxCharted;
    const ties = showsAll ? tiesOf(view) : pairs.flatMap(([from, to]) => tieBetween(view, from, to) ?? []).slice(0, maxCharted);
    if (showsAll) this.pair.options[0].text = "All ties";
    this.logPanel.hidden = !view.chronicle;
    this.key.replaceChildren(...chartKey(view, ties));
    const chart = drawChart(this.chart, view, ties);
    this.chart.onclick = (event) => this.viewer.seek(chart.tickUnder(event));

    const story = this.stories.get(view) ?? storyOf(view), concerned = other !== null ? [subject, other] : selected !== null || !isWhole ? [subject] : [];
    this.stories.set(view, story);
    const concerns = (/** @type {Entry} */ entry) => entry.kind === "ending" || concerned.every((slot) => [entry.by, entry.to, ...entry.onlookers].includes(slot));
    const listed = story.filter(concerns), deeds = (isWhole ? story : listed).filter((entry) => entry.kind === "deed");
    this.entries = this.turningPointsOnly.checked ? listed.filter(isTurningPoint) : listed;
    const showLog = storyLog(this.log, view, this.entries, this.viewer.seek);
    this.show = (tick) => {
      const upTo = (/** @type {number} */ last) => countWhile(deeds.length, (i) => deeds[i].tick <= last);
      const latestOfEach = new Map(deeds.slice(upTo(tick - deedTicks), upTo(tick)).map((deed) => [deed.by, deed]));
      drawTieGraph(this.web, view, members, { tick, selected, deeds: [...latestOfEach.values()] });
      chart.show(tick);
      showLog(tick);
    };
  }

  /** Lists the subject's pairs to chart, and returns the chosen partner or null. A new subject clears the choice. @param {View} view @param {number} subject @param {number[]} contacts */
  offerPairs(view, subject, contacts) {
    const chosen = this.pair.value, name = nameOf(view, subject);
    this.pair.replaceChildren(new Option(`Ties of ${name}`, ""),
      ...contacts.map((other) => new Option(`${name} and ${nameOf(view, other)}`, `${subject}-${other}`, false, chosen === `${subject}-${other}`)));
    return contacts[this.pair.selectedIndex - 1] ?? null;
  }
}
