// Reads the trace format of docs/reference/replay.md.

/** @typedef {number[] | undefined} Track */
/** @typedef {Record<"presence"|"x"|"y"|"facing_x"|"facing_y"|"wounds"|"state"|"sight"|"edge"|"sees"|"suspect_x"|"suspect_y", Track>} Body */
/**
 * @typedef {object} NPC
 * @property {string} class
 * @property {string} [name]
 * @property {number} [id]
 * @property {number[]} genome
 * @property {boolean} reached
 * @property {number} score
 * @property {number} lifespan
 * @property {Body} body
 * @property {Track} action
 * @property {Track[]} senses
 * @property {Track[]} events
 * @property {Track[]} path
 * @property {{c: number, y?: boolean, n: string, b?: string}[]} steps
 * @property {string[]} [personality]
 * @property {Track[]} [reasons]
 * @property {Track[]} [feelings]
 * @property {Track} dominant
 * @property {Track} dyad
 * @property {{to: Track, opinion: Track}[]} [ties]
 */
/** @typedef {{tick: number, kind: string, by?: number, line: number[], radius?: number, flight?: number, missed?: boolean, text?: string}} Cue */
/**
 * @typedef {object} Chronicle
 * @property {{time: number, by: number, to: number, action: string, onlookers?: number[], slip?: boolean}[]} deeds
 * @property {{time: number, from: number, to: number, strength: number, importance: number, roles: string[]}[]} ties
 * @property {string} [ending]
 */
/**
 * @typedef {object} View
 * @property {string} arena
 * @property {string} about
 * @property {number} seed
 * @property {string} [opponent]
 * @property {string} outcome
 * @property {string} [failure]
 * @property {number} last_tick
 * @property {Track} time
 * @property {string[]} emotions
 * @property {number} [start]
 * @property {Track} night
 * @property {number} pace
 * @property {string[]} [signed]
 * @property {string[]} [needs]
 * @property {string[]} [feelings]
 * @property {Record<string, string>} colours
 * @property {string[]} colouring
 * @property {{line?: number, text: string}[]} [reasons]
 * @property {string[]} senses
 * @property {string[]} actions
 * @property {string[]} events
 * @property {string[]} states
 * @property {number[][]} sights
 * @property {{line: number, text: string}[]} conditions
 * @property {string[]} rows
 * @property {Track} light
 * @property {Body} player
 * @property {Track} [player_action]
 * @property {NPC[]} npcs
 * @property {{name: string, x: number, y: number, goal?: boolean, radius?: number, first: number, last: number}[]} props
 * @property {Cue[]} cues
 * @property {Chronicle} [chronicle]
 * @property {boolean} [outside]
 * @property {{tick: number, text: string}[]} [log]
 */
/** @typedef {{x: number, y: number}} Point */

export const PLAYER = -1;
export const ABSENT = 0, ALERT = 2, DOWN = 3;
export const NEUTRAL_OPINION = 0.5, CALM_COLOUR = "#888888";

/** The tick at which each run of a track starts, and then the track's length. @type {WeakMap<number[], number[]>} */
const runStarts = new WeakMap();

/** Decodes one tick of a track, by binary search of its runs. A run is [length, first value, change per tick]. @param {Track} track @param {number} tick */
export function at(track, tick) {
  if (!track) return 0;
  let starts = runStarts.get(track);
  if (!starts) {
    runStarts.set(track, (starts = [0]));
    for (let i = 0; i < track.length; i += 3) starts.push(starts[i / 3] + track[i]);
  }
  let low = 0, high = starts.length - 1;
  if (tick < 0 || tick >= starts[high]) return 0;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= tick) low = middle;
    else high = middle;
  }
  return track[3 * low + 1] + (tick - starts[low]) * track[3 * low + 2];
}

/** The ticks at which a track takes a new value. @param {Track} track */
export function changeTicks(track = []) {
  const ticks = [];
  let start = 0;
  for (let i = 0; i < track.length; start += track[i], i += 3) {
    if (track[i + 1] !== at(track, start - 1)) ticks.push(start);
    for (let n = 1; track[i + 2] !== 0 && n < track[i]; n++) ticks.push(start + n);
  }
  return at(track, start - 1) === 0 ? ticks : [...ticks, start];
}

/** @param {View} view @param {number} tick */
export const secondsAt = (view, tick) => at(view.time, tick) / 1000;

/** The mean length of a tick, or a tenth of a second where the arena keeps no time. A log alone takes longer to read. @param {View} view */
export const tickSeconds = (view) => secondsAt(view, view.last_tick) / view.last_tick || (view.log && view.rows.length === 0 ? 1 : 0.1);

/** @param {View} view @param {number} who an NPC's slot, or PLAYER */
export const bodyOf = (view, who) => (who === PLAYER ? view.player : view.npcs[who].body);

/** @param {View} view @param {number} slot */
export const nameOf = (view, slot) => view.npcs[slot].name || `NPC ${slot}`;

/** How lists show an NPC: its number, as --npc takes it, and its name or class. @param {View} view @param {number} slot */
export const titleOf = (view, slot) => `${slot} ${view.npcs[slot].name || view.npcs[slot].class}`;

/** @param {string} name */
export const inWords = (name) => name.replaceAll("_", " ");

/** @param {string} text @param {number} most letters */
export const shortened = (text, most) => ([...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text);

/** Empty unless the experiment has endings. @param {View} view */
export function endingOf({ chronicle }) {
  return !chronicle?.ending ? "" : chronicle.ending === "none" ? "No ending is reached" : "Ending: " + inWords(chronicle.ending);
}

/** @param {Body} body @param {number} tick @returns {Point} */
export const positionAt = (body, tick) => ({ x: at(body.x, tick) / 100, y: at(body.y, tick) / 100 });

/** @param {Body} body @param {number} tick */
export const isStanding = (body, tick) => ![ABSENT, DOWN].includes(at(body.presence, tick));

/** @param {View} view @param {NPC} npc @param {number} tick */
export const actionAt = (view, npc, tick) => view.actions[at(npc.action, tick) - 1] ?? "";

/** @type {WeakMap<NPC, number[]>} */
const heldActions = new WeakMap();

/** The track of what an NPC is doing. In an outside game, that is its latest action until it falls or leaves the map. @param {View} view @param {NPC} npc @returns {Track} */
export function doingTrack(view, npc) {
  if (!view.outside) return npc.action;
  let track = heldActions.get(npc);
  if (track) return track;
  heldActions.set(npc, (track = []));
  const ticks = [...new Set([0, ...changeTicks(npc.action), ...changeTicks(npc.body.presence), view.last_tick + 1])].sort((a, b) => a - b);
  let held = 0;
  for (const [i, tick] of ticks.slice(0, -1).entries()) {
    const isGone = npc.body.presence && !isStanding(npc.body, tick);
    held = at(npc.action, tick) || (isGone ? 0 : held);
    track.push(ticks[i + 1] - tick, held, 0);
  }
  return track;
}

/** @param {View} view @param {NPC} npc @param {number} tick */
export const doingAt = (view, npc, tick) => view.actions[at(doingTrack(view, npc), tick) - 1] ?? "";

/** @param {View} view @param {NPC} npc @param {number} tick */
export const dominantAt = (view, npc, tick) => view.feelings?.[at(npc.dominant, tick) - 1] ?? "";

/** The colour of the dominant emotion if they move, or else of the strongest gene. A trait gives none. @param {View} view @param {NPC} npc @param {number} tick */
export function colourOf(view, npc, tick) {
  const most = view.signed || view.feelings ? 0 : Math.max(...npc.genome);
  const name = dominantAt(view, npc, tick) || (most > 0 ? view.emotions[npc.genome.indexOf(most)] : "");
  return name ? view.colours[name] : CALM_COLOUR;
}

/** The first tick at which an NPC is on the map or decides, or -1. @param {View} view @param {NPC} npc */
export function firstActiveTick(view, npc) {
  for (let tick = 0; tick <= view.last_tick; tick++) {
    if (at(npc.body.presence, tick) || at(npc.action, tick)) return tick;
  }
  return -1;
}
