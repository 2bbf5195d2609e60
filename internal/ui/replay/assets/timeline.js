import { freshPen, paletteOf } from "./canvas.js";
import { DOWN, at, changes, colourOf } from "./trace.js";

/** @import { View } from "./trace.js" */

/**
 * Draws what lies behind the scrubber: the nights, the player's health, alarms, each NPC's
 * fall, and the ticks at which the selected one changed its action.
 * @param {HTMLCanvasElement} canvas @param {View} view @param {number | null} selected
 */
export function drawTimeline(canvas, view, selected) {
  const pen = freshPen(canvas), inks = paletteOf(canvas), width = canvas.clientWidth, height = canvas.clientHeight;
  const xOf = (/** @type {number} */ tick) => (tick / Math.max(1, view.last_tick)) * width;
  const turns = changes(view.night);
  pen.fillStyle = inks.dark, pen.globalAlpha = 0.35;
  for (let i = 0; i < turns.length; i += 2) pen.fillRect(xOf(turns[i]), 0, xOf(turns[i + 1]) - xOf(turns[i]), height);
  pen.fillStyle = inks.accent, pen.globalAlpha = 0.2;
  const steps = view.player.presence ? [0, ...changes(view.player.wounds), view.last_tick] : [];
  pen.beginPath();
  steps.slice(0, -1).forEach((tick, i) => pen.rect(xOf(tick), (height * at(view.player.wounds, tick)) / 100, xOf(steps[i + 1]) - xOf(tick), height));
  pen.fill();
  pen.fillStyle = inks.danger, pen.globalAlpha = 1;
  for (const cue of view.cues) if (cue.kind === "alarm") pen.fillRect(xOf(cue.tick) - 1, 0, 2, 7);
  pen.fillStyle = inks.ink;
  for (const tick of selected === null ? [] : changes(view.npcs[selected].action)) pen.fillRect(xOf(tick) - 0.5, height - 6, 1, 6);
  for (const npc of view.npcs) {
    for (const tick of changes(npc.body.presence).filter((tick) => at(npc.body.presence, tick) === DOWN)) {
      pen.fillStyle = colourOf(view, npc, tick);
      pen.beginPath();
      pen.arc(xOf(tick), height / 2, 3, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
