import { byId, make } from "../../replay/assets/dom.js";
import { addBox } from "./controls.js";
import { experimentFile } from "./draft.js";
import { defaultValue, Form, pathId } from "./form.js";
import { drawLayers } from "./layers.js";
import { commitName, nameBox, pendingNames } from "./name-box.js";
import { Society } from "./society.js";
import { ensurePath, fold, keysOf, moveUp, setContents, valueAt } from "./values.js";

/** @import { Project } from "./project.js" */
/** @import { Path, Problem, Schema } from "./types.js" */

/** The keys that have a page each. The mind's other keys share the last. */
const titles = new Map(Object.entries({
  people: "People", personality: "Traits", emotions: "Emotions", needs: "Needs", roles: "Roles",
  actions: "Actions", goals: "Goals", messages: "Messages", endings: "Endings", other: "Other",
}));
const maxUsersShown = 12;

/** The Society tab: a section's entries, and the form of the chosen one. */
export class SocietyEditor {
  #project;
  #area = byId("society");
  #graph = make("div", { id: "layers" });
  /** @type {Society | undefined} */
  #society;
  #section = "people";
  /** @type {Map<string, string>} by section */
  #chosen = new Map();
  /** @type {Map<string, number>} of the entry last shown, by section */
  #positions = new Map();
  /** @type {{section: string, name: string} | undefined} */
  #removed;
  /** What the page holds, to tell its own edits from those of undo or the disk. */
  #shown = "";
  #isTyping = false;

  /** @param {Project} project */
  constructor(project) {
    this.#project = project;
  }

  /** The section and the name of the entry that is open. */
  get entry() {
    return [this.#section, (this.#society && this.#name(this.#society)) ?? ""];
  }

  get showsStory() {
    return Boolean(this.#society?.isOfStory(this.#section));
  }

  /**
   * Chooses the entry to show next.
   * @param {(string | undefined)[]} entry its section and name
   */
  choose([section = "people", name]) {
    this.#section = section;
    if (name !== undefined) this.#chosen.set(section, name);
  }

  /** @param {string} mindPath */
  show(mindPath) {
    const { society: view, emotions } = this.#project.view;
    this.#area.inert = this.#project.awaitsForm(mindPath); // its controls are of an earlier text
    if (!view || this.#area.inert) return;
    const society = (this.#society = new Society(this.#project, view, mindPath));
    if (!society.hasMind && !society.isOfStory(this.#section)) this.#section = "people";
    const shown = JSON.stringify([society.read(), emotions, this.#section, this.#name(society)]);
    if (shown !== this.#shown && !this.#isTyping) this.#keepingFocus(() => this.#draw(society));
    this.#shown = shown;
    this.#drawGraph(society);
    if (this.#project.isCurrent) this.#showProblems();
    byId("file").textContent = society.isOfStory(this.#section) ? experimentFile : mindPath;
  }

  /**
   * Whether a form has a place for a problem.
   * @param {Problem} problem
   */
  #covers({ file, path }) {
    const society = this.#society;
    if (!society || !path) return false;
    return file === experimentFile ? society.isOfStory(path[0]) : file === society.mindPath && society.hasMind;
  }

  /**
   * Opens the entry at a path, and goes to its field.
   * @param {string[]} path
   */
  goTo(path) {
    this.#open(sectionOf(path), path[1]);
    const control = this.#rowAt(path)?.querySelector("input, select, button");
    if (control instanceof HTMLElement) control.focus();
  }

  /**
   * @param {string} section
   * @param {string} [name]
   */
  #open(section, name) {
    pendingNames().filter((box) => box.defaultValue).forEach(commitName); // a rename, whose box is about to go
    this.choose([section, name]);
    if (this.#society) this.show(this.#society.mindPath);
  }

  /** @param {Society} society */
  #name(society) {
    const keys = keysOf(valueAt(society.read(), this.#section));
    const known = keys.find((key) => fold(key) === fold(this.#chosen.get(this.#section)));
    // After the undo of a rename, the entry is where it was, under another name.
    return known ?? keys[this.#positions.get(this.#section) ?? 0] ?? keys.at(0);
  }

  /** @param {() => void} draw */
  #keepingFocus(draw) {
    const controls = () => [...this.#area.querySelectorAll("input, select, button")].filter((control) => control instanceof HTMLElement);
    const nameOf = (/** @type {HTMLElement} */ control) => control.ariaLabel ?? control.textContent;
    const index = controls().findIndex((control) => control === document.activeElement);
    const name = index < 0 ? "" : nameOf(controls()[index]);
    const before = new Map([...this.#area.querySelectorAll("[data-page]")].map((pane) => [pane.getAttribute("data-page"), pane.scrollTop]));
    draw();
    for (const pane of this.#area.querySelectorAll("[data-page]")) pane.scrollTop = before.get(pane.getAttribute("data-page")) ?? 0;
    if (index >= 0) (controls().find((control) => nameOf(control) === name) ?? controls()[index] ?? controls().at(-1)).focus();
  }

  /** @param {Society} society */
  #draw(society) {
    const [section, name] = [this.#section, this.#name(society)];
    this.#positions.set(section, keysOf(valueAt(society.read(), section)).indexOf(name ?? ""));
    const sections = [...titles].filter(([key]) => society.hasMind || society.isOfStory(key)).map(([key, title]) => this.#link(title, [key], key === section));
    const schema = society.schema.properties?.[section];
    const isFixed = section === "people" && Boolean(this.#project.view.society?.village);
    const page = make("div", { id: "entry" }, ...this.#notes(society, isFixed), this.#graph);
    page.dataset.page = pathId([section, name ?? ""]);
    page.append(make("fieldset", { disabled: isFixed }, ...this.#formOf(society, schema, name)));
    const entries = schema ? [this.#entries(society, schema, name, isFixed)] : [];
    this.#area.replaceChildren(make("nav", { id: "sections", ariaLabel: "Parts of the society" }, ...sections), ...entries, page);
  }

  /**
   * @param {string} text
   * @param {string[]} path of a section or an entry
   * @param {boolean} isCurrent
   */
  #link(text, path, isCurrent) {
    const button = make("button", { ariaCurrent: String(isCurrent), onclick: () => this.#open(path[0], path[1]) }, text);
    button.dataset.leads = pathId(path);
    return button;
  }

  /**
   * @param {Society} society
   * @param {Schema} schema of the section
   * @param {string | undefined} chosen
   * @param {boolean} isFixed
   */
  #entries(society, schema, chosen, isFixed) {
    const section = this.#section;
    const links = (valueAt(society.read(), section)?.pairs ?? []).map(({ key = "", pairs }) =>
      this.#link((isFixed && valueAt({ pairs }, "name")?.text) || key, [section, key], key === chosen));
    const add = addBox(`New ${schema["x-defines"]}`, () => [], (typed) => this.#tryName(society, typed, undefined, (name) =>
      society.edit((root) => setContents(ensurePath(root, [section, name]), defaultValue(schema.additionalProperties || {})))));
    const list = make("nav", { id: "entries", ariaLabel: titles.get(section) }, ...(isFixed ? [] : [add]), ...links);
    list.dataset.page = section;
    return list;
  }

  /**
   * Gives an entry a name and opens it, or returns why the name is invalid.
   * @param {Society} society
   * @param {string} typed
   * @param {string | undefined} own
   * @param {(name: string) => void} give
   */
  #tryName(society, typed, own, give) {
    const name = this.#section === "people" ? typed.trim() : fold(typed);
    const error = society.nameError(this.#section, name, own);
    if (error) return error;
    this.#chosen.set(this.#section, name);
    return give(name);
  }

  /**
   * @param {Society} society
   * @param {boolean} isFixed
   */
  #notes(society, isFixed) {
    const notes = [];
    if (isFixed) notes.push([`These people come from the village ${this.#project.view.society?.village}, so they are read-only.`]);
    if (!society.hasMind) notes.push(["Roles, emotions and endings need a social mind whose file can be read. Other minds get jobs, homes, genes and the strengths of ties."]);
    const { section = "", name = "" } = this.#removed ?? {};
    const users = section && society.schema.properties?.[section] && !valueAt(society.read(), section, name) ? this.#users(society, section, name) : [];
    if (users.length > 0) notes.push([`${name} is gone, but is still named by`, ...users]);
    return notes.map((parts) => make("p", { className: "note", role: "status" }, ...parts));
  }

  /**
   * @param {Society} society
   * @param {string} section
   * @param {string} name
   */
  #users(society, section, name) {
    const users = society.usersOf(section, name);
    const links = users.slice(0, maxUsersShown).map((path) =>
      make("button", { className: "link", onclick: () => this.goTo(path) }, [titles.get(fold(path[0])) ?? path[0], ...path.slice(1)].join(": ")));
    return users.length > links.length ? [...links, ` and ${users.length - links.length} more`] : links;
  }

  /**
   * @param {Society} society
   * @param {Schema | undefined} schema of the section
   * @param {string | undefined} name
   */
  #formOf(society, schema, name) {
    const section = this.#section;
    const form = new Form({
      read: society.read,
      names: society.names(),
      edit: (change, run) => {
        this.#isTyping = run !== undefined;
        society.edit(change, run);
        this.#isTyping = false;
      },
    });
    if (!schema) {
      const others = Object.keys(society.schema.properties ?? {}).filter((key) => !titles.has(key) && key !== "mind" && key !== "format");
      const order = this.#project.view.society?.mind_schema["x-order"]?.filter((key) => others.includes(key));
      return [form.field({ schema: { ...society.schema, "x-order": order }, path: [], label: "" })];
    }
    const about = make("p", { className: "muted" }, schema.description ?? "");
    if (name === undefined) return [about, make("p", {}, "There are none yet. Type a name on the left, and press Enter.")];
    const users = this.#users(society, section, name);
    return [
      about, this.#heading(society, name), form.field({ schema: schema.additionalProperties || {}, path: [section, name], label: "" }),
      ...(users.length > 0 ? [make("p", { className: "muted" }, "Named by", ...users)] : []),
    ];
  }

  /**
   * @param {Society} society
   * @param {string} name
   */
  #heading(society, name) {
    const section = this.#section;
    const box = nameBox(name, { ariaLabel: "Rename", title: "Rename it, wherever it is named" }, (typed) =>
      this.#tryName(society, typed, name, (next) => society.rename(section, name, next)));
    // It waits for the focus to land, since the redrawing would otherwise lose it.
    box.addEventListener("change", () => setTimeout(() => commitName(box)));
    const remove = () => {
      this.#removed = { section, name };
      society.remove(section, name);
    };
    const isFirst = keysOf(valueAt(society.read(), section))[0] === name;
    const up = make("button", { disabled: isFirst, onclick: () => society.edit((root) => moveUp(ensurePath(root, [section]), name)) }, "Move up");
    const heading = make("div", { className: "heading" }, box, up, make("button", { onclick: remove }, "Remove"));
    heading.dataset.path = pathId([section, name]);
    return heading;
  }

  /** @param {Society} society */
  #drawGraph(society) {
    const section = this.#section;
    const genes = section === "personality" ? this.#project.view.emotions.map(({ name }) => name) : [];
    this.#graph.hidden = section !== "personality" && section !== "emotions";
    if (this.#graph.hidden) return;
    this.#graph.replaceChildren(drawLayers(valueAt(society.read(), section), genes, this.#name(society) ?? "", (name) => this.#open(section, name)));
  }

  /**
   * Finds the innermost field on a path, if its entry is open.
   * @param {Path} path
   */
  #rowAt(path) {
    const rows = [...this.#area.querySelectorAll("[data-path]")];
    return path.map((_, i) => pathId(path.slice(0, i + 1))).map((mark) => rows.find((row) => row.getAttribute("data-path") === mark)).findLast(Boolean);
  }

  #showProblems() {
    for (const old of this.#area.querySelectorAll(".problem")) old.remove();
    for (const old of this.#area.querySelectorAll("[data-fault]")) old.removeAttribute("data-fault");
    for (const { path = [], text, is_warning } of this.#project.view.problems.filter((problem) => this.#covers(problem)).reverse()) {
      const kind = is_warning ? "warning" : "error";
      this.#rowAt(path)?.append(make("div", { className: `problem ${kind}` }, text));
      const marks = [pathId([sectionOf(path)]), pathId(path.slice(0, 2))];
      for (const link of this.#area.querySelectorAll("[data-leads]")) if (marks.includes(link.getAttribute("data-leads") ?? "")) link.setAttribute("data-fault", kind);
    }
  }
}

/** @param {string[]} path */
const sectionOf = (path) => (titles.has(fold(path[0])) ? fold(path[0]) : "other");
