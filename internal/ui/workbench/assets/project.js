import { call, oneAtATime } from "./api.js";
import { History } from "./history.js";

/** @import { Draft, Outline, Scoring, Value, View } from "./types.js" */

/**
 * The folder as the server last saw it, with the unsaved draft over it. It sends
 * "edit" when the draft changes and "view" when the server has caught up.
 */
export class Project extends EventTarget {
  history = new History();
  #viewed = 0;
  /** @type {Draft} the one that the view is of */
  #viewedDraft = { trees: {} };

  /**
   * @param {View} view
   * @param {(error: unknown) => void} onError
   */
  constructor(view, onError) {
    super();
    this.view = view;
    /** Asks the server what it makes of the draft, and of the files as they are now. */
    this.refresh = oneAtATime(async () => {
      const revision = this.history.revision;
      const sent = this.#withoutNoOpEdits();
      /** @type {View} */
      const fresh = await call("view", { draft: sent });
      if (revision !== this.history.revision) return;
      for (const [path, { base }] of Object.entries(this.draft.trees)) {
        if (!sent.trees[path] && fresh.trees[path]?.version !== base) delete this.draft.trees[path];
      }
      if (!sent.scoring && fresh.scoring.base !== this.draft.scoring?.base) delete this.draft.scoring;
      if (!sent.story && fresh.society?.story.base !== this.draft.story?.base) delete this.draft.story;
      this.#viewedDraft = structuredClone(this.draft);
      this.view = fresh;
      this.#viewed = revision;
      this.dispatchEvent(new Event("view"));
    }, onError);
  }

  get draft() {
    return this.history.draft;
  }

  /** Whether the view is of the present draft. */
  get isCurrent() {
    return this.#viewed === this.history.revision;
  }

  get hasPlayer() {
    return Boolean(this.view.spec.styles?.length);
  }

  get isUnsaved() {
    return !this.isCurrent || this.view.unsaved.length > 0;
  }

  /** Leaves out the edits that change nothing, so that their files follow the disk again. */
  #withoutNoOpEdits() {
    const counts = (/** @type {string} */ path) => !this.isCurrent || this.view.unsaved.includes(path);
    const trees = Object.fromEntries(Object.entries(this.draft.trees).filter(([path]) => counts(path)));
    return counts("experiment.yaml") ? { ...this.draft, trees } : { trees };
  }

  /**
   * Whether the view shows a tree as the draft has it. Editing any other would lose work.
   * @param {string} path
   */
  #isViewed(path) {
    return JSON.stringify(this.draft.trees[path]) === JSON.stringify(this.#viewedDraft.trees[path]);
  }

  /** @param {string} path */
  outline(path) {
    const drafted = this.draft.trees[path];
    return drafted?.outline ?? (!drafted || this.#isViewed(path) ? this.view.trees[path].outline : undefined);
  }

  /** @param {string} path */
  text(path) {
    const typed = this.draft.trees[path]?.form ? undefined : this.draft.trees[path]?.text;
    return { text: typed ?? this.view.trees[path].text, isStale: typed === undefined && !this.#isViewed(path) };
  }

  /**
   * Whether the server has yet to read a social mind's text, as after an undo.
   * @param {string} path
   */
  awaitsForm(path) {
    return !this.draft.trees[path]?.form && !this.#isViewed(path);
  }

  /**
   * A social mind as its forms edit it, unless its text does not parse or has yet to be read.
   * @param {string} path
   */
  form(path) {
    return this.awaitsForm(path) ? undefined : (this.draft.trees[path]?.form ?? this.view.trees[path].form);
  }

  get story() {
    return (this.draft.story ?? this.view.society?.story)?.form;
  }

  get scoring() {
    return this.draft.scoring ?? this.view.scoring;
  }

  /**
   * @param {string} path
   * @param {(outline: Outline) => void} change
   * @param {unknown} [source]
   */
  editTree(path, change, source) {
    const outline = this.outline(path);
    if (!outline) return;
    this.#edit((draft) => {
      draft.trees[path] = { base: this.#base(path), outline };
      change(outline);
    }, source);
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  editText(path, text) {
    this.#edit((draft) => (draft.trees[path] = { base: this.#base(path), text }), path);
  }

  /**
   * @param {(scoring: Scoring) => void} change
   * @param {unknown} [source]
   */
  editScoring(change, source) {
    this.#edit((draft) => change((draft.scoring ??= structuredClone(this.view.scoring))), source);
  }

  /**
   * Changes the people and their mind in one step, and drafts only the file that differs.
   * @param {Value} story
   * @param {string} path
   * @param {Value | undefined} form
   * @param {unknown} [source]
   */
  editSociety(story, path, form, source) {
    const differ = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) !== JSON.stringify(b);
    this.#edit((draft) => {
      if (differ(story, this.story)) draft.story = { base: (draft.story ?? this.view.society?.story)?.base ?? "", form: story };
      if (form && differ(form, this.form(path))) draft.trees[path] = { base: this.#base(path), text: draft.trees[path]?.text ?? this.view.trees[path].text, form };
    }, source);
  }

  /** Drops the draft, as a step that can be undone. */
  discard() {
    this.#edit((draft) => {
      draft.trees = {};
      delete draft.scoring;
      delete draft.story;
    });
  }

  /** @param {"undo" | "redo"} direction */
  step(direction) {
    this.history[direction]();
    this.#changed();
  }

  async save() {
    const sent = structuredClone(this.draft);
    const revision = this.history.revision;
    /** @type {View} */
    const before = await call("view");
    /** @type {View} */
    const after = await call("save", { draft: sent });
    const isUntouched = revision === this.history.revision;
    this.history.rebase((draft) => rebase(draft, before, after));
    if (isUntouched) this.history.draft = { trees: {} };
    this.view = after;
    this.#viewedDraft = { trees: {} };
    await this.refresh();
  }

  /** @param {string} path */
  #base(path) {
    return this.draft.trees[path]?.base ?? this.view.trees[path].version;
  }

  /**
   * @param {(draft: Draft) => void} change
   * @param {unknown} [source]
   */
  #edit(change, source) {
    this.history.change(change, source);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("edit"));
    this.refresh();
  }
}

/**
 * Rebases a draft from the undo history onto the files just saved, so that undo still restores the old text.
 * @param {Draft} draft
 * @param {View} before
 * @param {View} after
 */
function rebase(draft, before, after) {
  for (const [path, { version, text }] of Object.entries(before.trees)) {
    const saved = after.trees[path]?.version;
    if (!saved || saved === version) continue;
    draft.trees[path] ??= { base: version, text };
    if (draft.trees[path].base === version) draft.trees[path].base = saved;
  }
  if (before.scoring.base === after.scoring.base) return;
  if (before.society) draft.story ??= structuredClone(before.society.story);
  if (draft.story?.base === before.scoring.base) draft.story.base = after.scoring.base;
  if (before.scoring.source) return;
  draft.scoring ??= structuredClone(before.scoring);
  if (draft.scoring.base === before.scoring.base) draft.scoring.base = after.scoring.base;
}
