import { make } from "../../replay/assets/dom.js";

/** @import { Draft, Outline, TreeNode, Value } from "./types.js" */

/**
 * Hands the draft to the user as a file. It needs no server, so it works when saving cannot.
 * @param {Draft} draft
 */
export function downloadDraft({ trees, scoring, story }) {
  const parts = Object.entries(trees).map(([path, { outline, form, text }]) => `# ${path}\n${outline ? outlineText(outline) : form ? formText(form) : text}`);
  if (story) parts.push(`# for experiment.yaml\n${formText(story.form)}`);
  if (scoring) {
    const { events, per_second, bands, bar } = scoring;
    parts.push(`# for experiment.yaml\nscoring: ${JSON.stringify({ events, per_second, bands, bar }, (_, value) => (value === "" ? undefined : value))}\n`);
  }
  const href = URL.createObjectURL(new Blob([parts.join("---\n")], { type: "text/plain" }));
  make("a", { href, download: "draft.yaml" }).click();
  URL.revokeObjectURL(href);
}

/** @param {Value} form */
const formText = ({ pairs = [] }) => pairs.map((pair) => `${pairText(pair)}\n`).join("");

/**
 * @param {Value} pair
 * @returns {string}
 */
const pairText = (pair) => `${JSON.stringify(pair.key)}: ${flowText(pair)}`;

/**
 * @param {Value} value
 * @returns {string}
 */
function flowText({ text, items, pairs }) {
  if (items) return `[${items.map(flowText).join(", ")}]`;
  return pairs ? `{${pairs.map(pairText).join(", ")}}` : JSON.stringify(text ?? null);
}

/** @param {Outline} outline */
function outlineText({ root, subtrees }) {
  const lines = [...branch("first", root, ""), "subtrees:", ...subtrees.flatMap(({ name, root }) => branch(JSON.stringify(name), root, "  "))];
  return lines.join("\n") + "\n";
}

/**
 * Writes a node as a first-match list, which any node can be.
 * @param {string} key
 * @param {TreeNode} node
 * @param {string} indent
 * @returns {string[]}
 */
function branch(key, node, indent) {
  const comments = (/** @type {TreeNode} */ of) =>
    [of.key, of.own].flatMap((notes) => [...(notes?.above ?? []), notes?.beside ?? ""]).filter(Boolean).map((line) => `${indent}  ${line.trim()}`);
  if (key === "then" && !node.then) return [...comments(node), `${indent}then: ${JSON.stringify(node.text)}`];
  const lines = [`${indent}${key}:`];
  for (; node.then && node.else; node = node.else) {
    lines.push(...comments(node), `${indent}  - if: ${JSON.stringify(node.text)}`, ...branch("then", node.then, `${indent}    `));
  }
  return [...lines, ...comments(node), `${indent}  - else: ${JSON.stringify(node.text)}`];
}
