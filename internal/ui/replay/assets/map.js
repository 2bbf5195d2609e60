// Draws one moment of an episode from above.
import { aim, onScreen } from "./camera.js";
import { darknessAt, hasClock } from "./clock.js";
import { freshPen, paletteOf } from "./canvas.js";
import { cellsInSight } from "./sight.js";
import { mutualTies } from "./ties.js";
import { ALERT, DOWN, PLAYER, STRANGER, actionAt, at, bodyOf, colourOf, isStanding, placeAt, relationshipsOf, tickSeconds } from "./trace.js";

/** @import { Body, Cue, Point, View } from "./trace.js" */
/** @typedef {{time: number, smooth: boolean, selected: number | null, scale: number}} Moment time is in ticks, and may fall between two */

// How many seconds, at the usual speed, each kind of cue, and any cue's text, stays to be seen.
/** @type {Record<string, number>} */
const lingers = { shot: 0.3, blow: 0.3, aid: 0.6, noise: 0.5, alarm: 1.2, text: 1.5 };
const propLabelScale = 14, labelScale = 20; // from this many pixels to a cell, every prop and every NPC has a label
const mostAlwaysNamed = 8;

/** Evens out the jumps from cell to cell, but not a leap across the level. @param {Body} body @param {number} time @returns {Point} */
function glide(body, time) {
  const tick = Math.floor(time), here = placeAt(body, tick), reach = 2;
  let x = 0, y = 0, total = 0;
  for (let near = tick - reach + 1; near <= tick + reach; near++) {
    const there = placeAt(body, near), weight = reach - Math.abs(near - time);
    if (at(body.presence, near) && Math.hypot(there.x - here.x, there.y - here.y) < 3) x += there.x * weight, y += there.y * weight, total += weight;
  }
  return total > 0 ? { x: x / total, y: y / total } : here;
}

/** Where a tick is minutes long, everyone leaps, and is shown on the way. @param {Body} body @param {number} time @returns {Point} */
function stride(body, time) {
  const tick = Math.floor(time), from = placeAt(body, tick), to = at(body.presence, tick + 1) ? placeAt(body, tick + 1) : from;
  return between(from, to, time - tick);
}

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
const between = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

export class Picture {
  /** @param {HTMLCanvasElement} canvas @param {View} view @param {Moment} moment */
  constructor(canvas, view, moment) {
    this.view = view, this.moment = moment, this.move = hasClock(view) ? stride : glide;
    this.width = canvas.clientWidth, this.height = canvas.clientHeight, this.density = devicePixelRatio;
    this.pen = freshPen(canvas);
    this.inks = paletteOf(canvas);
    this.tick = Math.floor(moment.time);
    this.present = [...view.npcs.keys(), PLAYER].filter((who) => at(bodyOf(view, who).presence, this.tick));
    const followed = [moment.selected, PLAYER, ...this.present].find((who) => who !== null && this.present.includes(who)) ?? PLAYER;
    this.camera = aim(view, canvas, moment.scale, this.move(bodyOf(view, followed), moment.time));
    this.radius = Math.max(5.5, Math.min(13, moment.scale * 0.62));
    /** @type {{left: number, right: number, y: number}[]} */
    this.labels = [];
  }

  draw() {
    const { view, tick } = this, standing = this.present.filter((who) => isStanding(bodyOf(view, who), tick));
    this.pen.lineCap = this.pen.lineJoin = "round";
    this.pen.textAlign = "center", this.pen.textBaseline = "middle";
    if (view.rows.length === 0) return this.label("This arena shows no map", { x: this.width / 2, y: this.height / 2 }, this.inks.faint);
    const shown = view.props.filter((prop) => prop.first <= tick && tick <= prop.last), cues = this.liveCues();
    const props = shown.filter((prop) => !prop.radius), places = shown.filter((prop) => prop.radius);
    this.ground();
    places.forEach((place) => this.place(place));
    this.nightfall();
    this.ties();
    standing.forEach((who) => this.cone(who));
    props.forEach((prop) => this.prop(prop));
    this.present.filter((who) => !standing.includes(who)).forEach((who) => this.fallen(who));
    standing.forEach((who) => this.gaze(who));
    cues.forEach(({ cue, age }) => this.cue(cue, age));
    const isChosen = (/** @type {number} */ who) => Number(who === this.moment.selected);
    [...standing].sort((a, b) => isChosen(a) - isChosen(b)).forEach((who) => this.body(who)); // several may share a cell
    this.selection();
    places.forEach((place) => this.placeName(place));
    for (const { cue, age } of cues.reverse()) {
      const speaker = cue.by !== undefined && this.present.includes(cue.by) ? this.spot(cue.by) : this.ends(cue)[0];
      if (cue.text && age < lingers.text) this.label(cue.text, this.above(speaker), cue.kind === "alarm" ? this.inks.danger : this.inks.ink);
    }
    const isSmallCast = view.npcs.length <= mostAlwaysNamed && view.npcs[0].name;
    if (isSmallCast || this.camera.scale >= labelScale * (places.length > 0 ? 1.5 : 1)) standing.filter((who) => who !== PLAYER && who !== this.moment.selected).forEach((who) => this.caption(who));
    for (const prop of props.filter((prop) => prop.goal || this.camera.scale >= propLabelScale)) {
      this.label(prop.name.replaceAll("_", " "), this.below(onScreen(this.camera, prop)), prop.goal ? this.inks.gold : this.inks.faint);
    }
  }

  /** The NPC nearest to a point of the canvas, if any is near. @param {Point} point */
  npcAt(point) {
    const away = (/** @type {number} */ who) => Math.hypot(this.spot(who).x - point.x, this.spot(who).y - point.y);
    const rank = (/** @type {number} */ who) => away(who) + (isStanding(bodyOf(this.view, who), this.tick) ? 0 : 1);
    return this.present.filter((who) => who !== PLAYER && away(who) <= this.radius + 8).sort((a, b) => rank(a) - rank(b)).at(0) ?? null;
  }

  /** @param {number} who */
  spot(who) {
    const body = bodyOf(this.view, who);
    return onScreen(this.camera, this.moment.smooth ? this.move(body, this.moment.time) : placeAt(body, this.tick));
  }

  /** @param {Point} point */
  above = ({ x, y }) => ({ x, y: y - this.radius - 13 });
  /** @param {Point} point */
  below = ({ x, y }) => ({ x, y: y + this.radius + 11 });
  /** @param {Cue} cue */
  ends = ({ line }) => [onScreen(this.camera, { x: line[0], y: line[1] }), onScreen(this.camera, { x: line[2], y: line[3] })];

  /** Fills a row of cells to whole device pixels, which leaves no seams. @param {number} x @param {number} y */
  cell(x, y, count = 1) {
    const { camera, density } = this, snap = (/** @type {number} */ cells) => Math.round(cells * camera.scale * density) / density;
    this.pen.fillRect(camera.x + snap(x), camera.y + snap(y), snap(x + count) - snap(x), snap(y + 1) - snap(y));
  }

  /** @param {string} colour @param {number} alpha @param {number} width 0 fills the shape @param {() => void} shape @param {number[]} dashes */
  paint(colour, alpha, width, shape, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    shape();
    pen.globalAlpha = Math.max(0, alpha), pen.fillStyle = pen.strokeStyle = colour, pen.lineWidth = width;
    pen.setLineDash(dashes);
    if (width > 0) pen.stroke();
    else pen.fill();
    pen.globalAlpha = 1;
  }

  /** @param {Point} centre @param {number} radius */
  circle = (centre, radius) => () => this.pen.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
  /** @param {Point[]} points */
  through = (...points) => () => points.forEach(({ x, y }) => this.pen.lineTo(x, y));
  /** @param {Point} centre @param {number} r */
  diamond = ({ x, y }, r) => this.through({ x, y: y - r }, { x: x + r, y }, { x, y: y + r }, { x: x - r, y }, { x, y: y - r });
  /** @param {Point} centre @param {number} r */
  cross = ({ x, y }, r) => () => [r, -r].forEach((side) => (this.pen.moveTo(x - r, y - side), this.pen.lineTo(x + r, y + side)));

  ground() {
    const { pen, inks, camera, view: { rows, light } } = this, width = rows[0].length;
    /** @type {Record<string, string>} */
    const colours = { "#": inks.wall, ".": inks.floor, o: inks.crate, "~": inks.water, "=": inks.passage };
    /** @param {number} corner @param {number} room @param {number} cells */
    const shown = (corner, room, cells) => [Math.max(0, Math.floor(-corner / camera.scale)), Math.min(cells, Math.ceil((room - corner) / camera.scale))];
    const [left, right] = shown(camera.x, this.width, width), [top, bottom] = shown(camera.y, this.height, rows.length);
    for (let y = top; y < bottom; y++) {
      const darkness = (/** @type {number} */ x) => (light && rows[y][x] === "." ? 1 - at(light, y * width + x) / 100 : 0);
      for (let x = left, end = left; x < right; x = end) {
        const dark = darkness(x);
        while (end < right && rows[y][end] === rows[y][x] && darkness(end) === dark) end++;
        pen.fillStyle = colours[rows[y][x]];
        this.cell(x, y, end - x);
        if (dark === 0) continue;
        pen.fillStyle = inks.night, pen.globalAlpha = dark;
        this.cell(x, y, end - x);
        pen.globalAlpha = 1;
      }
    }
  }

  /** Tints the floor that it takes up. @param {View["props"][number]} place */
  place({ x, y, radius = 0 }) {
    const { pen, view: { rows } } = this;
    pen.fillStyle = this.inks.cone, pen.globalAlpha = 0.16;
    for (let row = Math.max(0, Math.ceil(y - radius)); row <= Math.min(rows.length - 1, y + radius); row++) {
      for (let column = Math.max(0, Math.ceil(x - radius)); column <= Math.min(rows[0].length - 1, x + radius); column++) {
        if (rows[row][column] === "." && Math.hypot(column - x, row - y) <= radius) this.cell(column, row);
      }
    }
    pen.globalAlpha = 1;
  }

  nightfall() {
    const { pen, camera, view } = this;
    this.paint(this.inks.dark, 0.4 * darknessAt(view, this.tick), 0, () => pen.rect(camera.x, camera.y, view.rows[0].length * camera.scale, view.rows.length * camera.scale));
  }

  /** It stands at the upper edge, clear of most who are there. @param {View["props"][number]} place */
  placeName(place) {
    const { x, y } = onScreen(this.camera, place), top = y - ((place.radius ?? 0) - 0.5) * this.camera.scale;
    this.label(place.name.toUpperCase(), { x, y: y > 0 ? Math.max(8, top) : top }, this.inks.gold);
  }

  /** The half nearer to each shows its own opinion of the other: the stronger, the thicker. */
  ties() {
    const who = this.moment.selected;
    if (who === null || !this.present.includes(who)) return;
    const asOpinion = (/** @type {{strength: number} | null} */ tie) => tie && (tie.strength + 1) / 2;
    const all = this.view.chronicle
      ? mutualTies(this.view, who, this.tick).map(({ other, own, theirs }) => ({ other, opinion: asOpinion(own), theirs: asOpinion(theirs) }))
      : relationshipsOf(this.view, who, this.tick);
    for (const { other, opinion, theirs } of all.filter(({ other }) => this.present.includes(other))) {
      const middle = between(this.spot(who), this.spot(other), 0.5);
      for (const [holder, held] of [[who, opinion ?? STRANGER], [other, theirs ?? STRANGER]]) {
        const width = 1 + 8 * Math.abs(held - STRANGER), colour = held > STRANGER ? this.inks.aid : held < STRANGER ? this.inks.danger : this.inks.faint;
        this.paint(colour, 0.65, width, this.through(this.spot(holder), middle), held < STRANGER ? [2 * width, 2 * width] : []);
      }
    }
  }

  /** Sight all round would cover the level, so only the selected NPC shows it, and in outline. @param {number} who */
  cone(who) {
    const { pen, view, tick, inks } = this, body = bodyOf(view, who), isSelected = who === this.moment.selected, isAllRound = at(body.edge, tick) <= -100;
    if ((isAllRound && !isSelected) || !at(body.sight, tick)) return;
    const cells = cellsInSight(view, body, tick), colour = who === PLAYER ? inks.accent : at(body.sees, tick) ? inks.danger : inks.cone;
    pen.fillStyle = colour, pen.globalAlpha = isAllRound ? 0.05 : who === PLAYER ? 0.13 : 0.24;
    cells.forEach(({ x, y }) => this.cell(x, y));
    pen.globalAlpha = 1;
    if (who !== PLAYER) this.paint(colour, isAllRound ? 0.55 : 0.9, isSelected && !isAllRound ? 2 : 1, this.outline(cells));
  }

  /** @param {Point[]} cells */
  outline = (cells) => () => {
    const inside = new Set(cells.map(({ x, y }) => `${x},${y}`));
    for (const { x, y } of cells) {
      for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]].filter(([dx, dy]) => !inside.has(`${x + dx},${y + dy}`))) {
        const [from, to] = [1, -1].map((side) => onScreen(this.camera, { x: x + (dx + side * dy) / 2, y: y + (dy + side * dx) / 2 }));
        this.pen.moveTo(from.x, from.y);
        this.pen.lineTo(to.x, to.y);
      }
    }
  };

  /** @param {View["props"][number]} prop */
  prop(prop) {
    const centre = onScreen(this.camera, prop), r = this.radius * 0.5;
    this.paint(this.inks.gold, 1, 0, () => this.pen.roundRect(centre.x - r, centre.y - r, 2 * r, 2 * r, 1.5));
    if (prop.goal) this.paint(this.inks.gold, 1, 2, this.circle(centre, this.radius + 1));
  }

  /** @param {number} who */
  fallen(who) {
    const shape = this.cross(this.spot(who), this.radius * 0.6);
    this.paint(this.inks.halo, 0.8, 5, shape);
    this.paint(who === PLAYER ? this.inks.ink : colourOf(this.view, this.view.npcs[who], this.tick), 0.9, who === PLAYER ? 3.5 : 2.5, shape);
  }

  /** Each looker draws its half of the line, so a whole one means that both see. @param {number} who */
  gaze(who) {
    for (const seen of this.view.sights[at(bodyOf(this.view, who).sees, this.tick)].filter((other) => this.present.includes(other))) {
      const from = this.spot(who), middle = between(from, this.spot(seen), 0.5);
      this.paint(who === PLAYER ? this.inks.accent : this.view.opponent ? this.inks.danger : this.inks.ink, 0.8, 1.3, this.through(from, middle), [1, 4]);
    }
  }

  liveCues() {
    const seconds = tickSeconds(this.view) / this.view.pace;
    return this.view.cues
      .filter((cue) => cue.tick <= this.tick && (this.moment.time - cue.tick) * seconds < lingers.text + (cue.flight ?? 0))
      .map((cue) => ({ cue, age: (this.moment.time - cue.tick) * seconds }));
  }

  /** @param {Cue} cue @param {number} age in seconds */
  cue(cue, age) {
    const { inks } = this, [from, to] = this.ends(cue), flight = cue.flight ?? 0, reach = (cue.radius ?? 0) * this.camera.scale;
    const left = 1 - (age - flight) / (lingers[cue.kind] ?? 0), colour = cue.by === PLAYER ? inks.accent : inks.danger;
    if (!(left > 0)) return;
    if (age < flight) {
      this.paint(colour, 1, 3, this.through(between(from, to, age / flight), between(from, to, Math.min(1, age / flight + 0.12))));
      this.paint(colour, 0.6, 1, this.circle(to, reach), [3, 3]);
    } else if (cue.kind === "noise" || cue.kind === "alarm") {
      const isAlarm = cue.kind === "alarm", ring = this.circle(to, reach * Math.min(1, 0.4 + 1.2 * (1 - left)));
      this.paint(isAlarm ? inks.danger : inks.faint, left * (isAlarm ? 0.9 : 0.5), isAlarm ? 2.5 : 1, ring);
    } else if (cue.kind === "aid") {
      this.paint(inks.aid, left, 2.5, this.through(from, to));
      this.paint(inks.aid, left, 2, this.circle(to, this.radius + 4));
    } else {
      if (flight > 0) this.paint(colour, left * 0.35, 0, this.circle(to, Math.max(reach, 3)));
      else this.paint(colour, left * (cue.missed ? 0.5 : 1), (cue.kind === "blow" ? 2 : 1) * (cue.missed ? 1 : 2.2), this.through(from, to));
      if (!cue.missed && flight === 0) this.paint(colour, left * 0.55, 0, this.circle(to, this.radius + 5));
    }
  }

  /** @param {number} who */
  body(who) {
    const { pen, view, tick, inks, radius } = this, body = bodyOf(view, who), centre = this.spot(who);
    const faceX = at(body.facing_x, tick), faceY = at(body.facing_y, tick), angle = Math.atan2(faceY, faceX);
    const toward = (/** @type {number} */ turn, /** @type {number} */ r) => ({ x: centre.x + r * Math.cos(angle + turn), y: centre.y + r * Math.sin(angle + turn) });
    if (faceX || faceY) this.paint(inks.ink, 1, 0, this.through(toward(-0.55, radius * 0.9), toward(0, radius * 1.7), toward(0.55, radius * 0.9)));
    if (who === PLAYER) {
      this.paint(inks.halo, 1, 3, this.diamond(centre, radius * 1.2));
      this.paint(inks.ink, 1, 0, this.diamond(centre, radius * 1.2));
      this.paint(inks.halo, 1, 0, this.circle(centre, radius * 0.3));
    } else {
      this.paint(colourOf(view, view.npcs[who], tick), 1, 0, this.circle(centre, radius));
      this.paint(at(body.presence, tick) === ALERT ? inks.ink : inks.halo, 1, 1.5, this.circle(centre, radius));
      pen.font = `bold ${Math.round(radius * 1.25)}px system-ui, sans-serif`, pen.fillStyle = "#fff";
      if (radius >= 6.5) pen.fillText(String(who), centre.x, centre.y + 0.5, radius * 1.6);
    }
    const health = 1 - at(body.wounds, tick) / 100, bar = (/** @type {number} */ share) => () => pen.rect(centre.x - radius, centre.y - radius - 6, 2 * radius * share, 3);
    if (health === 1) return;
    this.paint(inks.faint, 0.5, 0, bar(1));
    this.paint(health > 0.35 ? inks.aid : inks.danger, 1, 0, bar(health));
  }

  selection() {
    const who = this.moment.selected;
    if (who === null || !this.present.includes(who)) return;
    const { body } = this.view.npcs[who], { tick, inks } = this;
    this.paint(inks.accent, 1, 2, this.circle(this.spot(who), this.radius + 4));
    this.caption(who);
    if (at(body.presence, tick) !== ALERT || at(body.sees, tick)) return;
    const suspected = onScreen(this.camera, { x: at(body.suspect_x, tick) / 100, y: at(body.suspect_y, tick) / 100 });
    this.paint(inks.ink, 0.9, 1.3, this.diamond(suspected, this.radius * 1.3), [2, 3]);
    this.label("?", suspected, inks.ink);
  }

  /** @param {number} who */
  caption(who) {
    const npc = this.view.npcs[who], name = [...(npc.name || npc.class)].slice(0, 24).join("");
    const doing = at(npc.body.presence, this.tick) === DOWN ? this.view.states[at(npc.body.state, this.tick)] : actionAt(this.view, npc, this.tick);
    const spot = this.spot(who), drop = this.spot(PLAYER).y - spot.y, wouldHidePlayer = drop > 0 && drop < 4 * this.radius;
    this.label(doing ? `${name}: ${doing}` : name, wouldHidePlayer ? this.above(spot) : this.below(spot), this.inks.ink);
  }

  /** A label gives way to any that was drawn before it. @param {string} text @param {Point} centre @param {string} colour */
  label(text, { x, y }, colour) {
    const { pen, width } = this;
    pen.font = "600 11px system-ui, sans-serif";
    const half = pen.measureText(text).width / 2 + 2;
    if (x < 0 || x > width) return;
    x = Math.max(half, Math.min(width - half, x));
    if (this.labels.some((other) => Math.abs(other.y - y) < 12 && other.left < x + half && x - half < other.right)) return;
    this.labels.push({ left: x - half, right: x + half, y });
    pen.setLineDash([]);
    pen.strokeStyle = this.inks.halo, pen.lineWidth = 3, pen.fillStyle = colour;
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}
