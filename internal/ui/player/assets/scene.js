// Holds what the player has been sent, and gives it to the replay's drawing as a trace of one tick.
import { lerp } from "../../replay/assets/map.js";
import { DOWN } from "../../replay/assets/trace.js";

/** @import { Body, Cue, Point, View } from "../../replay/assets/trace.js" */
/** @import { Seen, SeenBody, Welcome } from "./types.js" */

const CALM = 1;
const cueMilliseconds = 4000;

// An NPC steps a whole cell at once, so its picture chases it: at a walk, or faster the further it is behind. A leap is not smoothed.
const chaseSpeed = 2, chaseGain = 4, leapCells = 3;

/** A track of one tick. @param {number} value */
const track = (value) => [1, value, 0];

export class Scene {
  #welcome;
  #rows;
  #light;
  /** Where the player was drawn when the latest tick came, and when that was. */
  #from;
  #cameAt = 0;
  #drawnAt = 0;
  /** Where each NPC in view is drawn, by slot. @type {Map<number, Point>} */
  #drawn = new Map();
  /** @type {{cue: Omit<Cue, "tick">, at: number}[]} */
  #cues = [];
  /** When the player last lost health. */
  hurtAt = -Infinity;

  /** @param {Welcome} welcome @param {Seen} first */
  constructor(welcome, first) {
    this.#welcome = welcome;
    this.#rows = first.rows ?? [];
    this.#light = first.light?.flatMap((share) => track(100 * share));
    this.#from = { x: first.player.x, y: first.player.y };
    this.seen = first;
  }

  /** @param {Seen} seen @param {number} now in milliseconds */
  add(seen, now) {
    this.#from = this.#playerAt(now);
    this.#cameAt = now;
    if (seen.player.wounds > this.seen.player.wounds) this.hurtAt = now;
    this.seen = seen;
    this.#cues = [...this.#cues.filter(({ at }) => now - at < cueMilliseconds), ...seen.cues.map((cue) => ({ cue, at: now }))];
  }

  /** Linear interpolation, which starts as soon as a tick has come. @param {number} now */
  #playerAt(now) {
    return lerp(this.#from, this.seen.player, Math.min(1, (now - this.#cameAt) / this.#welcome.tick_milliseconds));
  }

  /** @param {number} now */
  #chaseNPCs(now) {
    const seconds = (now - this.#drawnAt) / 1000;
    this.#drawnAt = now;
    this.#drawn = new Map(this.seen.npcs.map((npc) => {
      const from = this.#drawn.get(npc.slot) ?? npc, gap = Math.hypot(npc.x - from.x, npc.y - from.y);
      const share = gap === 0 || gap > leapCells ? 1 : (seconds * Math.max(chaseSpeed, chaseGain * gap)) / gap;
      return [npc.slot, lerp(from, npc, Math.min(1, share))];
    }));
  }

  /**
   * The NPCs are numbered as in the latest tick, and not by slot.
   * @param {number} now
   * @param {number[]} aim which shows at once, ahead of the next tick
   * @returns {View}
   */
  viewAt(now, aim) {
    this.#chaseNPCs(now);
    const { player, npcs, props } = this.seen, tickMilliseconds = 100; // as the drawing counts the age of a cue
    const numberOf = (/** @type {number | undefined} */ slot) => (slot === undefined || slot < 0 ? slot : npcs.findIndex((npc) => npc.slot === slot));
    const cues = this.#cues.map(({ cue, at }) => {
      const isByOneGone = (cue.by ?? -1) >= 0 && numberOf(cue.by) === -1;
      return { ...cue, by: isByOneGone ? undefined : numberOf(cue.by), tick: Math.min(0, at - now) / tickMilliseconds };
    });
    return /** @type {View} */ (/** @type {unknown} */ ({
      rows: this.#rows, light: this.#light, pace: 1, last_tick: 0, states: [], cues,
      player: bodyTracks({ ...player, facing: aim[0] || aim[1] ? aim : player.facing }, this.#playerAt(now)),
      npcs: npcs.map((npc) => ({ body: bodyTracks(npc, this.#drawn.get(npc.slot) ?? npc) })),
      props: props.map((prop) => ({ ...prop, first: 0, last: 0 })),
    }));
  }
}

/** @param {SeenBody} body @param {Point} at @returns {Partial<Body>} */
function bodyTracks(body, at) {
  return {
    presence: track(body.is_down ? DOWN : CALM), x: track(100 * at.x), y: track(100 * at.y), facing_x: track(body.facing[0]), facing_y: track(body.facing[1]),
    wounds: track(100 * body.wounds), sight: track(100 * (body.sight ?? 0)), edge: track(100 * body.edge),
  };
}
