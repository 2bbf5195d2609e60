/** @import { Draft } from "./types.js" */

const maxSteps = 500;

/** Undo and redo, by keeping a snapshot of the draft from before each change. */
export class History {
  /** @type {Draft} */
  draft = { trees: {} };
  /** Rises with each change, so that a late answer can be told from a fresh one. */
  revision = 0;
  /** @type {Draft[]} */
  #past = [];
  /** @type {Draft[]} */
  #future = [];
  /** @type {unknown} */
  #lastSource;

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Changes the draft in place. Changes in a row from one source, such as the keys typed into one box, are one step.
   * @param {(draft: Draft) => void} change
   * @param {unknown} [source]
   */
  change(change, source) {
    if (source === undefined || source !== this.#lastSource) {
      this.#past = [...this.#past.slice(1 - maxSteps), structuredClone(this.draft)];
    }
    change(this.draft);
    this.#future = [];
    this.#lastSource = source;
    this.revision++;
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  #step(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(this.draft);
    this.draft = next;
    this.#lastSource = undefined;
    this.revision++;
  }

  /**
   * Brings every step up to date with a save, so that undo can go back past it.
   * @param {(draft: Draft) => void} rebase
   */
  rebase(rebase) {
    [...this.#past, this.draft, ...this.#future].forEach(rebase);
    this.#lastSource = undefined;
    this.revision++;
  }
}
