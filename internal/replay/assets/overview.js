// The parts round the map that are not an explanation: the heading, the legend and the list of NPCs.
import { make, swatch } from "./dom.js";
import { show, stateOf } from "./explain.js";
import { actionAt, at, colourOf, isStanding, secondsAt } from "./trace.js";

/** @import { View } from "./trace.js" */

/** @type {Record<string, string>} */
const endings = { player_won: "The player wins", player_lost: "The player loses", timed_out: "Time runs out", finished: "It ends", failed: "It fails" };

/** @param {View} view */
export function heading(view) {
  const seconds = secondsAt(view, view.last_tick); // 0 if an outside game tells no time
  const ending = (endings[view.outcome] ?? view.outcome) + (seconds > 0 ? ` after ${show(seconds)} s` : "");
  const about = `${view.arena}, ${view.about}, seed ${view.seed}${view.opponent ? "; player: " + view.opponent : ""}`;
  return [make("strong", {}, ending), make("span", { title: view.failure ?? about }, view.failure ?? about)];
}

/** @param {View} view */
export function legend(view) {
  const kinds = new Set(view.cues.map((cue) => cue.kind));
  /** @type {[string, string, unknown][]} */
  const marks = [
    ["player", "player", view.player.presence], ["alert", "alert", view.rows.length], ["down", "down", view.rows.length], ["prop", "item", view.props.length],
    ["cone", "sight", view.rows.length], ["gaze", "sees", view.sights.length > 1],
    ["shot", "attack", kinds.has("shot") || kinds.has("blow")], ["aid", "aid", kinds.has("aid")], ["noise", "noise", kinds.has("noise")], ["alarm", "alarm", kinds.has("alarm")],
  ];
  return [
    make("span", { class: "rp-legend-title" }, "Strongest emotion:"),
    ...view.emotions.map((name, i) => make("span", {}, swatch(view.colours[i]), name)),
    make("span", { class: "rp-marks" }, ...marks.filter(([, , used]) => used).map(([kind, name]) => make("span", {}, make("i", { class: "rp-key-" + kind }), name))),
  ];
}

/** A button for each NPC. They are updated in place, so that one keeps the focus during play. @param {View} view @param {(place: number) => void} choose */
export function roster(view, choose) {
  const rows = view.npcs.map((npc, place) => {
    const doing = make("span", { class: "rp-doing" });
    const button = make("button", { type: "button" }, swatch(colourOf(view, npc)), make("span", { class: "rp-name" }, `${place} ${npc.class}`), doing,
      make("span", { class: "rp-value" }, npc.reached ? String(Math.round(npc.score * 10) / 10) : "–"));
    button.addEventListener("click", () => choose(place));
    return { button, doing, npc };
  });
  return {
    elements: [
      make("p", {}, "Pick an NPC, here or on the map, to see why it acts. Each score is for the whole life."),
      make("h3", { class: "rp-columns" }, make("span"), make("span", {}, "NPC"), make("span", {}, "Doing"), make("span", { class: "rp-value" }, "Score")),
      ...rows.map((row) => row.button),
    ],
    /** @param {number} tick */
    update(tick) {
      for (const { button, doing, npc } of rows) {
        const action = actionAt(view, npc, tick);
        doing.textContent = action || (at(npc.body.presence, tick) ? stateOf(view, npc, tick) : "");
        button.classList.toggle("rp-away", !action && !isStanding(npc.body, tick));
      }
    },
  };
}
