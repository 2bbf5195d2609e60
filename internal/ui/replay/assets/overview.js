// The parts round the map that are not an explanation: the heading, the legend and the list of NPCs.
import { clockAt } from "./clock.js";
import { make, swatch } from "./dom.js";
import { formatNumber } from "./explain-rows.js";
import { stateOf } from "./explain.js";
import { CALM_COLOUR, at, colourOf, doingAt, endingOf, isStanding, secondsAt, titleOf } from "./trace.js";

/** @import { View } from "./trace.js" */

/** @type {Record<string, string>} */
const outcomes = { player_won: "The player wins", player_lost: "The player loses", timed_out: "Time runs out", finished: "It ends", failed: "It fails", abandoned: "The player leaves" };

/** @param {View} view */
export function heading(view) {
  const seconds = secondsAt(view, view.last_tick); // 0 if an outside game tells no time
  const clock = clockAt(view, view.last_tick);
  const ending = endingOf(view) || (outcomes[view.outcome] ?? view.outcome) + (clock ? " on " + clock : seconds > 0 ? ` after ${formatNumber(seconds)} s` : "");
  const about = `${view.arena}${view.opponent ? ` (player: ${view.opponent})` : ""}, ${view.about}, seed ${view.seed}`;
  return [make("strong", {}, ending), make("span", { title: view.failure ?? about }, view.failure ?? about)];
}

/** @param {View} view @param {boolean} isOfWeb */
export function legend(view, isOfWeb) {
  const kinds = new Set(view.cues.map((cue) => cue.kind));
  const hasEnemies = view.opponent && view.rows.length, hasOpinions = view.npcs.some((npc) => npc.ties);
  /** @type {[string, string, unknown][]} */
  const marks = isOfWeb ? [
    ["warm", "likes", true], ["cold", "dislikes", true], ["weighty", "important", view.chronicle], ["doer", "acts", view.chronicle], ["onlooker", "notices", view.chronicle],
  ] : [
    ["player", "player", view.player.presence], ["alert", "alert", hasEnemies && !view.outside], ["down", "down", hasEnemies], ["prop", "item", view.props.some((prop) => !prop.radius)],
    ["cone", "sight", view.npcs.some((npc) => npc.body.sight)], [view.opponent ? "gaze" : "meeting", view.opponent ? "sees" : "meets", view.sights.length > 1],
    ["liking", "likes", hasOpinions], ["dislike", "dislikes", hasOpinions],
    ["shot", "attack", kinds.has("shot") || kinds.has("blow")], ["aid", "aid", kinds.has("aid")], ["noise", "noise", kinds.has("noise")], ["alarm", "alarm", kinds.has("alarm")],
  ];
  return [
    ...(view.colouring.length > 0 ? [make("span", { className: "rp-legend-title" }, "Strongest emotion:")] : []),
    ...view.colouring.map((name) => make("span", {}, swatch(view.colours[name]), name)),
    ...(view.signed && view.feelings ? [make("span", {}, swatch(CALM_COLOUR), "calm")] : []),
    make("span", { className: "rp-marks" }, ...marks.filter(([, , used]) => used).map(([kind, name]) => make("span", {}, make("i", { className: "rp-key-" + kind }), name))),
  ];
}

/** A button for each NPC. They are updated in place, so that one keeps the focus during play. @param {View} view @param {(slot: number) => void} choose */
export function roster(view, choose) {
  const rows = view.npcs.map((npc, slot) => {
    const doing = make("span", { className: "rp-doing" }), dot = swatch(CALM_COLOUR);
    const button = make("button", { type: "button" }, dot, make("span", { className: "rp-name" }, titleOf(view, slot)), doing,
      make("span", { className: "rp-value" }, npc.reached ? String(Math.round(npc.score * 10) / 10) : "–"));
    button.addEventListener("click", () => choose(slot));
    return { button, doing, dot, npc };
  });
  return {
    elements: [
      make("p", {}, `Pick an NPC${view.rows.length > 0 ? ", here or on the map," : ""} to see why it acts. Each score is for the whole life.`),
      make("h3", { className: "rp-columns" }, make("span"), make("span", {}, "NPC"), make("span", {}, "Doing"), make("span", { className: "rp-value" }, "Score")),
      ...rows.map((row) => row.button),
    ],
    /** @param {number} tick */
    update(tick) {
      for (const { button, doing, dot, npc } of rows) {
        const action = doingAt(view, npc, tick);
        dot.style.background = colourOf(view, npc, tick);
        doing.textContent = action || (at(npc.body.presence, tick) ? stateOf(view, npc, tick) : "");
        button.classList.toggle("rp-away", !action && !isStanding(npc.body, tick));
      }
    },
  };
}
