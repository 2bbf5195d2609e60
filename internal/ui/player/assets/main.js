// Takes one participant after another through the steps that the server gives.
import { ServerError, call } from "./api.js";
import { forms } from "./forms.js";
import { Game } from "./game.js";
import { ask, askToPlayAgain, askWhoPlays, describeEnd, paragraph } from "./screens.js";

/** @import { Seen, Step, Welcome } from "./types.js" */

/** @param {unknown} error */
function showError(error) {
  if (!(error instanceof ServerError)) console.error(error);
  return ask("Something went wrong", [paragraph(error instanceof Error ? error.message : String(error))], ["Try again"]);
}

async function serveParticipant() {
  /** @type {Welcome} */
  const welcome = await call("welcome");
  let { participant, cast } = await askWhoPlays(welcome);
  /** How the last episode ended, in words, and its last tick. @type {{words: string, tick?: Seen} | undefined} */
  let last;
  for (;;) {
    try {
      /** @type {Step} */
      const step = await call("next", { participant });
      if (step.kind === "done") return await ask("Thank you", [paragraph(`${last?.words ? last.words + ". " : ""}There is nothing more for participant ${participant} to do.`)], ["Next participant"]);
      if (step.kind !== "play") {
        await call("reply", { participant, reply: await forms[step.kind](step, last?.words ?? "") });
        last = { words: "" };
        continue;
      }
      const chosen = last ? await askToPlayAgain(welcome, step, last.words || "Ready?", last.tick, cast) : cast;
      if (chosen === undefined) return;
      cast = chosen;
      const tick = await new Game(welcome, await call("begin", { participant, cast })).play();
      last = { words: describeEnd(tick), tick };
    } catch (error) {
      last = { words: "" };
      await showError(error);
    }
  }
}

for (;;) await serveParticipant().then(() => sessionStorage.removeItem("code"), showError);
