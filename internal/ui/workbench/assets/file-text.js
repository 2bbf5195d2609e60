// The text of the draft's files. The server writes it, keeping the layout. For an edit that the server
// has not seen, as when it has stopped, the text is written here: every comment stays, but not the layout.

import { experimentFile, fileOf, scoringPart, storyPart } from "./draft.js";
import { readNumber } from "./numbers.js";
import { commentsOf } from "./outline.js";
import { fold, valueAt } from "./values.js";

/** @import { Project } from "./project.js" */
/** @import { Notes, Outline, Scoring, TreeNode, Value, Version } from "./types.js" */

/**
 * The text of each file that has unsaved edits, by path.
 * @param {Project} project
 */
export function editedFiles(project) {
  const { draft, view } = project;
  const texts = new Map(draft.edited.filter((part) => fileOf(part) === part).map((path) => [path, textOfVersion(draft.part(path).shown)]));
  const { text: viewed, on_disk } = view.files[experimentFile];
  const isWritten = (/** @type {string} */ part) => draft.part(part).shown === draft.part(part).viewed;
  let text = viewed;
  if (!isWritten(scoringPart)) text = withSections(text, ["scoring"], scoringValue(project.scoring));
  if (!isWritten(storyPart)) text = withSections(text, ["people", "endings"], project.story ?? {});
  return text === on_disk ? texts : texts.set(experimentFile, text);
}

/**
 * A mind's whole file, or a part's own keys of the experiment.
 * @param {Version | undefined} version
 */
export function textOfVersion(version) {
  if (!version) return "";
  const content = JSON.parse(version.json);
  const { text = "", outline, form } = content;
  const isJSON = /\.json$/i.test(version.part);
  if (version.part === scoringPart) return withSections("", [], scoringValue(content));
  if (!outline && !form) return text;
  if (version.read) return version.read.text;
  if (outline) return isJSON ? outlineJSON(outline) : outlineYAML(outline);
  return isJSON ? `${flowText(form, JSON.stringify)}\n` : withSections(text, undefined, form);
}

/**
 * Replaces top-level keys of a YAML text with those of a map. The comments of a key's lines go above it.
 * @param {string} text
 * @param {string[] | undefined} keys those to replace, or all
 * @param {Value} map
 */
function withSections(text, keys, map) {
  const left = new Set(map.pairs);
  const sections = text.split(/^(?=["']?\w[\w -]*["']?:)/m).map((section) => {
    const key = /^["']?(\w[\w -]*)["']?:/.exec(section)?.[1];
    const lines = section.replace(/\n$/, "").split("\n");
    if (!key || (keys && !keys.includes(fold(key)))) return section ? lines : [];
    const end = lines.findLastIndex((line) => !/^(#|\s*$)/.test(line)) + 1; // what follows is about the next key
    const pair = valueAt(map, key);
    if (pair) left.delete(pair);
    return [...lines.slice(0, end).flatMap((line) => /(?<=^|\s)#.*/.exec(line) ?? []), ...(pair ? pairLines(pair) : []), ...lines.slice(end)];
  });
  return [...sections.flat(), ...[...left].flatMap((pair) => pairLines(pair))].map((line) => `${line}\n`).join("");
}

/**
 * @param {Value} pair
 * @returns {string[]}
 */
function pairLines(pair, indent = "") {
  const head = `${indent}${scalar(pair.key ?? "")}:`;
  return pair.pairs?.length ? [head, ...pair.pairs.flatMap((inner) => pairLines(inner, `${indent}  `))] : [`${head} ${flowText(pair, scalar)}`];
}

/**
 * @param {Value} value
 * @param {(text: string) => string} quote
 * @returns {string}
 */
function flowText({ text, items, pairs }, quote) {
  if (items) return `[${items.map((item) => flowText(item, quote)).join(", ")}]`;
  if (pairs) return `{${pairs.map((pair) => `${quote(pair.key ?? "")}: ${flowText(pair, quote)}`).join(", ")}}`;
  return text === undefined ? "null" : quote(text);
}

/** @param {string} text */
const scalar = (text) => (/^(?!null$)(-?\d|[a-z])([\w .<>=*+/()-]*[\w)])?$/i.test(text) ? text : JSON.stringify(text));

/**
 * @param {Scoring} scoring
 * @returns {Value}
 */
function scoringValue({ events, per_second, bands, bar }) {
  const numbers = (/** @type {Record<string, string>} */ typed) =>
    Object.entries(typed).map(([key, text]) => ({ key, text: readNumber(text).text })).filter(({ text }) => text);
  const lists = [{ key: "bands", items: bands.map((band) => ({ pairs: numbers(band) })) }, { key: "bar", items: bar.map((text) => ({ text })) }];
  const pairs = [{ key: "events", pairs: numbers(events) }, ...numbers({ per_second }), ...lists.filter(({ items }) => items.length > 0)];
  return { pairs: [{ key: "scoring", pairs }] };
}

/** @param {Outline} outline */
function outlineJSON({ root, subtrees }) {
  /** @type {(node: TreeNode) => unknown} */
  const plain = (node) => (node.then && node.else ? { if: node.text, then: plain(node.then), else: plain(node.else) } : node.text);
  return `${JSON.stringify({ first: [plain(root)], subtrees: Object.fromEntries(subtrees.map(({ name, root }) => [name, plain(root)])) }, null, 2)}\n`;
}

/** @param {Outline} outline */
function outlineYAML({ header = [], has_format, format, root, section, subtrees, footer = [] }) {
  const named = subtrees.flatMap(({ name, root }) => branchLines(scalar(name), root, "  "));
  return [
    ...header, ...commentLines("", format), ...(has_format ? ["format: 1"] : []), ...branchLines("first", root, ""),
    ...commentLines("", section), ...(named.length > 0 ? ["subtrees:", ...named] : []), ...footer, "",
  ].join("\n");
}

/**
 * @param {string} indent
 * @param {(Notes | undefined)[]} all
 */
const commentLines = (indent, ...all) => commentsOf(...all).map((line) => indent + line.trim());

/**
 * Writes a node as a first-match list, which any node can be.
 * @param {string} key
 * @param {TreeNode} node
 * @param {string} indent
 * @returns {string[]}
 */
function branchLines(key, node, indent) {
  if (indent && !node.then) return [...commentLines(indent, node.key, node.own), `${indent}${key}: ${scalar(node.text)}`];
  const [lines, inner] = [[`${indent}${key}:`], `${indent}  `];
  for (; node.then && node.else; node = node.else) {
    lines.push(...commentLines(inner, node.key, node.own), `${inner}- if: ${scalar(node.text)}`, ...branchLines("then", node.then, `${inner}  `));
  }
  return [...lines, ...commentLines(inner, node.key, node.own), `${inner}- else: ${scalar(node.text)}`];
}
