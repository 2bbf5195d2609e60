// The screens between episodes. Each is a form, and its function returns once that is sent.
import { byId, make } from "../../replay/assets/dom.js";
import { inWords } from "../../replay/assets/trace.js";
import { badgeOfClass, colourOfClass } from "./renderer.js";

/** @import { Seen, Step, Welcome } from "./types.js" */

/**
 * Shows a form over the game.
 * @param {string} title
 * @param {(Node | string)[]} content
 * @param {string[]} buttons the first is the default
 * @returns {Promise<{button: number, fields: FormData}>}
 */
export function ask(title, content, buttons) {
  const pressable = buttons.map((text, i) => make("button", { className: i === 0 ? "primary" : "" }, text));
  const form = make("form", {}, make("h1", {}, title), ...content, make("div", { className: "buttons" }, ...pressable));
  byId("screen").replaceChildren(form);
  // Space is also a button of the game, and may still be held.
  form.addEventListener("keydown", (event) => event.repeat && event.code === "Space" && event.preventDefault());
  if (!form.querySelector("input:not([type=number])")) pressable[0]?.focus({ preventScroll: true });
  return new Promise((resolve) => form.addEventListener("submit", (event) => {
    event.preventDefault();
    resolve({ button: Math.max(0, pressable.findIndex((button) => button === event.submitter)), fields: new FormData(form) });
    form.remove();
  }));
}

/** @param {(Node | string)[]} content */
export const paragraph = (...content) => make("p", {}, ...content);

/** @param {string[]} names */
const keys = (...names) => names.flatMap((name) => [make("kbd", {}, name.replace(/^(Key|Digit)|(?<=.)Left$/, "")), " "]);

/** @param {Welcome} welcome */
function howToPlay({ goal, buttons, classes, is_blind }) {
  /** @type {[(Node | string)[], string][]} */
  const controls = [
    [[...keys("W", "A", "S", "D"), "or arrows"], "move"],
    [["the mouse"], "aim"],
    ...buttons.map(({ key, about }, i) => /** @type {[(Node | string)[], string]} */ ([i === 0 ? ["click or ", ...keys(key)] : keys(key), about])),
    [keys("Esc"), "pause"],
  ];
  const legend = classes.map((name, i) => {
    const disc = make("i", {}, classes.length > 1 ? badgeOfClass(name) : "\u00a0");
    disc.style.background = colourOfClass(i);
    return make("span", {}, disc, inWords(name));
  });
  return [
    paragraph(goal),
    make("dl", {}, ...controls.flatMap(([how, what]) => [make("dt", {}, ...how), make("dd", {}, what)])),
    make("p", { className: "legend" }, make("span", {}, "◆ you"), make("span", {}, "Gold marks a goal, and green a curtain that blocks sight."), ...legend),
    ...(is_blind ? [paragraph(make("b", {}, "Watch the NPCs with a blue ring."), " One emotion drives them all, and after each episode you are asked which.")] : []),
  ];
}

/** @param {Welcome} welcome @param {number} chosen */
function castChoice({ casts }, chosen) {
  if (casts.length < 2) return [];
  return [paragraph(make("label", {}, "Difficulty ", make("select", { name: "cast" }, ...casts.map((name, i) => make("option", { value: String(i), selected: i === chosen }, name)))))];
}

/** The first screen. @param {Welcome} welcome */
export async function askWhoPlays(welcome) {
  const code = make("input", { type: "number", name: "code", min: "1", max: "9999", required: true, value: sessionStorage.code ?? String(welcome.next_code) });
  const { fields } = await ask(`Play ${welcome.arena}`, [
    ...howToPlay(welcome),
    paragraph(make("label", {}, "Your code ", code), make("span", { className: "muted" }, " Your episodes are stored under it. Use the same one to go on later.")),
    ...castChoice(welcome, 0),
  ], ["Start"]);
  sessionStorage.code = fields.get("code"); // so that a reload does not make one person two
  return { participant: Number(fields.get("code")), cast: Number(fields.get("cast")) };
}

/** @param {Welcome} welcome */
export async function askToGoOn(welcome) {
  const answer = ask("Paused", howToPlay(welcome), ["Go on", "Leave this episode"]);
  const form = byId("screen").querySelector("form");
  form?.addEventListener("keydown", (event) => {
    if (event.code !== "Escape" || event.repeat) return;
    event.stopPropagation(); // or the game would take it for another pause
    form.requestSubmit();
  });
  return (await answer).button === 0;
}

/** @type {Record<string, string>} */
const outcomes = { player_won: "You won", player_lost: "You lost", timed_out: "Time ran out" };

/** @param {Seen | undefined} last the last tick of an episode, or none if the player left it */
export const describeEnd = (last) => (last ? `${outcomes[last.outcome ?? ""] ?? "It ended"} after ${Math.round(last.time)} s` : "You left the episode");

/**
 * The screen before another episode. It returns nothing if someone else is to play.
 * @param {Welcome} welcome @param {Step} step @param {string} title @param {Seen | undefined} last @param {number} cast
 */
export async function askToPlayAgain(welcome, step, title, last, cast) {
  const content = castChoice(welcome, cast);
  if (step.rounds) content.push(paragraph(`Next is round ${step.round} of ${step.rounds}.`));
  if (step.is_repeat) content.push(paragraph(`A round counts once it is played to its end${welcome.is_blind ? ", with a ringed NPC in view for a few seconds" : ""}.`));
  if (last?.file && !welcome.is_study) content.push(paragraph("To see why each NPC acted: ", make("code", {}, `${welcome.program} replay ${last.file}`)));
  const { button, fields } = await ask(title, content, [welcome.is_study ? "Play" : "Play again", "Next participant"]);
  return button === 0 ? Number(fields.get("cast")) : undefined;
}
