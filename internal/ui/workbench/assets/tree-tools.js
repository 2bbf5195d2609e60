import { extract, insertAbove, move, remove, ruleAbove, swapBranches } from "./outline.js";

/** @import { Outline, TreeNode } from "./types.js" */

/**
 * A tool changes the tree at the selected node, and returns the node to select next.
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} about
 * @property {string} [key] its KeyboardEvent.code, with Alt
 * @property {(outline: Outline, node: TreeNode) => boolean} [fits]
 * @property {(outline: Outline, node: TreeNode) => TreeNode} apply
 */

/** @type {Tool[]} */
export const tools = [
  { label: "Add condition", about: "Ask a new question before this node", key: "Enter", apply: insertAbove },
  {
    label: "Up", about: "Ask this condition one place sooner", key: "ArrowUp",
    fits: (outline, node) => Boolean(node.then && ruleAbove(outline, node)),
    apply: (outline, node) => move(outline, node, ruleAbove(outline, node) ?? node),
  },
  {
    label: "Down", about: "Ask this condition one place later", key: "ArrowDown",
    fits: (_, node) => Boolean(node.else?.else),
    apply: (outline, node) => move(outline, node, node.else?.else ?? node),
  },
  { label: "Swap yes/no", about: "Exchange this condition's branches", fits: (_, node) => Boolean(node.then), apply: (_, node) => swapBranches(node) },
  { label: "Make subtree", about: "Give this condition and all below it a name", fits: (_, node) => Boolean(node.then), apply: extract },
  { label: "Delete", about: "Delete this condition and its yes branch, or blank this action", key: "Delete", apply: remove },
];

/** @type {Tool} */
export const clear = {
  label: "Clear", about: "Start this tree again from nothing",
  apply: (outline) => {
    outline.subtrees = [];
    return (outline.root = { text: "" });
  },
};
