// The pieces of which an explanation is built.
import { make } from "./dom.js";

/** @param {number} value */
export const formatNumber = (value) => String(Math.abs(value) < 2 ** 50 ? Math.floor(value * 1000 + 0.5) / 1000 : value);

/** @param {string} kind @param {string} text */
export const span = (kind, text) => make("span", { className: "rp-" + kind }, text);

/** @param {string} name @param {string} value @param {string} kind */
export const pair = (name, value, kind = "") => make("li", { className: kind }, "  ", span("name", name), " ", span("value", value), "\n");

/** @param {string} kind @param {string} title @param {HTMLElement[]} rows */
export const section = (kind, title, rows) =>
  rows.length === 0 ? [] : [make("section", { className: "rp-" + kind }, make("h3", {}, title, "\n"), make("ul", {}, ...rows))];

/** Underlines an element between two shares of its width. @param {HTMLElement} element @param {string} colour @param {number} to @param {number} from */
export function withBar(element, colour, to, from = 0) {
  element.classList.add("rp-bar");
  element.style.setProperty("--from", String(Math.min(from, to)));
  element.style.setProperty("--to", String(Math.max(from, to)));
  element.style.setProperty("--colour", colour);
  return element;
}
