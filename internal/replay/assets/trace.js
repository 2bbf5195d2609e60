// Reads the trace format of docs/replays.md.

/** @typedef {number[] | undefined} Track */
/** @typedef {Record<"presence"|"x"|"y"|"facing_x"|"facing_y"|"wounds"|"state"|"sight"|"edge"|"sees"|"suspect_x"|"suspect_y", Track>} Body */
/**
 * @typedef {object} NPC
 * @property {string} class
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
 * @property {{c: number, y?: boolean, n: string}[]} steps
 */
/** @typedef {{tick: number, kind: string, by?: number, line: number[], radius?: number, flight?: number, missed?: boolean, text?: string}} Cue */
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
 * @property {string[]} colours
 * @property {string[]} senses
 * @property {string[]} actions
 * @property {string[]} events
 * @property {string[]} states
 * @property {number[][]} sights
 * @property {{line: number, text: string}[]} conditions
 * @property {string[]} rows
 * @property {Track} light
 * @property {Body} player
 * @property {NPC[]} npcs
 * @property {{name: string, x: number, y: number, goal?: boolean, first: number, last: number}[]} props
 * @property {Cue[]} cues
 */
/** @typedef {{x: number, y: number}} Point */

export const PLAYER = -1;
export const ABSENT = 0, ALERT = 2, DOWN = 3;

/** The tick at which each run of a track starts, and then the track's length. @type {WeakMap<number[], number[]>} */
const runStarts = new WeakMap();

/** @param {Track} track @param {number} tick */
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
export function changes(track = []) {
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

/** The mean length of a tick, or a tenth of a second where the arena keeps no time. @param {View} view */
export const tickSeconds = (view) => secondsAt(view, view.last_tick) / view.last_tick || 0.1;

/** @param {View} view @param {number} who an NPC's place, or PLAYER */
export const bodyOf = (view, who) => (who === PLAYER ? view.player : view.npcs[who].body);

/** @param {Body} body @param {number} tick @returns {Point} */
export const placeAt = (body, tick) => ({ x: at(body.x, tick) / 100, y: at(body.y, tick) / 100 });

/** @param {Body} body @param {number} tick */
export const isStanding = (body, tick) => ![ABSENT, DOWN].includes(at(body.presence, tick));

/** @param {View} view @param {NPC} npc @param {number} tick */
export const actionAt = (view, npc, tick) => view.actions[at(npc.action, tick) - 1] ?? "";

/** The colour of the strongest emotion, or grey if it has none. @param {View} view @param {NPC} npc */
export function colourOf(view, npc) {
  const most = Math.max(...npc.genome);
  return most > 0 ? view.colours[npc.genome.indexOf(most)] : "#888888";
}

/** The first tick at which an NPC is on the map or decides, or -1. @param {View} view @param {NPC} npc */
export function entrance(view, npc) {
  for (let tick = 0; tick <= view.last_tick; tick++) {
    if (at(npc.body.presence, tick) || at(npc.action, tick)) return tick;
  }
  return -1;
}
