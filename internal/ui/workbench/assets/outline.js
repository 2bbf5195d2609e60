// Changes to the shape of a tree. A rule is a condition with its "yes" branch.

import { fold } from "./values.js";

/** @import { Notes, Outline, Subtree, TreeNode } from "./types.js" */

/**
 * The property of a parent that holds a node.
 * @typedef {{holder: any, key: "root" | "then" | "else"}} ParentLink
 */

/**
 * Lists a node and all below it, in the order of the file.
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
function descendants(node) {
  const found = [];
  for (const waiting = [node]; waiting.length > 0; ) {
    const next = /** @type {TreeNode} */ (waiting.pop());
    found.push(next);
    if (next.then && next.else) waiting.push(next.else, next.then);
  }
  return found;
}

/** @param {Outline} outline */
export const nodesOf = (outline) => [outline, ...outline.subtrees].flatMap(({ root }) => descendants(root));

/** @param {(Notes | undefined)[]} all */
export const commentsOf = (...all) => all.flatMap((notes) => [...(notes?.above ?? []), notes?.beside ?? ""]).filter(Boolean);

/**
 * @param {Outline} outline
 * @param {TreeNode} node
 * @returns {ParentLink}
 */
function parentLinkOf(outline, node) {
  const top = [outline, ...outline.subtrees].find(({ root }) => root === node);
  if (top) return { holder: top, key: "root" };
  const parent = nodesOf(outline).find((other) => other.then === node || other.else === node);
  return { holder: parent, key: parent?.then === node ? "then" : "else" };
}

/**
 * Puts one node where another is. A comment on a key of its own, such as a
 * subtree's name, stays in its place; every other goes with its node.
 * @param {Outline} outline
 * @param {TreeNode} old
 * @param {TreeNode} node
 */
function replace(outline, old, node) {
  const { holder, key } = parentLinkOf(outline, old);
  holder[key] = node;
  if (key === "else" || !old.then) return;
  const displaced = node.own?.beside && node.key?.beside ? [node.key.beside] : [];
  node.own = { above: [...(node.key?.above ?? []), ...displaced, ...(node.own?.above ?? [])], beside: node.own?.beside || node.key?.beside };
  [node.key, old.key] = [old.key, undefined];
}

/**
 * @param {Outline} outline
 * @param {TreeNode} node
 * @param {TreeNode} [rule]
 */
export function insertAbove(outline, node, rule = { text: "", then: { text: "" } }) {
  replace(outline, node, rule);
  rule.else = node;
  return rule;
}

/**
 * Removes a rule, or blanks a name. It returns what is then in its place.
 * @param {Outline} outline
 * @param {TreeNode} node
 */
export function remove(outline, node) {
  const next = node.else ?? { text: "" };
  replace(outline, node, next);
  return next;
}

/** @param {TreeNode} node */
export function swapBranches(node) {
  [node.then, node.else] = [node.else, node.then];
  return node;
}

/**
 * @param {Outline} outline
 * @param {TreeNode} node
 * @returns {TreeNode | undefined}
 */
export function ruleAbove(outline, node) {
  const { holder, key } = parentLinkOf(outline, node);
  return key === "else" ? holder : undefined;
}

/**
 * A rule can go above any node but those in its own "yes" branch. A name can change places with another.
 * @param {TreeNode} node
 * @param {TreeNode} target
 */
export function canMove(node, target) {
  if (node === target) return false;
  return node.then ? target !== node.else && !descendants(node.then).includes(target) : !target.then;
}

/**
 * @param {Outline} outline
 * @param {TreeNode} node
 * @param {TreeNode} target
 */
export function move(outline, node, target) {
  if (!node.then) {
    const { text, key, own } = node;
    Object.assign(node, { text: target.text, key: target.key, own: target.own });
    Object.assign(target, { text, key, own });
    return target;
  }
  remove(outline, node);
  return insertAbove(outline, target, node);
}

/**
 * Turns a node and all below it into a subtree.
 * @param {Outline} outline
 * @param {TreeNode} node
 */
export function extract(outline, node) {
  let number = 1;
  while (subtreeNamed(outline, `part_${number}`)) number++;
  const link = { text: `part_${number}` };
  replace(outline, node, link);
  node.key ??= { above: outline.subtrees.length > 0 ? [""] : [] };
  outline.subtrees.push({ name: link.text, root: node });
  return link;
}

/**
 * @param {Outline} outline
 * @param {string} name
 */
export const subtreeNamed = (outline, name) => outline.subtrees.find((subtree) => fold(subtree.name) === fold(name));

/**
 * @param {Outline} outline
 * @param {Subtree} subtree
 * @param {string} name
 */
export function rename(outline, subtree, name) {
  for (const node of nodesOf(outline)) {
    if (!node.then && fold(node.text) === fold(subtree.name)) node.text = name;
  }
  subtree.name = name;
}

/**
 * Follows a decision's answers from the root, through any subtrees.
 * @param {Outline} outline
 * @param {boolean[]} answers
 * @returns {Map<TreeNode, boolean | undefined>} each node passed, with its answer
 */
export function pathOf(outline, answers) {
  const path = new Map();
  const left = [...answers];
  /** @type {TreeNode | undefined} */
  let node = outline.root;
  while (node && !path.has(node)) {
    /** @type {boolean | undefined} */
    const answer = node.then ? left.shift() : undefined;
    path.set(node, answer);
    node = node.then ? node[answer ? "then" : "else"] : subtreeNamed(outline, node.text)?.root;
  }
  return path;
}
