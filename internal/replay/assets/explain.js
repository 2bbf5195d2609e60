// The text of these elements is, to the letter, what explain.go prints. The style sheet only lays it out.
import { make } from "./dom.js";
import { ABSENT, DOWN, actionAt, at, secondsAt } from "./trace.js";

/** @import { NPC, View } from "./trace.js" */
/** @typedef {{className: string, steps: {line: number, holds: boolean}[], action: string}} Path */

const recentSpells = 5;

/** @param {number} value */
export const show = (value) => String(Math.abs(value) < 2 ** 50 ? Math.floor(value * 1000 + 0.5) / 1000 : value);

/** @param {View} view @param {NPC} npc @param {number} tick */
export function stateOf(view, { body }, tick) {
  const presence = at(body.presence, tick), state = view.states[at(body.state, tick)], wounds = at(body.wounds, tick);
  if (presence === ABSENT) return "not on the map";
  const mood = presence !== DOWN || !state ? ["", "calm", "alert", "down"][presence] : "";
  return [mood, state, wounds > 0 && wounds < 100 ? `health ${100 - wounds}%` : ""].filter(Boolean).join(", ");
}

/** @param {View} view @param {NPC} npc @param {number} tick */
function spellsOf(view, npc, tick) {
  /** @type {{action: string, first: number, last: number}[]} */
  const spells = [];
  for (let then = tick; then >= 0; then--) {
    const action = actionAt(view, npc, then), latest = spells.at(-1);
    if (!action) continue;
    if (latest?.action === action) latest.first = then;
    else if (spells.length === recentSpells) break;
    else spells.push({ action, first: then, last: then });
  }
  return spells;
}

/** @param {View} view @param {NPC} npc @param {number} tick */
const stepsOf = (view, npc, tick) =>
  npc.path.flatMap((depth) => npc.steps[at(depth, tick) - 1] ?? []).map((step) => ({ ...view.conditions[step.c], holds: Boolean(step.y), numbers: step.n }));

/** @param {string} kind @param {string} text */
const span = (kind, text) => make("span", { class: "rp-" + kind }, text);

/** @param {string} name @param {string} value @param {string} kind */
const pair = (name, value, kind = "") => make("li", { class: kind }, "  ", span("name", name), " ", span("value", value), "\n");

/** @param {string} kind @param {string} title @param {HTMLElement[]} rows */
const section = (kind, title, rows) =>
  rows.length === 0 ? [] : [make("section", { class: "rp-" + kind }, make("h3", {}, title, "\n"), make("ul", {}, ...rows))];

/** @param {View} view @param {NPC} npc */
const emotionRows = (view, npc) =>
  view.emotions.map((name, gene) => {
    const row = pair(name, show(npc.genome[gene]));
    row.style.setProperty("--share", String(npc.genome[gene]));
    row.style.setProperty("--colour", view.colours[gene]);
    return row;
  });

/** @param {ReturnType<typeof stepsOf>[number]} step */
const stepRow = (step) =>
  make("li", { class: step.holds ? "rp-yes" : "rp-no" }, "  ", span("line", `line ${step.line}:`), " ",
    make("span", {}, make("code", {}, step.text + "?"), " ", span("answer", step.holds ? "yes" : "no"), " ", span("numbers", `(${step.numbers})`)), "\n");

/**
 * @param {View} view @param {number} place @param {number} tick
 * @returns {{elements: HTMLElement[], path: Path | null}}
 */
export function explain(view, place, tick) {
  const npc = view.npcs[place], spells = spellsOf(view, npc, tick), latest = spells.at(0);
  const steps = latest ? stepsOf(view, npc, latest.last) : [];
  const decision = latest
    ? section("path", latest.last === tick ? "Decision" : `Last decision, at tick ${latest.last}`,
      [...steps.map(stepRow), make("li", { class: "rp-action" }, "  ", span("line", "=>"), " ", make("strong", {}, latest.action), "\n")])
    : [make("h3", {}, "No decision yet\n")];
  const words = new Set(steps.flatMap((step) => step.text.toLowerCase().split(/[^\p{L}\p{N}_]+/u)));
  const senses = latest ? view.senses.map((name, i) => pair(name, show(at(npc.senses[i], latest.last) / 1000), words.has(name) ? "rp-read" : "")) : [];
  const events = view.events.flatMap((name, i) => (at(npc.events[i], tick) ? pair(name, show(at(npc.events[i], tick) / 1000)) : []));
  return {
    elements: [
      make("h2", {}, `NPC ${place}: ${npc.class}${npc.id === undefined ? "" : ", genome " + npc.id}\n`),
      make("p", {}, `Tick ${tick} (${show(secondsAt(view, tick))} s): ${stateOf(view, npc, tick)}\n`),
      ...decision,
      ...section("emotions", "Emotions", emotionRows(view, npc)),
      ...section("recent", "Recent actions", spells.map(({ action, first, last }) => pair(action, first === last ? `tick ${first}` : `ticks ${first} to ${last}`))),
      ...section("events", "Events so far", events),
      ...section("life", "Whole life", npc.reached ? [pair("score", show(npc.score)), pair("lifespan", show(npc.lifespan) + " s")] : [pair("score", "none")]),
      ...section("senses", "Senses", senses),
    ],
    path: latest ? { className: npc.class, steps: steps.map(({ line, holds }) => ({ line, holds })), action: latest.action } : null,
  };
}
