// The replay's drawing, from the player's side: darkness where it cannot see, and NPCs by class, never by emotion.
import { toScreen } from "../../replay/assets/camera.js";
import { boxAround } from "../../replay/assets/labels.js";
import { MapRenderer } from "../../replay/assets/map.js";
import { cellsInSight } from "../../replay/assets/sight.js";
import { PLAYER, inWords } from "../../replay/assets/trace.js";

/** @import { Point, View } from "../../replay/assets/trace.js" */
/** @import { Seen } from "./types.js" */

const classColours = ["#b5443c", "#7a4fb3", "#2a7f62", "#b8651b", "#3b6fb6", "#a63d87", "#66702a", "#5c6672"];

/** @param {number} index of a class */
export const colourOfClass = (index) => classColours[index % classColours.length];

/** @param {string} name of a class */
export const badgeOfClass = (name) => [...name].slice(0, 2).join("");

// Pixels to a cell.
const minScale = 20, maxScale = 34;
const coneCells = 5;
const hurtMilliseconds = 350;
const minimapPixels = 170, margin = 12;

export class PlayRenderer extends MapRenderer {
  /** @param {HTMLCanvasElement} canvas @param {View} view @param {Seen} seen @param {string[]} classes */
  constructor(canvas, view, seen, classes) {
    const showsAllInSight = Math.min(canvas.clientWidth, canvas.clientHeight) / (2 * (seen.player.sight ?? 0) + 1);
    super(canvas, view, { time: 0, smooth: false, selected: null, scale: Math.floor(Math.max(minScale, Math.min(maxScale, showsAllInSight))) });
    this.seen = seen;
    this.classes = classes;
    this.radius = this.moment.scale * 0.46;
  }

  /** The player stays in the middle, clear of the gauges and with room to aim all round. @param {HTMLCanvasElement} _canvas @param {Point} focus */
  cameraOn(_canvas, focus) {
    const { scale } = this.moment;
    return { scale, x: Math.round(this.width / 2 - (focus.x + 0.5) * scale), y: Math.round(this.height / 2 - (focus.y + 0.5) * scale) };
  }

  /** @param {number} sinceHurt in milliseconds */
  drawAll(sinceHurt) {
    this.draw();
    this.drawGoalArrows();
    this.drawMinimap();
    if (sinceHurt < hurtMilliseconds) this.paint(this.palette.danger, 0.5 * (1 - sinceHurt / hurtMilliseconds), 28, () => this.context.rect(0, 0, this.width, this.height));
  }

  /** The player knows the floor plan, so what it cannot see is only dimmed. */
  drawDarkness() {
    const { context, view } = this, width = view.rows[0].length;
    const lit = new Set(cellsInSight(view, view.player, 0).map(({ x, y }) => y * width + x));
    context.fillStyle = this.palette.dark, context.globalAlpha = 0.33;
    view.rows.forEach((row, y) => {
      for (let x = 0, end = 0; x < width; x = end + 1) {
        for (end = x; end < width && ".=".includes(row[end]) && !lit.has(y * width + end); ) end++;
        if (end > x) this.cell(x, y, end - x);
      }
    });
    context.globalAlpha = 1;
  }

  /** Shows the way that an NPC looks. It fades, since how far the NPC sees cannot be told. @param {number} who */
  drawCone(who) {
    const npc = this.seen.npcs[who];
    if (who === PLAYER || npc.edge <= -1) return;
    const { context } = this, { x, y } = this.screenPoint(who), reach = coneCells * this.camera.scale;
    const angle = Math.atan2(npc.facing[1], npc.facing[0]), half = Math.acos(npc.edge);
    const fading = context.createRadialGradient(x, y, 0, x, y, reach);
    fading.addColorStop(0, this.palette.cone + "b0");
    fading.addColorStop(1, this.palette.cone + "00");
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, reach, angle - half, angle + half);
    context.fillStyle = fading;
    context.fill();
  }

  drawTies() {}
  drawSightLines() {}
  drawCaption() {}

  /** @param {number} who */
  colourOf(who) {
    return colourOfClass(this.seen.npcs[who].class);
  }

  /** @param {number} who */
  badgeOf(who) {
    return this.classes.length > 1 ? badgeOfClass(this.classes[this.seen.npcs[who].class]) : "";
  }

  /** Rings the marked NPCs, and says what shows of each, such as its weapon. */
  drawSelection() {
    this.seen.npcs.forEach((npc, who) => {
      const centre = this.screenPoint(who);
      if (npc.is_marked && !npc.is_down) {
        this.paint(this.palette.halo, 1, 5, this.circle(centre, this.radius + 2));
        this.paint(this.palette.accent, 1, 3.5, this.circle(centre, this.radius + 3));
      }
      if (npc.state && npc.wounds < 1 && npc.state !== this.seen.player.state) this.labels.beside(npc.state, this.palette.ink, boxAround(centre, this.radius + 5), "below");
    });
  }

  /** Points from the edge of the screen to each goal that lies beyond it. */
  drawGoalArrows() {
    const inset = 26, player = this.screenPoint(PLAYER);
    for (const goal of this.seen.props.filter((prop) => prop.goal)) {
      const to = toScreen(this.camera, goal), x = Math.max(inset, Math.min(this.width - inset, to.x)), y = Math.max(inset, Math.min(this.height - inset, to.y));
      if (Math.abs(to.x - x) <= inset && Math.abs(to.y - y) <= inset) continue;
      const angle = Math.atan2(to.y - player.y, to.x - player.x);
      const arrow = this.through(...[0, 2.5, -2.5, 0].map((turn) => ({ x: x + 13 * Math.cos(angle + turn), y: y + 13 * Math.sin(angle + turn) })));
      this.paint(this.palette.halo, 1, 4, arrow);
      this.paint(this.palette.gold, 1, 0, arrow);
      this.labels.beside(inWords(goal.name), this.palette.gold, boxAround({ x, y }, 13), "below");
    }
  }

  /** The whole floor plan, with the goals and the player. */
  drawMinimap() {
    const { context, palette, view: { rows } } = this, width = rows[0].length;
    const scale = minimapPixels / Math.max(width, rows.length);
    const small = { scale, x: this.width - margin - width * scale, y: this.height - margin - rows.length * scale };
    this.paint(palette.wall, 0.9, 0, () => context.rect(small.x, small.y, width * scale, rows.length * scale));
    this.paint(palette.ink, 0.6, 1, () => context.rect(small.x, small.y, width * scale, rows.length * scale));
    this.paint(palette.floor, 0.9, 0, () => rows.forEach((row, y) => {
      for (const run of row.matchAll(/[.=]+/g)) context.rect(small.x + run.index * scale, small.y + y * scale, run[0].length * scale, scale);
    }));
    for (const goal of this.seen.props.filter((prop) => prop.goal)) this.paint(palette.gold, 1, 0, this.circle(toScreen(small, goal), 4));
    this.paint(palette.accent, 1, 0, this.diamond(toScreen(small, this.seen.player), 5));
  }
}
