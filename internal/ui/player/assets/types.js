// The messages of messages.go.

/** @import { Cue } from "../../replay/assets/trace.js" */

/**
 * @typedef {object} Welcome
 * @property {string} arena
 * @property {string} goal
 * @property {{key: string, about: string}[]} buttons
 * @property {string[]} classes
 * @property {string[]} casts
 * @property {number} next_code
 * @property {boolean} has_health
 * @property {boolean} is_study
 * @property {boolean} is_blind
 * @property {number} tick_milliseconds
 * @property {string} program
 */
/** @typedef {{name: string, about: string}} Described */
/**
 * @typedef {object} Step
 * @property {"play" | "blind" | "pairs" | "ratings" | "done"} kind
 * @property {number} [round]
 * @property {number} [rounds]
 * @property {boolean} [is_repeat]
 * @property {Described[]} [emotions]
 * @property {{emotion: string, action: Described}[]} [pairs]
 * @property {string[]} [grades]
 */
/**
 * @typedef {object} SeenBody
 * @property {number} slot
 * @property {number} class
 * @property {number} x
 * @property {number} y
 * @property {number[]} facing
 * @property {number} [sight]
 * @property {number} edge
 * @property {number} wounds
 * @property {string} state
 * @property {boolean} is_down
 * @property {boolean} is_marked
 */
/**
 * @typedef {object} Seen one tick
 * @property {string} episode
 * @property {number} time
 * @property {string[]} [rows]
 * @property {number[]} [light]
 * @property {SeenBody} player
 * @property {SeenBody[]} npcs
 * @property {{name: string, x: number, y: number, goal: boolean}[]} props
 * @property {Omit<Cue, "tick">[]} cues
 * @property {{name: string, value: number, is_share: boolean}[]} gauges
 * @property {string} [outcome]
 * @property {string} [file]
 */

export {};
