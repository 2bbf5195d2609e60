// Draws one moment of an episode from above.
import { cameraAt, toScreen } from "./camera.js";
import { clearedContext, paletteOf } from "./canvas.js";
import { darknessAt, hasClock } from "./clock.js";
import { Labels, boxAround } from "./labels.js";
import { cellsInSight } from "./sight.js";
import { mutualTies, relationshipsOf } from "./ties.js";
import { ALERT, DOWN, NEUTRAL_OPINION, PLAYER, at, bodyOf, colourOf, doingAt, inWords, isStanding, positionAt, tickSeconds } from "./trace.js";

/** @import { Body, Cue, Point, View } from "./trace.js" */
/** @typedef {{time: number, smooth: boolean, selected: number | null, scale: number}} Moment time is in ticks, and may fall between two */

// How many seconds, at the usual speed, each kind of cue, and any cue's text, stays visible.
/** @type {Record<string, number>} */
const cueSeconds = { shot: 0.3, blow: 0.3, aid: 0.6, noise: 0.5, alarm: 1.2, text: 1.5 };
const propLabelScale = 14, labelScale = 20; // from this many pixels to a cell, every prop and every NPC has a label
const maxAlwaysNamed = 8;

/** A weighted moving average, which smooths steps from cell to cell but not a leap across the level. @param {Body} body @param {number} time @returns {Point} */
function smoothedPosition(body, time) {
  const tick = Math.floor(time), here = positionAt(body, tick), reach = 2;
  let x = 0, y = 0, total = 0;
  for (let near = tick - reach + 1; near <= tick + reach; near++) {
    const there = positionAt(body, near), weight = reach - Math.abs(near - time);
    if (at(body.presence, near) && Math.hypot(there.x - here.x, there.y - here.y) < 3) {
      x += there.x * weight;
      y += there.y * weight;
      total += weight;
    }
  }
  return total > 0 ? { x: x / total, y: y / total } : here;
}

/** Linear interpolation, for arenas in which a tick is minutes long and every move is a leap. @param {Body} body @param {number} time @returns {Point} */
function interpolatedPosition(body, time) {
  const tick = Math.floor(time), from = positionAt(body, tick), to = at(body.presence, tick + 1) ? positionAt(body, tick + 1) : from;
  return lerp(from, to, time - tick);
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const lerp = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

export class MapRenderer {
  /** @param {HTMLCanvasElement} canvas @param {View} view @param {Moment} moment */
  constructor(canvas, view, moment) {
    this.view = view, this.moment = moment, this.move = hasClock(view) ? interpolatedPosition : smoothedPosition;
    this.width = canvas.clientWidth, this.height = canvas.clientHeight, this.density = devicePixelRatio;
    this.context = clearedContext(canvas);
    this.palette = paletteOf(canvas);
    this.tick = Math.floor(moment.time);
    this.present = [...view.npcs.keys(), PLAYER].filter((who) => at(bodyOf(view, who).presence, this.tick));
    const followed = [moment.selected, PLAYER, ...this.present].find((who) => who !== null && this.present.includes(who)) ?? PLAYER;
    this.camera = this.cameraOn(canvas, this.move(bodyOf(view, followed), moment.time));
    this.radius = Math.max(5.5, Math.min(13, moment.scale * 0.62));
    this.labels = new Labels(this.context, this.palette.halo, this.present.map((who) => this.boxOf(who)));
  }

  /** @param {HTMLCanvasElement} canvas @param {Point} focus */
  cameraOn(canvas, focus) {
    return cameraAt(this.view, canvas, this.moment.scale, focus);
  }

  draw() {
    const { view, tick } = this, standing = this.present.filter((who) => isStanding(bodyOf(view, who), tick));
    this.context.lineCap = this.context.lineJoin = "round";
    this.context.textAlign = "center", this.context.textBaseline = "middle";
    if (view.rows.length === 0) return this.labels.at("This arena shows no map", this.palette.faint, [{ x: this.width / 2, y: this.height / 2 }]);
    const shown = view.props.filter((prop) => prop.first <= tick && tick <= prop.last), cues = this.liveCues();
    const props = shown.filter((prop) => !prop.radius), places = shown.filter((prop) => prop.radius);
    this.drawGround();
    places.forEach((place) => this.drawPlace(place));
    this.drawDarkness();
    this.drawTies();
    standing.forEach((who) => this.drawCone(who));
    props.forEach((prop) => this.drawProp(prop));
    this.present.filter((who) => !standing.includes(who)).forEach((who) => this.drawFallen(who));
    standing.forEach((who) => this.drawSightLines(who));
    cues.forEach(({ cue, age }) => this.drawCue(cue, age));
    const isChosen = (/** @type {number} */ who) => Number(who === this.moment.selected);
    [...standing].sort((a, b) => isChosen(a) - isChosen(b)).forEach((who) => this.drawBody(who)); // several may share a cell
    this.drawSelection();
    this.drawPlayerAction();
    places.forEach((place) => this.drawPlaceName(place));
    for (const { cue, age } of cues.reverse()) {
      const speaker = cue.by !== undefined && this.present.includes(cue.by) ? this.boxOf(cue.by) : boxAround(this.ends(cue)[0], this.radius);
      if (cue.text && age < cueSeconds.text) this.labels.beside(cue.text, cue.kind === "alarm" ? this.palette.danger : this.palette.ink, speaker, "above");
    }
    const isSmallCast = view.npcs.length <= maxAlwaysNamed && view.npcs[0]?.name;
    if (isSmallCast || this.camera.scale >= labelScale * (places.length > 0 ? 1.5 : 1)) standing.filter((who) => who !== PLAYER && who !== this.moment.selected).forEach((who) => this.drawCaption(who));
    for (const prop of props.filter((prop) => prop.goal || this.camera.scale >= propLabelScale)) {
      this.labels.beside(inWords(prop.name), prop.goal ? this.palette.gold : this.palette.faint, boxAround(toScreen(this.camera, prop), this.radius + 2), "below");
    }
  }

  /** The NPC nearest to a point of the canvas, if any is near. @param {Point} point */
  npcAt(point) {
    const away = (/** @type {number} */ who) => Math.hypot(this.screenPoint(who).x - point.x, this.screenPoint(who).y - point.y);
    const rank = (/** @type {number} */ who) => away(who) + (isStanding(bodyOf(this.view, who), this.tick) ? 0 : 1);
    return this.present.filter((who) => who !== PLAYER && away(who) <= this.radius + 8).sort((a, b) => rank(a) - rank(b)).at(0) ?? null;
  }

  /** @param {number} who */
  screenPoint(who) {
    const body = bodyOf(this.view, who);
    return toScreen(this.camera, this.moment.smooth ? this.move(body, this.moment.time) : positionAt(body, this.tick));
  }

  /** Bounds a body, with its health bar if it has one. @param {number} who */
  boxOf(who) {
    const box = boxAround(this.screenPoint(who), this.radius + 2);
    return at(bodyOf(this.view, who).wounds, this.tick) > 0 ? { ...box, top: box.top - 4 } : box;
  }

  /** @param {Cue} cue */
  ends = ({ line }) => [toScreen(this.camera, { x: line[0], y: line[1] }), toScreen(this.camera, { x: line[2], y: line[3] })];

  /** Fills a row of cells to whole device pixels, which leaves no seams. @param {number} x @param {number} y */
  cell(x, y, count = 1) {
    const { camera, density } = this, snap = (/** @type {number} */ cells) => Math.round(cells * camera.scale * density) / density;
    this.context.fillRect(camera.x + snap(x), camera.y + snap(y), snap(x + count) - snap(x), snap(y + 1) - snap(y));
  }

  /** @param {string} colour @param {number} alpha @param {number} width 0 fills the shape @param {() => void} shape @param {number[]} dashes */
  paint(colour, alpha, width, shape, dashes = []) {
    const { context } = this;
    context.beginPath();
    shape();
    context.globalAlpha = Math.max(0, alpha), context.fillStyle = context.strokeStyle = colour, context.lineWidth = width;
    context.setLineDash(dashes);
    if (width > 0) context.stroke();
    else context.fill();
    context.globalAlpha = 1;
  }

  /** @param {Point} centre @param {number} radius */
  circle = (centre, radius) => () => this.context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
  /** @param {Point[]} points */
  through = (...points) => () => points.forEach(({ x, y }) => this.context.lineTo(x, y));
  /** @param {Point} centre @param {number} r */
  diamond = ({ x, y }, r) => this.through({ x, y: y - r }, { x: x + r, y }, { x, y: y + r }, { x: x - r, y }, { x, y: y - r });
  /** @param {Point} centre @param {number} r */
  cross = ({ x, y }, r) => () => [r, -r].forEach((side) => (this.context.moveTo(x - r, y - side), this.context.lineTo(x + r, y + side)));

  drawGround() {
    const { context, palette, camera, view: { rows, light } } = this, width = rows[0].length;
    /** @type {Record<string, string>} */
    const colours = { "#": palette.wall, ".": palette.floor, o: palette.crate, "~": palette.water, "=": palette.passage };
    /** @param {number} corner @param {number} room @param {number} cells */
    const shown = (corner, room, cells) => [Math.max(0, Math.floor(-corner / camera.scale)), Math.min(cells, Math.ceil((room - corner) / camera.scale))];
    const [left, right] = shown(camera.x, this.width, width), [top, bottom] = shown(camera.y, this.height, rows.length);
    for (let y = top; y < bottom; y++) {
      const darkness = (/** @type {number} */ x) => (light && rows[y][x] === "." ? 1 - at(light, y * width + x) / 100 : 0);
      for (let x = left, end = left; x < right; x = end) {
        const dark = darkness(x);
        while (end < right && rows[y][end] === rows[y][x] && darkness(end) === dark) end++;
        context.fillStyle = colours[rows[y][x]];
        this.cell(x, y, end - x);
        if (dark === 0) continue;
        context.fillStyle = palette.night, context.globalAlpha = dark;
        this.cell(x, y, end - x);
        context.globalAlpha = 1;
      }
    }
  }

  /** Tints the floor of a named place, such as the market. @param {View["props"][number]} place */
  drawPlace({ x, y, radius = 0 }) {
    const { context, view: { rows } } = this;
    context.fillStyle = this.palette.cone, context.globalAlpha = 0.16;
    for (let row = Math.max(0, Math.ceil(y - radius)); row <= Math.min(rows.length - 1, y + radius); row++) {
      for (let column = Math.max(0, Math.ceil(x - radius)); column <= Math.min(rows[0].length - 1, x + radius); column++) {
        if (rows[row][column] === "." && Math.hypot(column - x, row - y) <= radius) this.cell(column, row);
      }
    }
    context.globalAlpha = 1;
  }

  drawDarkness() {
    const { context, camera, view } = this;
    this.paint(this.palette.dark, 0.4 * darknessAt(view, this.tick), 0, () => context.rect(camera.x, camera.y, view.rows[0].length * camera.scale, view.rows.length * camera.scale));
  }

  /** The name goes along the upper or lower edge, where few NPCs stand. @param {View["props"][number]} place */
  drawPlaceName(place) {
    const { x, y } = toScreen(this.camera, place), reach = ((place.radius ?? 0) - 0.5) * this.camera.scale, step = this.radius + 9;
    const top = y > 0 ? Math.max(8, y - reach) : y - reach, rows = [top, top - step, y + reach, y + reach + step];
    this.labels.at(place.name.toUpperCase(), this.palette.gold, rows.map((row) => ({ x, y: row })));
  }

  /** Draws the selected NPC's ties. Each half of a line shows the nearer NPC's opinion: the stronger, the thicker. */
  drawTies() {
    const who = this.moment.selected;
    if (who === null || !this.present.includes(who)) return;
    const asOpinion = (/** @type {{strength: number} | null} */ tie) => tie && (tie.strength + 1) / 2;
    const all = this.view.chronicle
      ? mutualTies(this.view, who, this.tick).map(({ other, own, theirs }) => ({ other, opinion: asOpinion(own), theirs: asOpinion(theirs) }))
      : relationshipsOf(this.view, who, this.tick);
    for (const { other, opinion, theirs } of all.filter(({ other }) => this.present.includes(other))) {
      const middle = lerp(this.screenPoint(who), this.screenPoint(other), 0.5);
      for (const [holder, held] of [[who, opinion ?? NEUTRAL_OPINION], [other, theirs ?? NEUTRAL_OPINION]]) {
        const width = 1 + 8 * Math.abs(held - NEUTRAL_OPINION), colour = held > NEUTRAL_OPINION ? this.palette.aid : held < NEUTRAL_OPINION ? this.palette.danger : this.palette.faint;
        this.paint(colour, 0.65, width, this.through(this.screenPoint(holder), middle), held < NEUTRAL_OPINION ? [2 * width, 2 * width] : []);
      }
    }
  }

  /** Sight all round would cover the level, so only the selected NPC shows it, and in outline. @param {number} who */
  drawCone(who) {
    const { context, view, tick, palette } = this, body = bodyOf(view, who), isSelected = who === this.moment.selected, isAllRound = at(body.edge, tick) <= -100;
    if ((isAllRound && !isSelected) || !at(body.sight, tick)) return;
    const cells = cellsInSight(view, body, tick), colour = who === PLAYER ? palette.accent : at(body.sees, tick) ? palette.danger : palette.cone;
    context.fillStyle = colour, context.globalAlpha = isAllRound ? 0.05 : who === PLAYER ? 0.13 : 0.24;
    cells.forEach(({ x, y }) => this.cell(x, y));
    context.globalAlpha = 1;
    if (who !== PLAYER) this.paint(colour, isAllRound ? 0.55 : 0.9, isSelected && !isAllRound ? 2 : 1, this.outline(cells));
  }

  /** @param {Point[]} cells */
  outline = (cells) => () => {
    const inside = new Set(cells.map(({ x, y }) => `${x},${y}`));
    for (const { x, y } of cells) {
      for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]].filter(([dx, dy]) => !inside.has(`${x + dx},${y + dy}`))) {
        const [from, to] = [1, -1].map((side) => toScreen(this.camera, { x: x + (dx + side * dy) / 2, y: y + (dy + side * dx) / 2 }));
        this.context.moveTo(from.x, from.y);
        this.context.lineTo(to.x, to.y);
      }
    }
  };

  /** @param {View["props"][number]} prop */
  drawProp(prop) {
    const centre = toScreen(this.camera, prop), r = this.radius * 0.5;
    this.paint(this.palette.gold, 1, 0, () => this.context.roundRect(centre.x - r, centre.y - r, 2 * r, 2 * r, 1.5));
    if (prop.goal) this.paint(this.palette.gold, 1, 2, this.circle(centre, this.radius + 1));
  }

  /** @param {number} who */
  drawFallen(who) {
    const shape = this.cross(this.screenPoint(who), this.radius * 0.6);
    this.paint(this.palette.halo, 0.8, 5, shape);
    this.paint(who === PLAYER ? this.palette.ink : this.colourOf(who), 0.9, who === PLAYER ? 3.5 : 2.5, shape);
  }

  /** Each actor draws half a line to those it sees, so a whole line means that they see each other. @param {number} who */
  drawSightLines(who) {
    for (const seen of this.view.sights[at(bodyOf(this.view, who).sees, this.tick)].filter((other) => this.present.includes(other))) {
      const from = this.screenPoint(who), middle = lerp(from, this.screenPoint(seen), 0.5);
      this.paint(who === PLAYER ? this.palette.accent : this.view.opponent ? this.palette.danger : this.palette.ink, 0.8, 1.3, this.through(from, middle), [1, 4]);
    }
  }

  liveCues() {
    const seconds = tickSeconds(this.view) / this.view.pace;
    return this.view.cues
      .filter((cue) => cue.tick <= this.tick && (this.moment.time - cue.tick) * seconds < cueSeconds.text + (cue.flight ?? 0))
      .map((cue) => ({ cue, age: (this.moment.time - cue.tick) * seconds }));
  }

  /** @param {Cue} cue @param {number} age in seconds */
  drawCue(cue, age) {
    const { palette } = this, [from, to] = this.ends(cue), flight = cue.flight ?? 0, reach = (cue.radius ?? 0) * this.camera.scale;
    const left = 1 - (age - flight) / (cueSeconds[cue.kind] ?? 0), colour = cue.by === PLAYER ? palette.accent : palette.danger;
    if (!(left > 0)) return;
    if (age < flight) {
      this.paint(colour, 1, 3, this.through(lerp(from, to, age / flight), lerp(from, to, Math.min(1, age / flight + 0.12))));
      this.paint(colour, 0.6, 1, this.circle(to, reach), [3, 3]);
    } else if (cue.kind === "noise" || cue.kind === "alarm") {
      const isAlarm = cue.kind === "alarm", ring = this.circle(to, reach * Math.min(1, 0.4 + 1.2 * (1 - left)));
      this.paint(isAlarm ? palette.danger : palette.faint, left * (isAlarm ? 0.9 : 0.5), isAlarm ? 2.5 : 1, ring);
    } else if (cue.kind === "aid") {
      this.paint(palette.aid, left, 2.5, this.through(from, to));
      this.paint(palette.aid, left, 2, this.circle(to, this.radius + 4));
    } else {
      if (flight > 0) this.paint(colour, left * 0.35, 0, this.circle(to, Math.max(reach, 3)));
      else this.paint(colour, left * (cue.missed ? 0.5 : 1), (cue.kind === "blow" ? 2 : 1) * (cue.missed ? 1 : 2.2), this.through(from, to));
      if (!cue.missed && flight === 0) this.paint(colour, left * 0.55, 0, this.circle(to, this.radius + 5));
    }
  }

  /** @param {number} who an NPC */
  colourOf(who) {
    return colourOf(this.view, this.view.npcs[who], this.tick);
  }

  /** The text on an NPC's disc. @param {number} who */
  badgeOf(who) {
    return String(who);
  }

  /** @param {number} who */
  drawBody(who) {
    const { context, view, tick, palette, radius } = this, body = bodyOf(view, who), centre = this.screenPoint(who);
    const faceX = at(body.facing_x, tick), faceY = at(body.facing_y, tick), angle = Math.atan2(faceY, faceX);
    const toward = (/** @type {number} */ turn, /** @type {number} */ r) => ({ x: centre.x + r * Math.cos(angle + turn), y: centre.y + r * Math.sin(angle + turn) });
    if (faceX || faceY) this.paint(palette.ink, 1, 0, this.through(toward(-0.55, radius * 0.9), toward(0, radius * 1.7), toward(0.55, radius * 0.9)));
    if (who === PLAYER) {
      this.paint(palette.halo, 1, 3, this.diamond(centre, radius * 1.2));
      this.paint(palette.ink, 1, 0, this.diamond(centre, radius * 1.2));
      this.paint(palette.halo, 1, 0, this.circle(centre, radius * 0.3));
    } else {
      this.paint(this.colourOf(who), 1, 0, this.circle(centre, radius));
      this.paint(at(body.presence, tick) === ALERT ? palette.ink : palette.halo, 1, 1.5, this.circle(centre, radius));
      context.font = `bold ${Math.round(radius * 1.25)}px system-ui, sans-serif`, context.fillStyle = "#fff";
      if (radius >= 6.5) context.fillText(this.badgeOf(who), centre.x, centre.y + 0.5, radius * 1.6);
    }
    const health = 1 - at(body.wounds, tick) / 100, bar = (/** @type {number} */ share) => () => context.rect(centre.x - radius, centre.y - radius - 6, 2 * radius * share, 3);
    if (health === 1) return;
    this.paint(palette.faint, 0.5, 0, bar(1));
    this.paint(health > 0.35 ? palette.aid : palette.danger, 1, 0, bar(health));
  }

  drawSelection() {
    const who = this.moment.selected;
    if (who === null || !this.present.includes(who)) return;
    const { body } = this.view.npcs[who], { tick, palette } = this;
    this.paint(palette.accent, 1, 2, this.circle(this.screenPoint(who), this.radius + 4));
    this.drawCaption(who);
    if (at(body.presence, tick) !== ALERT || at(body.sees, tick)) return;
    const suspected = toScreen(this.camera, { x: at(body.suspect_x, tick) / 100, y: at(body.suspect_y, tick) / 100 });
    this.paint(palette.ink, 0.9, 1.3, this.diamond(suspected, this.radius * 1.3), [2, 3]);
    this.labels.at("?", palette.ink, [suspected]);
  }

  /** Only a player with a tree has one. */
  drawPlayerAction() {
    const action = this.view.states[at(this.view.player_action, this.tick)];
    if (action && this.present.includes(PLAYER)) this.labels.beside(`player: ${inWords(action)}`, this.palette.accent, this.boxOf(PLAYER), "below");
  }

  /** @param {number} who */
  drawCaption(who) {
    const npc = this.view.npcs[who], name = [...(npc.name || npc.class)].slice(0, 24).join("");
    const state = this.view.states[at(npc.body.state, this.tick)];
    const doing = at(npc.body.presence, this.tick) === DOWN ? state : doingAt(this.view, npc, this.tick) || (this.view.outside ? state : "");
    this.labels.beside(doing ? `${name}: ${doing}` : name, this.palette.ink, this.boxOf(who), "below");
  }
}
