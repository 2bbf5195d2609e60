/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Makes an element of a drawing, likewise. @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function makeSVG(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} colour */
export function swatch(colour) {
  const dot = make("i", { class: "rp-swatch" });
  dot.style.background = colour;
  return dot;
}

/** Sizes a canvas to its box, and returns a cleared pen that draws in CSS pixels. @param {HTMLCanvasElement} canvas */
export function freshPen(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

const inks = /** @type {const} */ (["wall", "floor", "crate", "water", "passage", "night", "dark", "ink", "halo", "faint", "cone", "danger", "aid", "gold", "accent"]);
/** @typedef {Record<typeof inks[number], string>} Palette */

/** Reads the canvas's colours from the style sheet, which knows light from dark. @param {Element} element */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  return /** @type {Palette} */ (Object.fromEntries(inks.map((name) => [name, style.getPropertyValue("--rp-" + name).trim()])));
}
