import { make } from "../../replay/assets/dom.js";
import { commentsOf, nodesOf, subtreeNamed } from "./outline.js";

/** @import { Outline, Problem, Subtree, TreeNode } from "./types.js" */

/** One outline as boxes and lines. It shows; the editor listens. */
export class Drawing {
  /** @type {Map<TreeNode, HTMLElement>} */
  boxes = new Map();
  /** @type {HTMLElement[]} */
  elements;

  /**
   * @param {Outline} outline
   * @param {(subtree: Subtree) => HTMLElement} heading
   */
  constructor(outline, heading) {
    this.outline = outline;
    this.elements = [
      make("h2", {}, "Each decision starts here"),
      this.#chain(outline.root),
      ...outline.subtrees.flatMap((subtree) => [heading(subtree), this.#chain(subtree.root)]),
    ];
  }

  /**
   * @param {TreeNode} node
   * @returns {HTMLElement}
   */
  #chain(node) {
    const chain = make("div", { className: "chain" });
    for (; node.then && node.else; node = node.else) {
      chain.append(make("div", { className: "rule" }, this.#box(node), make("span", { className: "yes" }, "yes"), this.#chain(node.then)));
    }
    chain.append(this.#box(node));
    return chain;
  }

  /** @param {TreeNode} node */
  #box(node) {
    const kind = node.then ? "condition" : "action";
    const text = make("textarea", { rows: 1, cols: 1, value: node.text, placeholder: kind, ariaLabel: kind, spellcheck: false, ariaAutoComplete: "list" });
    const box = make("div", { className: node.then ? "node condition" : "node leaf" },
      make("span", { className: "grip", draggable: true, title: "Drag to move" }), make("div", { className: "field" }, text));
    const comments = commentsOf(node.key, node.own);
    if (comments.length > 0) box.append(make("div", { className: "comment" }, comments.map((line) => line.replace(/^\s*#\s*/, "")).join(" ")));
    this.boxes.set(node, box);
    this.fit(node);
    return box;
  }

  /**
   * Follows a change to a node's text.
   * @param {TreeNode} node
   */
  fit(node) {
    const box = this.boxes.get(node);
    const text = box?.querySelector("textarea");
    if (text && text.value !== node.text) text.value = node.text;
    box?.querySelector(".field")?.setAttribute("data-text", node.text);
    box?.classList.toggle("link", !node.then && subtreeNamed(this.outline, node.text) !== undefined);
  }

  /** @param {EventTarget | null} target */
  nodeAt(target) {
    const box = target instanceof Element ? target.closest(".node") : null;
    return [...this.boxes].find(([, other]) => other === box)?.[0];
  }

  /** @param {TreeNode | undefined} node */
  focus(node) {
    const box = node && this.boxes.get(node);
    box?.querySelector("textarea")?.focus({ preventScroll: true });
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * Gives a class to one node's box, and takes it from the rest.
   * @param {string} name
   * @param {TreeNode | undefined} marked
   */
  mark(name, marked) {
    for (const [node, box] of this.boxes) box.classList.toggle(name, node === marked);
  }

  /** @param {Map<TreeNode, boolean | undefined>} path */
  highlight(path) {
    for (const [node, box] of this.boxes) {
      box.classList.toggle("lit", path.has(node));
      if (!node.then) continue;
      box.parentElement?.classList.toggle("went-yes", path.get(node) === true);
      box.parentElement?.classList.toggle("went-no", path.get(node) === false);
    }
  }

  /**
   * Finds the node on a line.
   * @param {number} line
   * @param {Outline} read the same outline as the server read it back, which has the lines
   */
  nodeOn(line, read) {
    const nodes = nodesOf(this.outline);
    const heading = read.subtrees.findIndex((subtree) => subtree.line === line);
    return nodes[nodesOf(read).findIndex((node) => node.line === line)] ?? this.outline.subtrees[heading]?.root;
  }

  /**
   * Writes each problem in the box that it concerns.
   * @param {Problem[]} problems
   * @param {Outline} read
   */
  showProblems(problems, read) {
    for (const box of this.boxes.values()) box.querySelectorAll(".remark").forEach((old) => old.remove());
    for (const problem of problems) {
      const node = this.nodeOn(problem.line, read);
      if (!node) continue;
      const blank = node.then ? "Type a condition." : "Choose an action.";
      // The list of names is a key press away, and the box already shows its condition.
      const text = node.text.trim() === "" ? blank : problem.text.replace(/ \(\S+ describe .*\)$/, "").replace(/; choose from .*/, "");
      this.boxes.get(node)?.append(make("div", { className: `remark ${problem.is_warning ? "warning" : "error"}` }, text));
    }
    const inUse = this.nodeAt(document.activeElement);
    if (inUse) this.focus(inUse); // the remarks may have pushed it out of sight
  }
}
