import { make } from "../../replay/assets/dom.js";
import { addBox, dropdown, numberBox, smallButton, textBox, withSuggestions } from "./controls.js";
import { detach, ensurePath, fold, isEmpty, itemsOf, keysOf, moveUp, setContents, strengthOf, valueAt } from "./values.js";

/** @import { Path, Schema, Value } from "./types.js" */

/**
 * @typedef {object} Subject what a form edits
 * @property {() => Value} read
 * @property {(change: (root: Value) => void, run?: unknown) => void} edit within a run of typing, the control already shows the change
 * @property {(kinds: string[]) => string[]} names
 */

/**
 * @typedef {object} Slot a place in the subject
 * @property {Schema} schema
 * @property {Path} path
 * @property {string} label
 * @property {boolean} [isOptional] its key goes when it is left empty
 * @property {Slot} [parent]
 */

/**
 * Identifies a path in the page. A list's first item has the same id as a lone value.
 * @param {Path} path
 */
export const pathId = (path) => JSON.stringify(path.map((step) => fold(String(step))).filter((step) => step !== "0"));

/** @param {Schema} schema @param {string} type */
const isA = (schema, type) => [schema.type].flat().includes(type);

/**
 * What a new value starts as.
 * @param {Schema} schema
 * @returns {Value}
 */
export function defaultValue(schema) {
  if (schema["x-form"] === "range") return { text: "true" };
  if (schema["x-form"] === "weighted") return { text: "0.5" };
  if (isA(schema, "number")) return { text: "0" };
  return { pairs: (schema.required ?? []).filter((key) => schema.properties?.[key].additionalProperties).map((key) => ({ key, pairs: [] })) };
}

/** Makes the controls for any part of a schema. */
export class Form {
  #subject;

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
  }

  /**
   * @param {Slot} slot
   * @returns {HTMLElement}
   */
  field(slot) {
    const { schema } = slot;
    const form = schema["x-form"];
    if (form === "range") return this.#range(slot);
    if (form === "weighted") return this.#weighted(slot);
    if (form === "levels") return this.#levels(slot);
    if (form === "switch") return this.#switched(slot);
    if (schema.items) return schema.items.properties ? this.#records(slot, schema.items) : this.#chips(slot);
    if (schema.properties) return this.#record(slot);
    if (schema.additionalProperties) return this.#map(slot, schema.additionalProperties);
    return this.#scalar(slot);
  }

  /** @param {Slot} slot */
  #value = (slot) => valueAt(this.#subject.read(), ...slot.path);

  /**
   * @param {Slot} slot
   * @param {(value: Value) => void} change
   * @param {unknown} [run]
   */
  #edit(slot, change, run) {
    this.#subject.edit((root) => {
      change(ensurePath(root, slot.path));
      for (let at = /** @type {Slot | undefined} */ (slot); at?.isOptional && isEmpty(ensurePath(root, at.path)); at = at.parent) {
        detach(ensurePath(root, at.path.slice(0, -1)), ensurePath(root, at.path));
      }
    }, run);
  }

  /** @param {Slot} slot */
  #store = (slot) => (/** @type {string} */ text, /** @type {unknown} */ run = undefined) => this.#edit(slot, (value) => setContents(value, text ? { text } : {}), run);

  /**
   * @param {Slot} parent
   * @param {string | number} step
   * @param {Schema} schema
   * @returns {Slot}
   */
  #inner(parent, step, schema, isOptional = false) {
    const label = `${parent.label} ${typeof step === "number" ? step + 1 : step}`.trim();
    return { schema, path: [...parent.path, step], label, isOptional, parent };
  }

  /**
   * @param {Slot} slot
   * @param {Node[]} parts
   */
  #row(slot, ...parts) {
    const key = String(slot.path.at(-1));
    const personsName = slot.schema["x-form"] === "tie" ? valueAt(this.#subject.read(), "people", key, "name")?.text : undefined;
    const name = make("span", { className: "name" }, personsName ?? key);
    const row = make("div", { className: "row", role: "group", ariaLabel: `${slot.label} field`, title: slot.schema.description ?? "" }, name, ...parts);
    row.dataset.path = pathId(slot.path);
    return row;
  }

  /** @param {Slot} slot */
  #record(slot) {
    const { properties = {}, required = [], "x-order": order = [] } = slot.schema;
    const rows = order.map((key) => {
      const schema = properties[key];
      const isNeededMap = required.includes(key) && Boolean(schema.additionalProperties);
      const inner = this.#inner(slot, key, schema, !isNeededMap && schema["x-form"] !== "switch");
      const isTop = !slot.parent || typeof slot.path.at(-1) === "number" && !slot.parent.parent;
      const hint = isTop && key !== "about" ? [make("small", { className: "muted hint" }, schema.description ?? "")] : [];
      return this.#row(inner, make("div", {}, this.field(inner), ...hint));
    });
    const record = make("div", { className: "record" }, ...rows);
    if (slot.schema["x-form"] === "tie") record.prepend(this.#strength(slot, record));
    return record;
  }

  /**
   * @param {Slot} tie
   * @param {HTMLElement} record
   */
  #strength(tie, record) {
    const shown = make("output", { ariaLabel: `${tie.label} strength` });
    const draw = () => (shown.textContent = strengthOf(this.#value(tie)).toFixed(2).replace("NaN", "?"));
    record.addEventListener("input", draw);
    draw();
    return make("div", { className: "strength" }, "has a strength of ", shown);
  }

  /**
   * @param {Slot} slot
   * @param {Schema} schema of each entry
   */
  #map(slot, schema) {
    const keys = keysOf(this.#value(slot));
    const rows = keys.map((key, index) => {
      const inner = this.#inner(slot, key, schema);
      const remove = smallButton("×", `Remove ${inner.label}`, () => this.#edit(slot, (map) => detach(map, ensurePath(map, [key]))));
      const isOrdered = index > 0 && schema.items?.properties;
      const up = isOrdered ? [smallButton("↑", `Move ${inner.label} up`, () => this.#edit(slot, (map) => moveUp(map, key)))] : [];
      const row = this.#row(inner, this.field(inner), make("span", { className: "line" }, ...up, remove));
      row.classList.add((schema.properties && schema["x-form"] !== "weighted") || schema.additionalProperties ? "card" : "pair");
      return row;
    });
    const { enum: fixed, "x-names": kinds = [] } = slot.schema.propertyNames ?? {};
    return make("div", {}, ...rows, this.#addBox(slot, () => fixed ?? this.#subject.names(kinds), keys, (map, key) => setContents(ensurePath(map, [key]), defaultValue(schema))));
  }

  /**
   * @param {Slot} slot
   * @param {() => string[]} names
   * @param {string[]} present
   * @param {(value: Value, name: string) => void} add
   */
  #addBox(slot, names, present, add) {
    const isNew = (/** @type {string} */ name) => !present.some((other) => fold(other) === fold(name));
    const isOwn = (/** @type {string} */ name) => name === slot.path[1] && ["ties", "of", "like", "becomes"].includes(String(slot.path.at(-1)));
    const offered = () => names().filter((name) => isNew(name) && !isOwn(name));
    return addBox(`Add to ${slot.label}`, offered, (name) => (isNew(name) ? this.#edit(slot, (value) => add(value, name)) : `${name} is here already.`));
  }

  /**
   * A slider for every name, whether it is set or not.
   * @param {Slot} slot
   */
  #levels(slot) {
    const names = [...this.#subject.names(slot.schema.propertyNames?.["x-names"] ?? []), ...keysOf(this.#value(slot))];
    const inners = [...new Set(names.map(fold))].map((name) => this.#inner(slot, name, slot.schema.additionalProperties || {}, true));
    return make("div", { className: "levels" }, ...inners.map((inner) => this.#row(inner, this.field(inner))));
  }

  /**
   * A checkbox and a map, for a key that means something even when its map is empty.
   * @param {Slot} slot
   */
  #switched(slot) {
    const isOn = Boolean(this.#value(slot));
    const box = make("input", { type: "checkbox", checked: isOn, ariaLabel: `Has a ${slot.label}` });
    box.addEventListener("change", () => this.#edit({ ...slot, isOptional: isOn }, (value) => setContents(value, { pairs: [] })));
    return make("div", {}, make("label", {}, box, ` has a ${slot.label}`), ...(isOn ? [this.#map(slot, slot.schema.additionalProperties || {})] : []));
  }

  /** @param {Slot} slot */
  #chips(slot) {
    const names = itemsOf(this.#value(slot)).map((item) => item.text ?? "");
    const chips = names.map((name, index) => make("span", { className: "chip" }, name, this.#itemRemover(slot, index, `Remove ${name} from ${slot.label}`)));
    const add = this.#addBox(slot, () => this.#subject.names(slot.schema["x-names"] ?? []), names, (list, text) => setContents(ensurePath(list, [names.length]), { text }));
    return make("div", { className: "chips" }, ...chips, add);
  }

  /**
   * @param {Slot} slot
   * @param {number} index
   * @param {string} label
   */
  #itemRemover(slot, index, label) {
    return smallButton("×", label, () => this.#edit(slot, (list) => detach(list, ensurePath(list, [index]))));
  }

  /**
   * @param {Slot} slot
   * @param {Schema} schema of each item
   */
  #records(slot, schema) {
    const count = itemsOf(this.#value(slot)).length;
    const cards = Array.from({ length: count }, (_, index) => {
      const inner = this.#inner(slot, index, schema);
      return make("div", { className: "item" }, this.field(inner), ...(count > 1 ? [this.#itemRemover(slot, index, `Remove ${inner.label}`)] : []));
    });
    const add = () => this.#edit(slot, (list) => setContents(ensurePath(list, [count]), defaultValue(schema)));
    return make("div", {}, ...cards, make("button", { ariaLabel: `Add another ${slot.label}`.trim(), onclick: add }, "Add another"));
  }

  /** @param {Slot} slot */
  #range(slot) {
    const { text = "", items } = this.#value(slot) ?? {};
    const choose = (/** @type {string} */ kind) => this.#edit(slot, (value) => setContents(value, kind === "between" ? { items: [{ text: "0" }, { text: "1" }] } : { text: kind }));
    const ends = (items ? ["from", "to"] : []).map((end, index) =>
      numberBox(`${slot.label} ${end}`, items?.[index]?.text ?? "", {}, (typed, run) => this.#edit(slot, (range) => setContents(ensurePath(range, [index]), { text: typed }), run)));
    return make("span", { className: "line" }, dropdown(slot.label, items ? "between" : text, ["true", "false", "between"], choose), ...ends);
  }

  /**
   * A strength alone is written as a number, and with a weight as a map.
   * @param {Slot} slot
   */
  #weighted(slot) {
    const value = this.#value(slot);
    const typed = { strength: value?.text ?? valueAt(value, "strength")?.text ?? "", weight: valueAt(value, "weight")?.text ?? "" };
    const box = (/** @type {"strength" | "weight"} */ key) => numberBox(`${slot.label} ${key}`, typed[key], slot.schema.properties?.[key] ?? {}, (text, run) => {
      typed[key] = text;
      const strength = typed.strength || "0";
      this.#edit(slot, (role) => setContents(role, typed.weight ? { pairs: [{ key: "strength", text: strength }, { key: "weight", text: typed.weight }] } : { text: strength }), run);
    });
    return make("span", { className: "line" }, box("strength"), make("small", { className: "muted" }, "weight"), box("weight"));
  }

  /** @param {Slot} slot */
  #scalar(slot) {
    const { schema, label } = slot;
    const [text, store, kinds] = [this.#value(slot)?.text ?? "", this.#store(slot), schema["x-names"]];
    if (schema.enum) return dropdown(label, text, ["", ...schema.enum], store, ["", ...(schema.enumDescriptions ?? [])]);
    if (schema.maximum !== undefined) return numberBox(label, text, schema, store);
    if (isA(schema, "boolean")) {
      const box = make("input", { type: "checkbox", ariaLabel: label, checked: ["true", "yes"].includes(fold(text)) });
      box.addEventListener("change", () => store(box.checked ? "true" : ""));
      return box;
    }
    if (kinds && !isA(schema, "number")) return dropdown(label, text, ["", ...this.#subject.names(kinds)], store);
    const box = textBox(label, text, store, { placeholder: String(schema.default ?? "") });
    const beforeLastWord = () => (schema["x-form"] === "formula" ? box.value.replace(/[\p{L}_][\p{L}\p{N}_]*$/u, "") : "");
    return kinds ? withSuggestions(box, () => this.#subject.names(kinds).map((name) => beforeLastWord() + name)) : box;
  }
}
