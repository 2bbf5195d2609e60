// Turns key and mouse events into one input for each tick.

/** @import { Point } from "../../replay/assets/trace.js" */

// Keys go by their place on the keyboard, so W, A, S and D lie together in every layout.
const [left, right, up, down] = [["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"], ["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]];
const MOUSE = "Mouse";

/** An aim is sent as whole numbers, of about this length. */
const aimLength = 64;

/** Either Shift key will do. @param {string} code */
const eitherSide = (code) => code.replace("ShiftRight", "ShiftLeft");

export class Controls {
  /** @type {Set<string>} */
  #held = new Set();
  /** Pressed since the last tick, so that a tap shorter than a tick still counts. @type {Set<string>} */
  #tapped = new Set();
  /** On the canvas. @type {Point | undefined} */
  #pointer;
  #buttons;

  /** @param {HTMLElement} canvas @param {string[]} buttons their keys @param {AbortSignal} signal ends the listening */
  constructor(canvas, buttons, signal) {
    this.#buttons = buttons;
    const known = [left, right, up, down, buttons].flat();
    addEventListener("keydown", (event) => {
      if (!known.includes(eitherSide(event.code)) || event.ctrlKey || event.metaKey || event.altKey || event.target !== document.body) return;
      event.preventDefault();
      this.#press(eitherSide(event.code), event.repeat);
    }, { signal });
    addEventListener("keyup", (event) => this.#held.delete(eitherSide(event.code)), { signal });
    addEventListener("mousemove", (event) => (this.#pointer = { x: event.clientX, y: event.clientY }), { signal });
    canvas.addEventListener("mousedown", (event) => {
      this.#pointer = { x: event.clientX, y: event.clientY };
      if (event.button === 0) this.#press(MOUSE, false);
    }, { signal });
    addEventListener("mouseup", (event) => event.button === 0 && this.#held.delete(MOUSE), { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  }

  /** @param {string} code @param {boolean} isRepeat */
  #press(code, isRepeat) {
    this.#held.add(code);
    if (!isRepeat) this.#tapped.add(code);
  }

  /** A window that has lost the focus is not told when a key comes up. */
  release() {
    this.#held.clear();
    this.#tapped.clear();
  }

  /** The way from the player to the pointer or, until the mouse has moved, none. @param {Point} player on the canvas */
  aim(player) {
    if (!this.#pointer) return [0, 0];
    const x = this.#pointer.x - player.x, y = this.#pointer.y - player.y, length = Math.hypot(x, y) || 1;
    return [Math.round((aimLength * x) / length), Math.round((aimLength * y) / length)];
  }

  /** The input for the next tick. With no mouse, the player aims the way that it walks. @param {Point} player on the canvas */
  take(player) {
    const isDown = (/** @type {string[]} */ codes) => Number(codes.some((code) => this.#held.has(code) || this.#tapped.has(code)));
    const move = [isDown(right) - isDown(left), isDown(down) - isDown(up)];
    const buttons = this.#buttons.reduce((bits, key, i) => bits | (isDown(i === 0 ? [key, MOUSE] : [key]) << i), 0);
    this.#tapped.clear();
    return { move, aim: this.#pointer ? this.aim(player) : move, buttons };
  }
}
