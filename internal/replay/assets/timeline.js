import { freshPen, paletteOf } from "./dom.js";
import { DOWN, at, colourOf } from "./trace.js";

/** @import { View } from "./trace.js" */

/**
 * Draws what lies behind the scrubber: the player's health, alarms, each NPC's
 * fall, and the ticks at which the selected one changed its action.
 * @param {HTMLCanvasElement} canvas @param {View} view @param {number | null} selected
 */
export function drawTimeline(canvas, view, selected) {
  const pen = freshPen(canvas), inks = paletteOf(canvas), width = canvas.clientWidth, height = canvas.clientHeight;
  const xOf = (/** @type {number} */ tick) => (tick / Math.max(1, view.last_tick)) * width;
  pen.fillStyle = inks.accent, pen.globalAlpha = 0.2;
  for (let x = 0; x < width; x++) {
    const tick = Math.round((x / width) * view.last_tick), health = at(view.player.presence, tick) ? 1 - at(view.player.wounds, tick) / 100 : 0;
    pen.fillRect(x, height * (1 - health), 1, height * health);
  }
  pen.fillStyle = inks.danger, pen.globalAlpha = 1;
  for (const cue of view.cues) if (cue.kind === "alarm") pen.fillRect(xOf(cue.tick) - 1, 0, 2, 7);
  view.npcs.forEach((npc, place) => {
    for (let tick = 1; tick <= view.last_tick; tick++) {
      if (place === selected && at(npc.action, tick) !== at(npc.action, tick - 1)) {
        pen.fillStyle = inks.ink;
        pen.fillRect(xOf(tick) - 0.5, height - 6, 1, 6);
      }
      if (at(npc.body.presence, tick) === DOWN && at(npc.body.presence, tick - 1) !== DOWN) {
        pen.fillStyle = colourOf(view, npc);
        pen.beginPath();
        pen.arc(xOf(tick), height / 2, 3, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  });
}
