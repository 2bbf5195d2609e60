// Plays one episode: it sends the controls on a timer, and draws on every frame of the screen.
import { byId, make, setText } from "../../replay/assets/dom.js";
import { PLAYER, inWords } from "../../replay/assets/trace.js";
import { call } from "./api.js";
import { Controls } from "./controls.js";
import { PlayRenderer } from "./renderer.js";
import { Scene } from "./scene.js";
import { askToGoOn } from "./screens.js";

/** @import { Seen, Welcome } from "./types.js" */

/** The last tick stays on the screen for this long, so that the player sees how it ended, and lets go of the keys. */
const endMilliseconds = 900;

export class Game {
  #welcome;
  #scene;
  #controls;
  #canvas = byId("map", HTMLCanvasElement);
  #ending = new AbortController();
  #playerOnScreen = { x: 0, y: 0 };
  #wantsPause = !document.hasFocus();
  #isPaused = false;

  /** @param {Welcome} welcome @param {Seen} first */
  constructor(welcome, first) {
    const { signal } = this.#ending;
    this.#welcome = welcome;
    this.#scene = new Scene(welcome, first);
    this.#controls = new Controls(this.#canvas, welcome.buttons.map(({ key }) => key), signal);
    const pause = () => (this.#wantsPause = true);
    addEventListener("blur", pause, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && pause(), { signal });
    addEventListener("keydown", (event) => event.code === "Escape" && pause(), { signal });
    addEventListener("pagehide", () => navigator.sendBeacon("api/leave", JSON.stringify({ episode: first.episode })), { signal });
  }

  /** Returns the last tick, or nothing if the player leaves. */
  async play() {
    byId("gauges").hidden = false;
    this.#showGauges();
    this.#drawEveryFrame();
    try {
      while (await this.#tickUntilStopped()) {
        if (!(await this.#pause())) return void (await call("leave", { episode: this.#scene.seen.episode }));
      }
      await new Promise((resolve) => setTimeout(resolve, endMilliseconds));
      return this.#scene.seen;
    } finally {
      this.#ending.abort();
      byId("gauges").hidden = true;
      byId("state").textContent = "";
    }
  }

  /** A tick that is due while the last is unanswered is skipped, so a slow machine plays slowly and never in bursts. @returns {Promise<boolean>} whether it stopped for a pause */
  #tickUntilStopped() {
    let timer = 0, isBusy = false;
    return new Promise((resolve, reject) => {
      timer = setInterval(() => {
        if (isBusy) return;
        if (this.#scene.seen.outcome || this.#wantsPause) return resolve(!this.#scene.seen.outcome);
        isBusy = true;
        this.#tick().then(() => (isBusy = false), reject);
      }, this.#welcome.tick_milliseconds);
    }).finally(() => clearInterval(timer));
  }

  async #tick() {
    const seen = await call("tick", { episode: this.#scene.seen.episode, ...this.#controls.take(this.#playerOnScreen) });
    this.#scene.add(seen, performance.now());
    this.#showGauges();
  }

  /** Reports whether the player goes on. */
  async #pause() {
    this.#isPaused = true;
    const goesOn = await askToGoOn(this.#welcome);
    this.#controls.release();
    this.#wantsPause = this.#isPaused = false;
    return goesOn;
  }

  #drawEveryFrame() {
    if (this.#ending.signal.aborted) return;
    requestAnimationFrame(() => this.#drawEveryFrame());
    if (this.#isPaused) return;
    const now = performance.now(), scene = this.#scene;
    const renderer = new PlayRenderer(this.#canvas, scene.viewAt(now, this.#controls.aim(this.#playerOnScreen)), scene.seen, this.#welcome.classes);
    renderer.drawAll(now - scene.hurtAt);
    this.#playerOnScreen = renderer.screenPoint(PLAYER);
    // For tests and benchmarks: the player's place on the canvas and on the level, as drawn.
    const { camera } = renderer, { x, y } = this.#playerOnScreen;
    this.#canvas.dataset.player = JSON.stringify({ screen: [x, y], level: [x - camera.x, y - camera.y].map((pixels) => +(pixels / camera.scale - 0.5).toFixed(3)) });
  }

  #showGauges() {
    const { player, gauges } = this.#scene.seen;
    const health = make("meter", { value: 1 - player.wounds, low: 0.3, high: 0.6, optimum: 1, ariaLabel: "health" });
    byId("gauges").replaceChildren(...(this.#welcome.has_health ? ["health", health] : []), ...gauges.flatMap(({ name, value, is_share }) => [
      make("span", {}, inWords(name)), is_share ? make("meter", { value, ariaLabel: inWords(name) }) : make("b", {}, String(Math.round(value))),
    ]));
    setText(byId("state"), player.state);
  }
}
