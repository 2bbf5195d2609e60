// Who is tied to whom at each tick: by the chronicle of social minds, or else by the arena's opinions.
import { NEUTRAL_OPINION, at, changeTicks } from "./trace.js";

/** @import { NPC, View } from "./trace.js" */
/** @typedef {{tick: number, held: boolean, strength: number, importance: number, roles: string[]}} TieState strength is from -1 to 1 */
/** @typedef {{from: number, to: number, states: TieState[]}} Tie */

/** @param {View} view */
export const hasTies = (view) => Boolean(view.chronicle) || view.npcs.some((npc) => npc.ties);

/** Binary search: how many of a sorted list's items come before the first that fails a test. @param {number} length @param {(position: number) => boolean} holds */
export function countWhile(length, holds) {
  let low = 0, high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The tick in which something happened. A tick is timed by its end. @param {View} view @param {number} seconds */
export const tickOf = (view, seconds) => countWhile(view.last_tick, (tick) => at(view.time, tick) < Math.round(seconds * 1000));

/** @type {WeakMap<View, Map<number, Tie>[]>} */
const tieCache = new WeakMap();

/** For each NPC, its ties by whom they lead to. @param {View} view */
function tiesByHolder(view) {
  const cached = tieCache.get(view);
  if (cached) return cached;
  /** @type {Map<number, Tie>[]} */
  const ties = view.npcs.map(() => new Map());
  tieCache.set(view, ties);
  /** @param {number} from @param {number} to */
  const statesOf = (from, to) => {
    const tie = ties[from].get(to) ?? { from, to, states: [] };
    ties[from].set(to, tie);
    return tie.states;
  };
  for (const { time, from, to, strength, importance, roles } of view.chronicle?.ties ?? []) {
    statesOf(from, to).push({ tick: tickOf(view, time), held: roles.length > 0, strength, importance, roles });
  }
  for (const [from, { ties: slots = [] }] of view.chronicle ? [] : view.npcs.entries()) {
    const ticks = new Set(slots.flatMap(({ to, opinion }) => [...changeTicks(to), ...changeTicks(opinion)]).filter((tick) => tick <= view.last_tick));
    for (const tick of [...ticks].sort((a, b) => a - b)) {
      const opinions = new Map(slots.map(({ to, opinion }) => [at(to, tick) - 1, at(opinion, tick)]));
      for (const to of new Set([...ties[from].keys(), ...opinions.keys()])) {
        if (to < 0) continue;
        const states = statesOf(from, to), held = opinions.has(to), strength = ((opinions.get(to) ?? 50) - 50) / 50;
        if (states.at(-1)?.held !== held || states.at(-1)?.strength !== strength) states.push({ tick, held, strength, importance: 0.4, roles: [] });
      }
    }
  }
  return ties;
}

/** Every tie that an NPC holds at some time, or that anyone does. @param {View} view @param {number} [from] */
export const tiesOf = (view, from) => (from === undefined ? tiesByHolder(view) : [tiesByHolder(view)[from]]).flatMap((own) => [...own.values()]);

/** @param {View} view @param {number} from @param {number} to */
export const tieBetween = (view, from, to) => tiesByHolder(view)[from].get(to);

/** Null while there is no such tie. @param {Tie | undefined} tie @param {number} tick */
export function stateAt(tie, tick) {
  const state = tie?.states[countWhile(tie.states.length, (i) => tie.states[i].tick <= tick) - 1];
  return state?.held ? state : null;
}

/** The states in which a tie's roles are not those of the state before. @param {Tie} tie */
export const roleChanges = ({ states }) =>
  states.flatMap((state, i) => (i > 0 && state.held && states[i - 1].held && String(state.roles) !== String(states[i - 1].roles) ? { ...state, before: states[i - 1].roles } : []));

/** Everyone who is ever tied to an NPC either way, those who matter most first. @param {View} view @param {number} slot */
export function contactsOf(view, slot) {
  const weight = (/** @type {Tie | undefined} */ tie) => tie?.states.reduce((most, s) => Math.max(most, s.importance * (0.5 + Math.abs(s.strength))), 0.001) ?? 0;
  return [...view.npcs.keys()]
    .map((other) => ({ other, weight: 2 * weight(tieBetween(view, slot, other)) + weight(tieBetween(view, other, slot)) }))
    .filter(({ other, weight }) => other !== slot && weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(({ other }) => other);
}

/** An NPC's ties and those to it, the strongest first, as tiesOf in chronicle.go gives them. @param {View} view @param {number} slot @param {number} tick */
export const mutualTies = (view, slot, tick) =>
  [...view.npcs.keys()]
    .map((other) => ({ other, own: stateAt(tieBetween(view, slot, other), tick), theirs: stateAt(tieBetween(view, other, slot), tick) }))
    .filter(({ own, theirs }) => own || theirs)
    .sort((a, b) => (b.own?.strength ?? 0) - (a.own?.strength ?? 0));

/** What one NPC thinks of another, or null if it has no opinion. @param {NPC} npc @param {number} other @param {number} tick */
function opinionOf(npc, other, tick) {
  const tie = npc.ties?.find(({ to }) => at(to, tick) === other + 1);
  return tie ? at(tie.opinion, tick) / 100 : null;
}

/** Everyone of whom an NPC has an opinion, or who has one of it, the best liked first. @param {View} view @param {number} slot @param {number} tick */
export const relationshipsOf = (view, slot, tick) =>
  view.npcs
    .map((npc, other) => ({ other, opinion: opinionOf(view.npcs[slot], other, tick), theirs: opinionOf(npc, slot, tick) }))
    .filter(({ opinion, theirs }) => opinion !== null || theirs !== null)
    .sort((a, b) => (b.opinion ?? NEUTRAL_OPINION) - (a.opinion ?? NEUTRAL_OPINION));
