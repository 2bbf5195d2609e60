import { call, ServerError } from "./api.js";
import { Draft, fileOf, scoringPart, storyPart } from "./draft.js";
import { oneAtATime } from "./timing.js";

/** @import { Content, Outline, Place, Scoring, Value, Version, View } from "./types.js" */

/**
 * The folder as the server last saw it, with the unsaved draft over it. It sends
 * "edit" when the draft changes and "view" when the server has caught up.
 */
export class Project extends EventTarget {
  draft = new Draft();
  /** Says where on the page an edit is being made, so that its undo can go there. @type {() => Place | undefined} */
  locate = () => undefined;
  #viewed;
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();
  /** The outline of each text on screen. It is made once, since the editor draws anew for another object. @type {WeakMap<Content, Outline>} */
  #outlines = new WeakMap();

  /**
   * @param {View} view
   * @param {(error: unknown) => void} onError
   */
  constructor(view, onError) {
    super();
    this.view = view;
    this.draft.follow(view);
    this.#viewed = this.draft.revision;
    /** Asks the server what it makes of the draft, and of the files as they are now. */
    this.refresh = oneAtATime(async () => {
      const [saving, revision] = [this.#saving, this.draft.revision];
      await saving;
      /** @type {View} */
      const fresh = await call("view", { draft: this.draft.request() });
      if (revision !== this.draft.revision || saving !== this.#saving) return; // another is on its way
      this.view = fresh;
      this.draft.follow(fresh);
      this.#viewed = this.draft.revision;
      this.dispatchEvent(new Event("view"));
    }, onError);
  }

  /** Whether the view is of the present draft. */
  get isCurrent() {
    return this.#viewed === this.draft.revision;
  }

  /** Whether the experiment loads and, if its game is an outside one, that may be played. */
  get canPlay() {
    return Boolean(this.view.plan) && (this.view.game?.can_play ?? true);
  }

  get hasPlayer() {
    return Boolean(this.view.spec.styles?.length);
  }

  get isUnsaved() {
    return this.draft.edited.length > 0;
  }

  /** Those that have yet to be settled. */
  get conflicts() {
    return this.view.conflicts.filter(({ part, is_stale }) => {
      const { isEdited, base, hashOnDisk } = this.draft.part(part);
      return isEdited && (!is_stale || base !== hashOnDisk);
    });
  }

  /**
   * A tree as its boxes edit it, unless its text cannot be drawn or has yet to be read.
   * @param {string} path
   */
  outline(path) {
    const { shown, content } = this.draft.part(path);
    if (!content || content.outline) return content?.outline;
    if (shown?.read?.outline && !this.#outlines.has(content)) this.#outlines.set(content, structuredClone(shown.read.outline));
    return this.#outlines.get(content);
  }

  /**
   * A mind as text. It is stale while the server has yet to write out an edit to boxes or forms, and editing it then would lose that edit.
   * @param {string} path
   */
  text(path) {
    const { shown, content } = this.draft.part(path);
    const text = (content?.form ? undefined : content?.text) ?? shown?.read?.text;
    return { text: text ?? this.view.trees[path].text, isStale: text === undefined };
  }

  /**
   * Whether the server has yet to read a social mind's text.
   * @param {string} path
   */
  awaitsForm(path) {
    const { shown, content } = this.draft.part(path);
    return !content?.form && !shown?.read;
  }

  /**
   * A social mind as its forms edit it, unless its text does not parse or has yet to be read.
   * @param {string} path
   */
  form(path) {
    const { shown, content } = this.draft.part(path);
    return content?.form ?? shown?.read?.form;
  }

  get story() {
    return this.draft.part(storyPart).content?.form;
  }

  /** @returns {Scoring} */
  get scoring() {
    return { ...this.view.scoring, ...this.draft.part(scoringPart).content };
  }

  /**
   * @param {string} path
   * @param {(outline: Outline) => void} change
   * @param {unknown} [run] edits of one run are one step
   */
  editTree(path, change, run) {
    const [outline, place] = [this.outline(path), this.locate()];
    if (!outline) return;
    change(outline);
    this.draft.edit([[path, { outline }]], place, run);
    this.#changed();
  }

  /**
   * @param {string} path
   * @param {string} text
   * @param {unknown} [run]
   */
  editText(path, text, run) {
    this.draft.edit([[path, { text }]], this.locate(), run);
    this.#changed();
  }

  /**
   * Replaces some minds in one step.
   * @param {[path: string, text: string][]} texts
   */
  editTexts(texts) {
    this.draft.edit(texts.map(([path, text]) => [path, { text }]), this.locate());
    this.#changed();
  }

  /**
   * @param {(scoring: Scoring) => void} change
   * @param {unknown} [run]
   */
  editScoring(change, run) {
    const scoring = structuredClone(this.scoring);
    change(scoring);
    const { events, per_second, bands, bar } = scoring;
    this.draft.edit([[scoringPart, { events, per_second, bands, bar }]], this.locate(), run);
    this.#changed();
  }

  /**
   * Changes the people and their mind in one step, and drafts only the file that differs.
   * @param {Value} story
   * @param {string} path
   * @param {Value | undefined} form
   * @param {unknown} [run]
   */
  editSociety(story, path, form, run) {
    /** @type {[string, Content][]} */
    const contents = [[storyPart, { form: story }]];
    if (form && JSON.stringify(form) !== JSON.stringify(this.form(path))) contents.push([path, { text: this.draft.part(path).content?.text, form }]);
    this.draft.edit(contents, this.locate(), run);
    this.#changed();
  }

  /** @param {"undo" | "redo"} direction */
  step(direction) {
    this.draft.step(direction);
    this.#changed();
  }

  /** @param {Version} version */
  restore(version) {
    this.draft.restore(version);
    this.#changed();
  }

  /**
   * Settles a file's conflict. Keeping one's own side saves it.
   * @param {string} file
   * @param {"mine" | "theirs"} side
   */
  async resolve(file, side) {
    this.draft.resolve(this.conflicts.map(({ part }) => part).filter((part) => fileOf(part) === file), side);
    this.#changed();
    if (side === "mine") await this.save(file);
  }

  /**
   * Saves all that is not in conflict. It fails only for a cause that the conflicts do not tell.
   * @param {string} [only] the one file to save
   */
  async save(only) {
    this.draft.history.endRun();
    const saving = this.#saving.then(async () => {
      const draft = this.draft.request(this.draft.edited.filter((part) => !only || fileOf(part) === only));
      const answer = await call("save", { draft }).catch((error) => error);
      this.draft.rebase(answer.saved ?? []);
      return answer;
    });
    this.#saving = saving;
    const answer = await saving;
    await this.refresh();
    if (!(answer instanceof Error)) return;
    const isTold = answer instanceof ServerError && answer.message === this.conflicts.map(({ text }) => text).join("\n");
    if (!isTold) throw answer;
  }

  #changed() {
    this.dispatchEvent(new Event("edit"));
    this.refresh();
  }
}
