import { byId, make } from "../../replay/assets/dom.js";
import { Completion } from "./completion.js";
import { commitName, nameBox } from "./name-box.js";
import { canMove, move, nodesOf, pathOf, rename, subtreeNamed } from "./outline.js";
import { Drawing } from "./tree-drawing.js";
import { clear, tools } from "./tree-tools.js";
import { currentRun } from "./typing.js";
import { fold } from "./values.js";

/** @import { Project } from "./project.js" */
/** @import { Tool } from "./tree-tools.js" */
/** @import { Entry, Outline, Subtree, TreeNode } from "./types.js" */

const keywords = [
  { name: "and", about: "both hold" },
  { name: "or", about: "either holds" },
  { name: "not", about: "the opposite" },
  { name: "chance", about: "chance(p) holds with probability p, drawn at every decision" },
];
const usualHint = "Type in any box. Ctrl+Space lists the names. Drag a box by its dots to move it.";

/** The Tree tab. */
export class TreeEditor {
  #project;
  #path = "";
  #area = byId("drawing");
  #hint = byId("hint");
  #completion = new Completion();
  #moveButton = make("button", { title: "Pick this node up, then select where it goes (Alt+M)", onclick: () => this.#pickUpOrPut() });
  #buttons = new Map([...tools, clear].map((tool) => [tool, this.#button(tool)]));
  /** @type {Drawing | undefined} */
  #drawing;
  /** @type {TreeNode | undefined} */
  #selected;
  /** @type {TreeNode | undefined} */
  #moving;

  /** @param {Project} project */
  constructor(project) {
    this.#project = project;
    const buttons = [...this.#buttons.values()];
    byId("tools").append(...buttons.slice(0, 3), this.#moveButton, ...buttons.slice(3));
    this.#area.addEventListener("focusin", (event) => this.#select(this.#drawing?.nodeAt(event.target)));
    this.#area.addEventListener("focusout", () => this.#completion.close());
    this.#area.addEventListener("input", (event) => this.#type(event));
    this.#area.addEventListener("keydown", (event) => this.#takeKey(event) && event.preventDefault());
    this.#area.addEventListener("click", (event) => this.#drawing?.focus(this.#drawing.nodeAt(event.target)));
    this.#listenForDrags();
  }

  /**
   * Shows a tree. It draws anew only if that is not the one on the page, so typing goes on undisturbed.
   * @param {string} path
   */
  show(path) {
    const outline = this.#project.outline(path);
    if (outline !== this.#drawing?.outline || !outline) {
      const position = path === this.#path ? this.position : 0;
      const before = document.activeElement;
      this.#path = path;
      this.#draw(outline, outline && (nodesOf(outline)[position] ?? outline.root), this.#area.contains(before));
      const after = document.activeElement;
      if (before instanceof HTMLTextAreaElement && after instanceof HTMLTextAreaElement && after.value === before.value) {
        after.setSelectionRange(before.selectionStart, before.selectionEnd);
      }
    }
    const { problems, trees } = this.#project.view;
    const read = trees[path].outline;
    if (read && this.#project.isCurrent) this.#drawing?.showProblems(problems.filter((problem) => problem.file === path), read);
  }

  /** The names that this tree may use. The player has its own, and no emotions. */
  get #vocabulary() {
    const { spec, emotions, player_tree } = this.#project.view;
    if (this.#path === player_tree) return { senses: spec.player_senses ?? [], actions: spec.player_actions ?? [], emotions: [] };
    return { senses: spec.senses ?? [], actions: spec.actions, emotions };
  }

  /** The place of the selected node among all. */
  get position() {
    return this.#drawing && this.#selected ? nodesOf(this.#drawing.outline).indexOf(this.#selected) : 0;
  }

  /** @param {number} position */
  focusPosition(position) {
    if (this.#drawing) this.#drawing.focus(nodesOf(this.#drawing.outline)[position] ?? this.#drawing.outline.root);
  }

  /** @param {number} line */
  focusLine(line) {
    const read = this.#project.view.trees[this.#path].outline;
    if (read) this.#drawing?.focus(this.#drawing.nodeOn(line, read));
  }

  /** @param {boolean[] | undefined} answers those of the decision that the replay explains */
  highlight(answers) {
    this.#drawing?.highlight(answers ? pathOf(this.#drawing.outline, answers) : new Map());
  }

  /**
   * @param {Outline | undefined} outline
   * @param {TreeNode | undefined} selected
   * @param {boolean} takesFocus
   */
  #draw(outline, selected, takesFocus) {
    const { scrollTop, scrollLeft } = this.#area;
    this.#moving = undefined;
    this.#drawing = outline && new Drawing(outline, (subtree) => this.#heading(subtree));
    this.#area.replaceChildren(...(this.#drawing?.elements ?? [make("p", {}, "This file cannot be drawn. Mend it in the YAML tab.")]));
    this.#area.scrollTo(scrollLeft, scrollTop);
    this.#select(selected);
    if (takesFocus) this.#drawing?.focus(selected);
  }

  /** @param {(outline: Outline) => TreeNode | undefined} change */
  #reshape(change) {
    /** @type {TreeNode | undefined} */
    let next;
    this.#project.editTree(this.#path, (outline) => (next = change(outline)));
    this.#draw(this.#project.outline(this.#path), next, true);
  }

  /** @param {Subtree} subtree */
  #heading(subtree) {
    const name = nameBox(subtree.name, { ariaLabel: "subtree's name" }, (typed) => this.#rename(subtree, typed));
    name.addEventListener("change", () => commitName(name));
    name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (name.validity.valid) this.#drawing?.focus(subtree.root);
    });
    const remove = () => this.#reshape((outline) => {
      outline.subtrees = outline.subtrees.filter((other) => other !== subtree);
      return outline.root;
    });
    return make("h2", {}, "Subtree", name, make("button", { onclick: remove, ariaLabel: `Remove the subtree ${subtree.name}` }, "Remove"));
  }

  /**
   * Renames a subtree, or returns why it cannot have the name.
   * @param {Subtree} subtree
   * @param {string} name
   */
  #rename(subtree, name) {
    if (!this.#drawing?.outline.subtrees.includes(subtree)) return undefined; // the tree has been reloaded
    const other = subtreeNamed(this.#drawing.outline, name);
    const refusal = (/** @type {string} */ cause) => `${cause}, so this one is still ${subtree.name}. Escape puts that back.`;
    if (name === "") return refusal("A subtree needs a name");
    if (other && other !== subtree) return refusal(`Another subtree is called ${other.name}`);
    if (this.#vocabulary.actions.some((action) => action.name === fold(name))) return refusal(`An action is called ${fold(name)}`);
    this.#select(subtree.root); // where an undo will go
    this.#project.editTree(this.#path, (outline) => rename(outline, subtree, name));
    for (const node of this.#drawing.boxes.keys()) this.#drawing.fit(node);
    return undefined;
  }

  /** @param {Tool} tool */
  #button(tool) {
    const title = tool.key ? `${tool.about} (Alt+${tool.key.replace("Arrow", "")})` : tool.about;
    return make("button", { title, onclick: () => this.#use(tool) }, tool.label);
  }

  /** @param {Tool} tool */
  #use(tool) {
    const node = this.#selected;
    if (node && !this.#buttons.get(tool)?.disabled) this.#reshape((outline) => tool.apply(outline, node));
  }

  /** @param {TreeNode | undefined} node */
  #select(node) {
    const outline = this.#drawing?.outline;
    this.#selected = node;
    this.#drawing?.mark("selected", node);
    this.#drawing?.mark("moving", this.#moving);
    for (const [tool, button] of this.#buttons) button.disabled = !outline || !node || !(tool.fits?.(outline, node) ?? true);
    const canPut = this.#moving && node && canMove(this.#moving, node);
    this.#moveButton.disabled = !node;
    this.#moveButton.textContent = this.#moving ? (canPut ? "Put here" : "Leave it") : "Move…";
    const movingHint = this.#moving?.then ? "Select the node that this rule should come before." : "Select the action to change places with.";
    this.#hint.textContent = this.#moving ? `${movingHint} Escape leaves it.` : usualHint;
  }

  #pickUpOrPut() {
    const [node, target] = [this.#moving, this.#selected];
    if (node && target && canMove(node, target)) return this.#reshape((outline) => move(outline, node, target));
    this.#moving = node ? undefined : target;
    this.#select(target);
    this.#drawing?.focus(target);
  }

  #listenForDrags() {
    /** @type {TreeNode | undefined} */
    let dragged;
    const targetOf = (/** @type {DragEvent} */ event) => {
      const target = this.#drawing?.nodeAt(event.target);
      return dragged && target && canMove(dragged, target) ? target : undefined;
    };
    this.#area.addEventListener("dragstart", (event) => {
      const grip = event.target;
      if (!(grip instanceof HTMLElement) || !grip.matches(".grip") || !grip.parentElement) return;
      dragged = this.#drawing?.nodeAt(grip);
      event.dataTransfer?.setData("application/x-genie-node", "");
      event.dataTransfer?.setDragImage(grip.parentElement, 10, 12);
    });
    this.#area.addEventListener("dragover", (event) => {
      this.#drawing?.mark("over", targetOf(event));
      if (targetOf(event)) event.preventDefault();
    });
    this.#area.addEventListener("drop", (event) => {
      const [node, target] = [dragged, targetOf(event)];
      if (!node || !target) return;
      event.preventDefault();
      dragged = undefined;
      this.#reshape((outline) => move(outline, node, target));
    });
    this.#area.addEventListener("dragend", () => {
      dragged = undefined;
      this.#drawing?.mark("over", undefined);
    });
  }

  /** @param {Event} event */
  #type(event) {
    const box = event.target;
    const node = this.#drawing?.nodeAt(box);
    if (!node || !(box instanceof HTMLTextAreaElement)) return;
    if (box.value.includes("\n")) box.value = box.value.replace(/\s*\n\s*/g, " ");
    this.#project.editTree(this.#path, () => (node.text = box.value), currentRun());
    this.#drawing?.fit(node);
    this.#completion.offer(box, this.#namesFor(node), false);
  }

  /**
   * @param {TreeNode} node
   * @returns {Entry[]}
   */
  #namesFor(node) {
    const [{ spec }, { senses, actions, emotions }] = [this.#project.view, this.#vocabulary];
    if (!node.then) return [...actions, ...(this.#drawing?.outline.subtrees ?? []).map(({ name }) => ({ name, about: "a subtree" }))];
    const about = (/** @type {string} */ name) => spec.emotions.find((emotion) => emotion.name === name)?.about ?? "from 0 to 1";
    return [...senses, ...emotions.map(({ name }) => ({ name, about: `emotion: ${about(name)}` })), ...keywords];
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key did something here
   */
  #takeKey(event) {
    const [box, node] = [event.target, this.#selected];
    if (!node || !this.#drawing || !(box instanceof HTMLTextAreaElement) || event.isComposing) return false;
    if (this.#completion.takes(event)) return true;
    const tool = tools.find(({ key }) => key === event.code);
    const nodes = nodesOf(this.#drawing.outline);
    if (event.altKey && tool) this.#use(tool);
    else if (event.altKey && event.code === "KeyM") this.#pickUpOrPut();
    else if (event.ctrlKey && event.code === "Space") this.#completion.offer(box, this.#namesFor(node), true);
    else if (event.key === "Escape") this.#leave();
    else if (event.key === "Enter" || event.key === "ArrowDown") this.#drawing.focus(nodes[nodes.indexOf(node) + 1]);
    else if (event.key === "ArrowUp") this.#drawing.focus(nodes[nodes.indexOf(node) - 1]);
    else return false;
    return true;
  }

  /** Puts down what was picked up or, if nothing was, goes to the tools. */
  #leave() {
    if (!this.#moving) return this.#buttons.get(tools[0])?.focus();
    this.#moving = undefined;
    this.#select(this.#selected);
  }
}
