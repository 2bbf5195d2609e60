import { byId, setText } from "../../replay/assets/dom.js";
import { ServerError } from "./api.js";

/** @typedef {"view" | "save" | "preview" | "job" | "game"} Task */

/** The bar of errors. Each belongs to a task, and goes when that task next works. */
export class Alerts {
  /** @type {Map<Task, Error>} */
  #errors = new Map();

  constructor() {
    byId("dismiss").addEventListener("click", () => this.clear(...this.#errors.keys()));
  }

  /**
   * @param {Task} task
   * @param {unknown} error
   */
  show(task, error) {
    if (!(error instanceof ServerError)) console.error(error);
    this.#errors.set(task, error instanceof Error ? error : new Error(String(error)));
    this.#draw();
  }

  /** @param {Task[]} tasks */
  clear(...tasks) {
    for (const task of tasks) this.#errors.delete(task);
    this.#draw();
  }

  /** Once the project loads again, every error that shared the cause is out of date. */
  clearOnLoad() {
    const cause = this.#errors.get("view")?.message;
    this.clear(...[...this.#errors].filter(([, error]) => error.message === cause).map(([task]) => task));
  }

  #draw() {
    const text = [...new Set([...this.#errors.values()].map(({ message }) => message))].join("\n");
    setText(byId("alert-text"), text);
    byId("alert").hidden = this.#errors.size === 0;
  }
}
