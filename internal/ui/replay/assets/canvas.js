/** Sizes a canvas to its box, and returns a cleared context that draws in CSS pixels. @param {HTMLCanvasElement} canvas */
export function clearedContext(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

const colourNames = /** @type {const} */ (["wall", "floor", "crate", "water", "passage", "night", "dark", "ink", "halo", "faint", "cone", "danger", "aid", "gold", "accent"]);
/** @typedef {Record<typeof colourNames[number], string>} Palette */

/** Reads the canvas's colours from the style sheet, which knows light from dark. @param {Element} element */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  return /** @type {Palette} */ (Object.fromEntries(colourNames.map((name) => [name, style.getPropertyValue("--rp-" + name).trim()])));
}
