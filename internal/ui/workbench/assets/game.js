import { byId, setText } from "../../replay/assets/dom.js";
import { call } from "./api.js";

/** @import { Alerts } from "./alerts.js" */
/** @import { Project } from "./project.js" */

const pollMilliseconds = 300;

/** Takes the place of the replay and the sliders while an outside game cannot be played, and says why. */
export class GamePanel {
  #project;
  #poll = 0;

  /**
   * @param {Project} project
   * @param {Alerts} alerts
   */
  constructor(project, alerts) {
    this.#project = project;
    byId("restart").addEventListener("click", async () => {
      await call("restart").then(() => alerts.clear("game", "preview"), (error) => alerts.show("game", error));
      await project.refresh();
    });
  }

  show() {
    const { game } = this.#project.view, panel = byId("game");
    panel.hidden = !game || game.can_play;
    if (game) setText(panel, game.note);
    byId("restart").hidden = !game?.can_restart;
    clearTimeout(this.#poll);
    if (game?.is_starting) this.#poll = setTimeout(this.#project.refresh, pollMilliseconds);
  }
}
