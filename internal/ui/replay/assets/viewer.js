// The replay viewer, which the replay page, the comparison page and the workbench mount.
import { scaleFor } from "./camera.js";
import { clockAt } from "./clock.js";
import { buildControls } from "./controls.js";
import { make } from "./dom.js";
import { explain } from "./explain.js";
import { MapRenderer } from "./map.js";
import { heading, legend, roster } from "./overview.js";
import { Story } from "./story.js";
import { adjacentTick, linesOf, storyLog } from "./story-log.js";
import { hasTies } from "./ties.js";
import { drawTimeline } from "./timeline.js";
import { at, doingTrack, firstActiveTick, isStanding, secondsAt, tickSeconds, titleOf } from "./trace.js";

/** @typedef {import("./trace.js").View} View */
/** @typedef {import("./explain.js").Path} Path */
/** @typedef {ReturnType<typeof buildControls>} Controls */
/** @typedef {{tick?: number, npc?: number, play?: boolean}} Start */

/**
 * Fills a container with a viewer. onExplain hears of each change to the path that is shown.
 * @param {HTMLElement} container @param {{onExplain?: (path: Path | null) => void}} options
 */
export function mountReplay(container, { onExplain = () => {} } = {}) {
  const ui = buildControls();
  /** @type {Viewer | null} */
  let viewer = null;
  let loads = 0;
  container.replaceChildren(ui.root);
  return {
    /** Keeps the tick, the play state and the selected NPC, unless start sets them. @param {View} view @param {Start} start */
    load(view, start = {}) {
      viewer ??= new Viewer(ui, view, onExplain);
      viewer.load(view, start);
      container.dataset.loaded = String(++loads);
    },
    get viewer() {
      return viewer;
    },
    /** Gives two loaded replays one clock, one speed and one selected NPC. @param {{viewer: Viewer | null}} other */
    link(other) {
      if (!viewer || !other.viewer) return;
      viewer.partner = other.viewer;
      other.viewer.partner = viewer;
    },
    destroy() {
      viewer?.stop();
      ui.root.remove();
      delete container.dataset.loaded;
    },
  };
}

class Viewer {
  time = 0; // in ticks
  playing = false;
  /** @type {number | null} */
  selected = null;
  /** @type {number | null} */
  zoom = null;
  /** @type {MapRenderer | null} */
  renderer = null;
  /** Null until the user chooses. Until then, a trace with a chronicle shows the web of ties. @type {boolean | null} */
  prefersWeb = null;
  /** @type {Story} */
  story = new Story({ seek: (tick) => this.stepTo(tick), select: (slot) => this.select(slot), redraw: () => this.redraw() });
  /** The lines of an outside game's log. @type {import("./story-log.js").Entry[]} */
  lines = [];
  /** @type {(tick: number) => void} */
  showLog = () => {};
  /** Whether the pointer, and not the Tab key, last moved the focus. */
  isFocusFromPointer = false;
  /** A viewer that keeps in step with this one. Whichever was last used runs the clock. @type {Viewer | null} */
  partner = null;
  frameRequest = 0;
  detailedTick = -1;
  reportedPath = "null";
  listening = new AbortController();
  resizes = new ResizeObserver(() => this.redraw());

  /** @param {Controls} ui @param {View} view @param {(path: Path | null) => void} onExplain */
  constructor(ui, view, onExplain) {
    /** @type {Controls} */
    this.ui = ui;
    this.view = view, this.onExplain = onExplain;
    this.roster = roster(view, () => {});
    ui.speed.value = String(view.pace);
    ui.play.onclick = () => this.setPlaying(!this.playing);
    ui.back.onclick = () => this.stepTo(this.tick - 1);
    ui.forward.onclick = () => this.stepTo(this.tick + 1);
    ui.scrubber.oninput = () => this.stepTo(ui.scrubber.valueAsNumber);
    ui.picker.onchange = () => this.select(ui.picker.value === "" ? null : Number(ui.picker.value));
    ui.speed.onchange = () => this.partner?.follow(this);
    ui.swap.onclick = () => this.swap();
    ui.viewport.prepend(this.story.root);
    ui.close.onclick = () => this.select(null);
    ui.zoomIn.onclick = () => this.zoomBy(1.5);
    ui.zoomOut.onclick = () => this.zoomBy(1 / 1.5);
    ui.map.onclick = (event) => this.select(this.npcUnder(event));
    ui.map.onpointermove = (event) => {
      const slot = this.npcUnder(event);
      ui.map.style.cursor = slot === null ? "" : "pointer";
      ui.map.title = slot === null ? "" : titleOf(this.view, slot);
    };
    ui.root.onkeydown = (event) => this.handleKey(event);
    ui.root.onpointerdown = () => {
      this.isFocusFromPointer = true;
      ui.root.classList.remove("rp-uses-keys");
    };
    ui.root.onkeyup = ({ key }) => { // on release, since the press may be outside the viewer
      if (key === "Tab") this.isFocusFromPointer = false;
      ui.root.classList.add("rp-uses-keys");
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw(), { signal: this.listening.signal });
    this.resizes.observe(ui.viewport);
  }

  get tick() {
    return Math.floor(this.time);
  }

  get showsWeb() {
    return hasTies(this.view) && (this.prefersWeb ?? Boolean(this.view.chronicle));
  }

  /** The map or the web, whichever is shown. */
  get stage() {
    return this.showsWeb ? this.story.web : this.ui.map;
  }

  /** @param {View} view @param {Start} start */
  load(view, { tick = this.time, npc = this.selected ?? undefined, play = this.playing }) {
    const { ui } = this;
    this.view = view;
    this.selected = npc !== undefined && view.npcs[npc] ? npc : null;
    this.time = Math.max(0, Math.min(view.last_tick, tick));
    this.roster = roster(view, (slot) => this.select(slot));
    ui.roster.replaceChildren(...this.roster.elements);
    ui.heading.replaceChildren(...heading(view));
    ui.swap.hidden = !hasTies(view);
    ui.root.classList.toggle("rp-no-map", view.rows.length === 0);
    this.lines = linesOf(view);
    this.showLog = storyLog(ui.log, view, this.lines, (tick) => this.stepTo(tick));
    ui.root.classList.toggle("rp-has-log", this.lines.length > 0);
    ui.picker.replaceChildren(new Option("Pick an NPC", ""), ...view.npcs.map((_, slot) => new Option(titleOf(view, slot), String(slot))));
    ui.scrubber.max = String(view.last_tick);
    ui.scrubber.title = (view.opponent && view.rows.length > 0 ? `Shading: the player's health. Dots: NPCs fall. ${view.outside ? "" : "Above: alarms. "}` : view.night ? "Shading: night. " : "") + "Below: the chosen NPC changes action.";
    this.setClock(play);
    this.redraw();
  }

  stop() {
    cancelAnimationFrame(this.frameRequest);
    this.resizes.disconnect();
    this.listening.abort();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.setClock(playing);
    this.draw();
    this.partner?.follow(this);
  }

  /** @param {Viewer} leader */
  follow(leader) {
    const outlastsLeader = leader.tick === leader.view.last_tick && this.time > leader.time;
    if (!outlastsLeader) this.time = Math.min(this.view.last_tick, leader.time);
    this.ui.speed.value = leader.ui.speed.value;
    this.showPlaying(leader.playing);
    this.draw();
  }

  /** @param {boolean} playing */
  setClock(playing) {
    cancelAnimationFrame(this.frameRequest);
    if (this.partner) cancelAnimationFrame(this.partner.frameRequest);
    this.time = playing && this.tick >= this.view.last_tick ? 0 : this.tick;
    this.showPlaying(playing);
    if (playing) this.advance(performance.now());
  }

  /** @param {boolean} playing */
  showPlaying(playing) {
    const { play } = this.ui;
    this.playing = playing;
    play.classList.toggle("rp-playing", playing);
    play.ariaLabel = playing ? "Pause" : "Play";
    play.title = play.ariaLabel + " (Space)";
  }

  /** @param {number} then */
  advance(then) {
    this.frameRequest = requestAnimationFrame((now) => {
      const longestGap = 0.25; // seconds; a hidden tab must not skip ahead
      const passed = Math.max(0, Math.min(longestGap, (now - then) / 1000));
      this.time = Math.min(this.view.last_tick, this.time + (passed * Number(this.ui.speed.value)) / tickSeconds(this.view));
      const longer = this.partner && this.partner.view.last_tick > this.view.last_tick ? this.partner : null;
      const next = this.time < this.view.last_tick ? this : longer; // a longer episode plays on
      if (!next) return this.setPlaying(false);
      this.draw();
      this.partner?.follow(this);
      next.advance(now);
    });
  }

  /** @param {number} tick */
  stepTo(tick) {
    this.time = Math.max(0, Math.min(this.view.last_tick, tick));
    this.setPlaying(false);
  }

  /** Goes forward to an NPC that has yet to appear. @param {number | null} slot */
  select(slot) {
    this.selected = slot;
    if (slot !== null) this.time = Math.max(this.time, firstActiveTick(this.view, this.view.npcs[slot]));
    this.redraw();
    if (!this.partner) return;
    const isSameClass = slot !== null && this.partner.view.npcs[slot]?.class === this.view.npcs[slot].class;
    this.partner.selected = isSameClass ? slot : null;
    this.partner.follow(this);
    this.partner.redraw();
  }

  swap() {
    if (!hasTies(this.view)) return;
    this.prefersWeb = !this.showsWeb;
    this.redraw();
  }

  /** What had the focus may now be hidden or gone, and the keys must go on working. */
  keepFocus() {
    const focused = document.activeElement;
    if (!this.ui.root.contains(focused) || !focused?.checkVisibility()) this.stage.focus();
  }

  /** Moves to the next NPC that is in play, or if none is, to the next of all. @param {number} direction */
  selectNext(direction) {
    const { npcs } = this.view, all = [...npcs.keys()];
    const active = all.filter((slot) => slot === this.selected || isStanding(npcs[slot].body, this.tick) || at(npcs[slot].action, this.tick));
    const slots = active.some((slot) => slot !== this.selected) ? active : all;
    this.select(slots.at(this.selected === null ? Math.min(0, direction) : (slots.indexOf(this.selected) + direction) % slots.length) ?? null);
  }

  /** Steps to where the selected NPC next changes its action. @param {number} direction */
  stepToChange(direction) {
    if (this.selected === null) return;
    const action = doingTrack(this.view, this.view.npcs[this.selected]);
    let tick = this.tick + direction;
    while (tick > 0 && tick < this.view.last_tick && at(action, tick) === at(action, tick - 1)) tick += direction;
    this.stepTo(tick);
  }

  /** Steps through the story or the game's log, whichever is shown. @param {number} direction */
  stepToEntry(direction) {
    const entries = this.showsWeb ? this.story.entries : this.lines;
    if (entries.length > 0) this.stepTo(adjacentTick(entries, this.tick, direction));
  }

  /** @param {number} factor */
  zoomBy(factor) {
    if (this.showsWeb) return;
    this.zoom = factor * scaleFor(this.view, this.ui.map, this.zoom);
    this.draw();
  }

  /** @param {MouseEvent} event */
  npcUnder(event) {
    return this.renderer?.npcAt({ x: event.offsetX, y: event.offsetY }) ?? null;
  }

  /** A control keeps its own keys only for someone who tabbed to it. A panel always scrolls. @param {KeyboardEvent} event */
  isForTarget({ target, key }) {
    if (target === this.ui.explanation || target === this.story.log || target === this.ui.log) return ["ArrowUp", "ArrowDown"].includes(key);
    if (this.isFocusFromPointer) return false;
    if (target instanceof HTMLSelectElement) return key !== "Escape";
    return (target instanceof HTMLButtonElement || target === this.story.turningPointsOnly) && key === " ";
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const step = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": () => this.setPlaying(!this.playing),
      ArrowLeft: () => this.stepTo(this.tick - step),
      ArrowRight: () => this.stepTo(this.tick + step),
      Home: () => this.stepTo(0),
      End: () => this.stepTo(this.view.last_tick),
      ArrowUp: () => this.selectNext(-1),
      ArrowDown: () => this.selectNext(1),
      ",": () => this.stepToChange(-1),
      ".": () => this.stepToChange(1),
      "[": () => this.stepToEntry(-1),
      "]": () => this.stepToEntry(1),
      w: () => this.swap(),
      W: () => this.swap(),
      "+": () => this.zoomBy(1.5),
      "=": () => this.zoomBy(1.5),
      "-": () => this.zoomBy(1 / 1.5),
      Escape: () => this.select(null),
    };
    const act = keys[event.key];
    if (!act || this.isForTarget(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (this.isFocusFromPointer) this.stage.focus({ preventScroll: true }); // or the clicked control might act on the key as well
    act();
  }

  /** Draws everything. For each frame of playback, draw is enough. */
  redraw() {
    const hadFocus = this.ui.root.contains(document.activeElement);
    this.ui.root.classList.toggle("rp-chosen", this.selected !== null);
    this.ui.picker.value = String(this.selected ?? "");
    this.ui.root.classList.toggle("rp-shows-web", this.showsWeb);
    this.ui.map.hidden = this.showsWeb, this.story.root.hidden = !this.showsWeb;
    this.ui.swap.textContent = this.showsWeb ? "Show the map" : "Show the web of ties";
    this.ui.legend.replaceChildren(...legend(this.view, this.showsWeb));
    if (this.showsWeb) this.story.arrange(this.view, this.selected);
    this.detailedTick = -1;
    this.draw();
    drawTimeline(this.ui.timeline, this.view, this.selected);
    if (hadFocus) this.keepFocus();
  }

  draw() {
    const { ui, view, selected } = this;
    if (this.tick !== this.detailedTick) this.writeDetails(); // first, so that the page is laid out only once
    if (ui.map.clientWidth > 0 && ui.map.clientHeight > 0) {
      this.renderer = new MapRenderer(ui.map, view, { time: this.time, smooth: this.playing, selected, scale: scaleFor(view, ui.map, this.zoom) });
      this.renderer.draw();
    }
  }

  writeDetails() {
    const { ui, view, tick, selected } = this;
    this.detailedTick = tick;
    ui.scrubber.value = String(tick);
    const daytime = clockAt(view, tick);
    ui.clock.replaceChildren(`tick ${tick}`, make("span", {}, daytime ? "" : `, ${secondsAt(view, tick).toFixed(1)} s`));
    ui.daytime.textContent = daytime && daytime + (at(view.night, tick) ? ", night" : "");
    ui.scrubber.ariaValueText = [ui.clock.textContent, daytime].filter(Boolean).join(", ");
    if (this.showsWeb) this.story.show(tick);
    this.showLog(tick);
    if (selected === null) this.roster.update(tick);
    const { elements, path } = selected === null ? { elements: [], path: null } : explain(view, selected, tick);
    ui.explanation.replaceChildren(...elements);
    if (JSON.stringify(path) === this.reportedPath) return;
    this.reportedPath = JSON.stringify(path);
    this.onExplain(path);
  }
}
