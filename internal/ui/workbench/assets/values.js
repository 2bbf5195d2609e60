// Reads and changes the parts of a file that forms edit.

/** @import { Path, Value } from "./types.js" */

/**
 * Names are compared as the readers compare them.
 * @param {string} [name]
 */
export const fold = (name = "") => name.trim().toLowerCase().replace(/[- ]/g, "_");

/**
 * A lone value counts as a list of one.
 * @param {Value} [value]
 */
export const itemsOf = (value) => value?.items ?? (value?.text !== undefined || value?.pairs ? [value] : []);

/** @param {Value} [value] */
export const keysOf = (value) => (value?.pairs ?? []).map((pair) => pair.key ?? "");

/** @param {Value} value */
export const isEmpty = (value) => !value.text && !value.items?.length && !value.pairs?.length;

/**
 * @param {Value | undefined} value
 * @param {Path} path
 * @returns {Value | undefined}
 */
export function valueAt(value, ...path) {
  for (const step of path) value = typeof step === "number" ? itemsOf(value)[step] : value?.pairs?.find((pair) => fold(pair.key) === fold(step));
  return value;
}

/**
 * Gives a value other contents, under the same key.
 * @param {Value} value
 * @param {Value} contents
 */
export function setContents(value, { text, items, pairs }) {
  Object.assign(value, { text, items, pairs });
}

/**
 * Returns the value at a path, and makes what is missing on the way.
 * @param {Value} value
 * @param {Path} path
 */
export function ensurePath(value, path) {
  for (const step of path) {
    let next = valueAt(value, step);
    if (!next) {
      next = typeof step === "number" ? {} : { key: String(step) };
      if (typeof step === "number") setContents(value, { items: [...itemsOf(value).map((item) => ({ ...item, key: undefined })), next] });
      else setContents(value, { pairs: [...(value.pairs ?? []), next] });
    }
    value = next;
  }
  return value;
}

/**
 * @param {Value} parent
 * @param {Value} child
 */
export function detach(parent, child) {
  const others = (/** @type {Value[] | undefined} */ all) => all?.filter((other) => other !== child);
  setContents(parent, parent === child ? { items: [] } : { items: others(parent.items), pairs: others(parent.pairs) });
}

/**
 * Moves an entry of a map one place towards the start.
 * @param {Value} map
 * @param {string} key
 */
export function moveUp({ pairs = [] }, key) {
  const index = pairs.findIndex((pair) => pair.key === key);
  if (index > 0) pairs.splice(index - 1, 2, pairs[index], pairs[index - 1]);
}

/**
 * The weighted mean of a tie's roles.
 * @param {Value} [tie]
 */
export function strengthOf(tie) {
  let [sum, weights] = [0, 0];
  for (const role of valueAt(tie, "roles")?.pairs ?? []) {
    const weight = Number(valueAt(role, "weight")?.text ?? 1);
    sum += weight * Number(role.text ?? valueAt(role, "strength")?.text ?? 0);
    weights += weight;
  }
  return weights ? sum / weights : 0;
}
