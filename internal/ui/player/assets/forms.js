// The forms of a study. Each returns its reply.
import { make } from "../../replay/assets/dom.js";
import { inWords } from "../../replay/assets/trace.js";
import { ask, paragraph } from "./screens.js";

/** @import { Described, Step } from "./types.js" */

/** @param {Described} described */
const withWords = ({ name, about }) => [make("b", {}, inWords(name)), about ? `: ${about}` : ""];

/** @param {"radio" | "checkbox"} type @param {string} name @param {string} value */
const choice = (type, name, value) => make("input", { type, name, value, required: type === "radio" });

/** @param {Step} step @param {string} lastEnd how the episode ended, or "" */
async function blind({ emotions = [] }, lastEnd) {
  const { fields } = await ask("Which emotion drove the ringed NPCs?", [
    paragraph(`${lastEnd ? lastEnd + ". " : ""}If you cannot tell, guess.`),
    ...emotions.map((emotion) => make("label", { className: "line" }, choice("radio", "emotion", emotion.name), " ", ...withWords(emotion))),
  ], ["Answer"]);
  return { blind: fields.get("emotion") };
}

/** @param {Step} step */
async function pairs({ pairs = [] }) {
  const nameOf = (/** @type {typeof pairs[number]} */ { emotion, action }) => `${emotion}: ${action.name}`; // as Pair.Name has it
  const { fields } = await ask("Which of these did you notice?", [
    paragraph("Tick each that you saw in any episode: an NPC that seemed to feel the emotion, and did the action."),
    ...pairs.map((pair) => make("label", { className: "line" }, choice("checkbox", "pair", nameOf(pair)), ` ${inWords(pair.emotion)} → `, ...withWords(pair.action))),
  ], ["Answer"]);
  return { pairs: Object.fromEntries(pairs.map((pair) => [nameOf(pair), fields.getAll("pair").includes(nameOf(pair))])) };
}

/** @param {Step} step */
async function ratings({ emotions = [], grades = [] }) {
  const { fields } = await ask("How well did the NPCs show each emotion?", emotions.map((emotion, i) =>
    make("fieldset", {}, make("legend", {}, ...withWords(emotion)), ...grades.map((grade) => make("label", {}, choice("radio", `emotion-${i}`, grade), " " + grade))),
  ), ["Answer"]);
  return { ratings: Object.fromEntries(emotions.map(({ name }, i) => [name, fields.get(`emotion-${i}`)])) };
}

export const forms = { blind, pairs, ratings };
