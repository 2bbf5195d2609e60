// Finds where a society's files name its entries, by the schemas' x-names.

import { detach, fold, itemsOf, keysOf, valueAt } from "./values.js";

/** @import { Path, Schema, Value, View } from "./types.js" */

/**
 * @typedef {object} Reference
 * @property {string[]} kinds
 * @property {Value} value
 * @property {"key" | "text"} part which of the value's strings holds the name
 * @property {Path} path
 * @property {boolean} [isFormula]
 * @property {Value} [holder] the list or map from which it can go without changing what the rest means
 */

/** The kind of entry that follows each prefix of a condition. */
const prefixes = new Map(Object.entries({ is: "role", has: "role", in: "group", was: "action", did: "action", saw: "message" }));
const measured = ["gene", "trait", "emotion", "need", "sense"];
const words = /\p{L}[\p{L}\p{N}\p{M}_]*/gu;

/**
 * @param {Schema} schema
 * @param {Value} value
 * @param {Path} path
 * @returns {Generator<Reference>}
 */
export function* referencesIn(schema, value, path = []) {
  const holderOf = (/** @type {Value[]} */ all, least = 0) => (all.length > least ? value : undefined);
  if (schema.items) {
    const [items, kinds] = [itemsOf(value), schema.items["x-names"]];
    for (const [index, item] of items.entries()) {
      if (kinds) yield { kinds, value: item, part: "text", path, holder: holderOf(items, schema.minItems ?? (kinds[0] === "audience" ? 1 : 0)) };
      else yield* referencesIn(schema.items, item, [...path, index]);
    }
    return;
  }
  if (schema["x-names"] && value.text) yield { kinds: schema["x-names"], value, part: "text", path, isFormula: schema["x-form"] === "formula" };
  const kinds = schema.propertyNames?.["x-names"];
  for (const pair of value.pairs ?? []) {
    const inner = schema.properties ? schema.properties[fold(pair.key)] : schema.additionalProperties;
    const at = [...path, pair.key ?? ""];
    if (kinds) yield { kinds, value: pair, part: "key", path: at, holder: kinds[0] === "quantity" ? undefined : holderOf(value.pairs ?? [], schema.minProperties) };
    if (inner) yield* referencesIn(inner, pair, at);
  }
}

/**
 * Returns a reference's string with each name of a kind passed through a function.
 * @param {Reference} reference
 * @param {string} kind
 * @param {(name: string) => string} change
 */
function mapNames({ kinds, value, part, isFormula }, kind, change) {
  const text = value[part] ?? "";
  if (kinds[0] === "quantity") {
    const [, other = "", prefix, name] = /^(other\.)?(?:([^.]+)\.)?(.*)$/is.exec(text) ?? [];
    const isOfKind = prefix ? prefixes.get(fold(prefix)) === kind : measured.includes(kind);
    return isOfKind ? other + (prefix ? `${prefix}.` : "") + change(name) : text;
  }
  if (!kinds.includes(kind) && !kinds.includes(`basic ${kind}`)) return text;
  return isFormula ? text.replace(words, change) : change(text);
}

/**
 * @param {Reference[]} all
 * @param {string} kind
 * @param {string} name
 */
export const referencesTo = (all, kind, name) => all.filter((one) => mapNames(one, kind, (found) => (fold(found) === fold(name) ? "" : found)) !== (one.value[one.part] ?? ""));

/**
 * @param {Reference[]} all
 * @param {string} kind
 * @param {string} name
 * @param {string} next
 */
export function renameIn(all, kind, name, next) {
  for (const one of referencesTo(all, kind, name)) one.value[one.part] = mapNames(one, kind, (found) => (fold(found) === fold(name) ? next : found));
}

/**
 * Removes the references that can simply go. The rest are for the user to decide.
 * @param {Reference[]} all
 * @param {string} kind
 * @param {string} name
 */
export function dropFrom(all, kind, name) {
  for (const { holder, value } of referencesTo(all, kind, name)) if (holder) detach(holder, value);
}

/**
 * Lists the valid names of each kind.
 * @param {Value} society
 * @param {Reference[]} references
 * @param {View} view
 * @returns {(kinds: string[]) => string[]}
 */
export function namesIn(society, references, { emotions, spec }) {
  const defined = (/** @type {string} */ key) => keysOf(valueAt(society, key));
  const basic = (/** @type {string} */ key) => defined(key).filter((name) => !valueAt(society, key, name, "of")?.pairs?.length);
  const mentioned = (/** @type {string} */ kind) => references.filter(({ kinds }) => kinds[0] === kind).map(({ value, part }) => value[part] ?? "");
  /** @type {Record<string, string[]>} */
  const names = {
    gene: emotions.map(({ name }) => name), sense: (spec.senses ?? []).map(({ name }) => name), person: defined("people"),
    trait: defined("personality"), "basic trait": basic("personality"), emotion: defined("emotions"), "basic emotion": basic("emotions"),
    need: defined("needs"), action: defined("actions"), goal: defined("goals"), role: defined("roles"), message: defined("messages"),
    home: mentioned("home"), group: mentioned("group"), value: mentioned("value"), audience: ["of_sender", "of_receiver", ...mentioned("group")],
  };
  const own = ["tie", "importance", "same_group", "stress", ...measured.flatMap((kind) => names[kind]), ...[...prefixes].flatMap(([prefix, kind]) => names[kind].map((name) => `${prefix}.${name}`))];
  names.quantity = [...own, ...own.map((name) => `other.${name}`)];
  return (kinds) => [...new Set(kinds.flatMap((kind) => names[kind] ?? [kind]))]; // any other kind, such as tie, is its own name
}
