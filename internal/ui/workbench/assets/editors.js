import { byId, make, setOptions } from "../../replay/assets/dom.js";
import { experimentFile, scoringPart, storyPart } from "./draft.js";
import { ScoringEditor } from "./scoring-editor.js";
import { SocietyEditor } from "./society-editor.js";
import { setUpTabs } from "./tabs.js";
import { TreeEditor } from "./tree-editor.js";
import { currentRun } from "./typing.js";
import { fold } from "./values.js";

/** @import { Project } from "./project.js" */
/** @import { Explained, Place, Problem } from "./types.js" */

/** Stands for the player in the list of classes. No class has a slash in its name. */
const player = "/player";

/** The choice of class, the tabs that edit its files, and the ways from a step or a problem to its place in them. */
export class Editors {
  #project;
  #classList = byId("class", HTMLSelectElement);
  #source = byId("source", HTMLTextAreaElement);
  #tree;
  #scoring;
  #society;
  #tab = "tree";
  /** @type {Explained | null} */
  #explained = null;
  #isUserInReplay = false;

  /**
   * @param {Project} project
   * @param {() => void} onMove hears of each change of class or tab
   */
  constructor(project, onMove) {
    this.#project = project;
    this.#tree = new TreeEditor(project);
    this.#scoring = new ScoringEditor(project);
    this.#society = new SocietyEditor(project);
    this.openTab = setUpTabs((id) => {
      this.#tab = id;
      onMove();
    });
    project.locate = () => this.#place();
    this.#classList.addEventListener("change", onMove);
    this.#source.addEventListener("input", () => project.editText(this.#mindOf(), this.#source.value, currentRun()));
    for (const type of ["pointerdown", "keydown", "input"]) {
      addEventListener(type, ({ target }) => (this.#isUserInReplay = target instanceof Node && byId("replay").contains(target)), true);
    }
  }

  get className() {
    return this.#classList.value;
  }

  /** The part of the draft that is on screen. */
  get part() {
    if (this.#tab === "scoring") return scoringPart;
    return this.#tab === "society" && this.#society.showsStory ? storyPart : this.#mindOf();
  }

  /** The classes, and the player if it has a tree. */
  get #choices() {
    const { classes, player_tree } = this.#project.view;
    return player_tree ? [...classes, { name: player, tree: player_tree }] : classes;
  }

  #mindOf(className = this.className) {
    const classes = this.#choices;
    return (classes.find(({ name }) => name === className) ?? classes.at(0))?.tree ?? "";
  }

  get #isSocial() {
    return fold(this.#project.view.trees[this.#mindOf()]?.mind) === "social";
  }

  show() {
    const { view, scoring, isCurrent } = this.#project;
    setOptions(this.#classList, this.#choices.map(({ name }) => [name, name === player ? "(the player)" : name]));
    if (this.#tab === "tree" && this.#isSocial) return this.openTab("society");
    const path = this.#mindOf();
    byId("society-tab").hidden = !view.society;
    byId("tree-tab").hidden = this.#isSocial;
    byId("file").textContent = { tree: path, text: path, scoring: scoring.is_delegated ? "" : experimentFile }[this.#tab] ?? "";
    if (this.#tab === "society") this.#society.show(path);
    byId("problems").classList.toggle("stale", !isCurrent);
    if (isCurrent) byId("problems").replaceChildren(...view.problems.map((problem) => this.#problemItem(problem)));
    this.#scoring.show();
    if (path) this.#showMind(path);
    else this.#showNoMind();
  }

  #showNoMind() {
    const why = this.className ? "This class has no tree, so the game decides for it." : "The experiment gives no class a tree.";
    byId("no-tree").hidden = false;
    byId("no-tree").textContent = `${why} To edit one here, name its file as classes.${this.className || "NAME"}.tree in ${experimentFile}.`;
    this.#source.value = "";
    this.#source.readOnly = true;
  }

  /** @param {string} path */
  #showMind(path) {
    const { text, isStale } = this.#project.text(path);
    if (this.#source.value !== text) this.#source.value = text;
    this.#source.readOnly = isStale;
    const { mind } = this.#project.view.trees[path];
    byId("no-tree").hidden = !mind;
    byId("no-tree").textContent = `This class has a ${mind} mind, which is not a tree, so there is nothing to draw. Edit it in the YAML tab.`;
    this.#tree.show(path);
    this.#highlight();
  }

  /**
   * Lights the path of the decision that the replay explains. While the user works in the replay, the class follows the picked NPC.
   * @param {Explained | null} explained
   */
  explain(explained) {
    this.#explained = explained;
    if (!explained || !this.#isUserInReplay || explained.className === this.className) return this.#highlight();
    this.#chooseClass(explained.className);
    this.openTab(this.#tab);
  }

  #highlight() {
    const [explained, { isCurrent, view }] = [this.#explained, this.#project];
    const isShown = explained && isCurrent && view.plan && this.#mindOf(explained.className) === this.#mindOf();
    this.#tree.highlight(isShown ? explained.steps.map((step) => step.holds) : undefined);
  }

  /** @param {string | undefined} className */
  #chooseClass(className) {
    if (this.#choices.some(({ name }) => name === className)) this.#classList.value = className ?? "";
  }

  /** @param {string} path */
  #chooseMind(path) {
    if (this.#mindOf() !== path) this.#chooseClass(this.#choices.find(({ tree }) => tree === path)?.name);
  }

  /** The controls of the open tab. */
  #controls() {
    return [...byId(this.#tab).querySelectorAll("input, select, textarea")].filter((control) => control instanceof HTMLElement);
  }

  /** @returns {Place} */
  #place() {
    const control = this.#controls().findIndex((other) => other === document.activeElement);
    return { className: this.className, tab: this.#tab, entry: this.#society.entry, node: this.#tree.position, control };
  }

  /**
   * Undoes or redoes a step, and shows what it changed.
   * @param {"undo" | "redo"} direction
   */
  step(direction) {
    const next = this.#project.draft.history.peek(direction);
    if (!next) return;
    const [part] = next.after.keys();
    if (next.place) this.#goTo(next.place);
    if (!next.place || (this.#tab !== "suggestions" && !next.after.has(this.part))) this.showPart(part);
    const before = textOf(this.#focus(next.place));
    this.#project.step(direction);
    const box = this.#focus(next.place);
    if (box instanceof HTMLTextAreaElement || (box instanceof HTMLInputElement && box.type === "text")) putCaret(box, endOfChange(before, box.value));
  }

  /** @param {Place} place */
  #goTo({ className, tab, entry }) {
    this.#chooseClass(className);
    if (tab === "society") this.#society.choose(entry);
    this.openTab(tab);
  }

  /**
   * Opens a tab that shows a part, unless one is open.
   * @param {string} part
   */
  showPart(part) {
    if (part === this.part && !["evolve", "suggestions"].includes(this.#tab)) return;
    if (part === scoringPart) return this.openTab("scoring");
    if (part === storyPart) {
      this.#society.choose(["people"]);
      return this.openTab("society");
    }
    this.#chooseMind(part);
    this.#openTreeOrText(part);
  }

  /** Stays in the YAML tab, and goes there for a mind that cannot be drawn. @param {string} path */
  #openTreeOrText(path) {
    this.openTab(this.#tab === "text" || !this.#project.outline(path) ? "text" : "tree");
  }

  /**
   * Goes to the control in which an edit was made, and returns the one that has the focus.
   * @param {Place | undefined} place
   */
  #focus(place) {
    if (this.#tab === "text") this.#source.focus();
    else if (place?.tab === "tree") this.#tree.focusPosition(place.node);
    else if (place) this.#controls()[place.control]?.focus();
    return byId(this.#tab).contains(document.activeElement) ? document.activeElement : null;
  }

  /** @param {Problem} problem */
  #problemItem(problem) {
    const isOfMind = problem.file in this.#project.view.trees;
    const isOfStory = problem.file === experimentFile && ["people", "endings"].includes(fold(problem.path?.[0]));
    const place = problem.file && `${problem.file}:${problem.line}`;
    const link = isOfMind || isOfStory ? make("button", { onclick: () => this.#goToProblem(problem, isOfStory) }, place) : place && `${place}: `;
    return make("li", { className: problem.is_warning ? "warning" : "error" }, link, problem.text);
  }

  /**
   * @param {Problem} problem
   * @param {boolean} isOfStory
   */
  #goToProblem({ file, line, path }, isOfStory) {
    this.#chooseMind(file);
    if (path && (isOfStory || (this.#isSocial && this.#tab !== "text"))) {
      this.openTab("society");
      return this.#society.goTo(path);
    }
    this.#openTreeOrText(file);
    if (this.#tab === "tree") return this.#tree.focusLine(line);
    putCaret(this.#source, this.#source.value.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0));
  }
}

/** @param {Element | null} box */
const textOf = (box) => (box instanceof HTMLTextAreaElement || box instanceof HTMLInputElement ? box.value : "");

/**
 * Where the span that differs ends, in the later text.
 * @param {string} before
 * @param {string} after
 */
function endOfChange(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return after.length - tail;
}

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} box
 * @param {number} position
 */
function putCaret(box, position) {
  box.blur(); // a box scrolls to its caret only as it gains the focus
  box.setSelectionRange(position, position);
  box.focus();
}
