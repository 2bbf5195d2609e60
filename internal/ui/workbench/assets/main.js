import { byId, setText } from "../../replay/assets/dom.js";
import { Alerts } from "./alerts.js";
import { call } from "./api.js";
import { Conflicts } from "./conflicts.js";
import { downloadEdits } from "./download.js";
import { fileOf } from "./draft.js";
import { Editors } from "./editors.js";
import { GamePanel } from "./game.js";
import { Jobs } from "./jobs.js";
import { commitName, pendingNames } from "./name-box.js";
import { Preview } from "./preview.js";
import { Project } from "./project.js";
import { Suggestions } from "./suggestions.js";
import { watchTyping } from "./typing.js";
import { Versions } from "./versions.js";

const alerts = new Alerts();
const project = new Project(await call("view").catch((error) => {
  alerts.show("view", error);
  throw error;
}), (error) => alerts.show("view", error));

const editors = new Editors(project, show);
const preview = new Preview(project, (explained) => editors.explain(explained), alerts);
const suggestions = new Suggestions(project, show);
const jobs = new Jobs(project, (folder) => preview.watch(folder), alerts);
const game = new GamePanel(project, alerts);
const conflicts = new Conflicts(project, (file, side) => report(project.resolve(file, side)));
const versions = new Versions(project, (version) => {
  project.restore(version);
  editors.showPart(version.part);
});

const isUnsaved = () => project.isUnsaved || pendingNames().length > 0;

function show() {
  editors.show();
  conflicts.show();
  game.show();
  suggestions.show();
  preview.show(editors.className, suggestions.previewedTexts);
  jobs.show();
  showHeader();
}

function showHeader() {
  const { view, draft } = project;
  document.title = `${isUnsaved() ? "• " : ""}${view.name} – genie workbench`;
  byId("name").textContent = view.name;
  byId("undo", HTMLButtonElement).disabled = !draft.history.canUndo;
  byId("redo", HTMLButtonElement).disabled = !draft.history.canRedo;
  byId("save", HTMLButtonElement).disabled = !isUnsaved();
  byId("download", HTMLButtonElement).disabled = !isUnsaved();
  const files = project.isUnsaved && view.edited.length > 0 ? new Set([...view.unsaved, ...draft.edited.map(fileOf)]) : [];
  const unsaved = [...files, ...pendingNames().map((box) => `the name “${box.value.trim()}”`)];
  const status = unsaved.length > 0 ? `Not saved: ${unsaved.join(", ")}` : project.isUnsaved ? "Not saved" : "All saved";
  setText(byId("status"), status);
}

/** @param {Promise<void>} saving */
const report = (saving) => saving.then(() => alerts.clear("save"), (error) => alerts.show("save", error));

const commitNames = () => pendingNames().forEach(commitName);

function save() {
  commitNames();
  report(project.save());
}

/**
 * Whether a box has text that is no part of the draft, and so is the browser's to undo.
 * @param {EventTarget | null} box
 */
const hasOwnUndo = (box) => [byId("target"), byId("vary"), byId("balance-target"), ...pendingNames()].some((other) => other === box);

/**
 * @param {Event} event
 * @param {"undo" | "redo"} direction
 */
function stepOn(event, direction) {
  if (hasOwnUndo(event.target) || versions.isOpen) return;
  event.preventDefault();
  editors.step(direction);
}

watchTyping();
project.addEventListener("edit", show);
project.addEventListener("view", () => {
  alerts.clearOnLoad();
  if (!project.isUnsaved) alerts.clear("save");
  show();
});
byId("undo").addEventListener("click", () => editors.step("undo"));
byId("redo").addEventListener("click", () => editors.step("redo"));
byId("save").addEventListener("click", save);
byId("open-versions").addEventListener("click", () => versions.open(editors.part));
byId("download").addEventListener("click", () => {
  commitNames();
  downloadEdits(project);
});
for (const type of ["input", "click", "keyup"]) addEventListener(type, showHeader); // a name may have been begun or dropped
addEventListener("focus", () => project.refresh()); // the files may have been edited elsewhere
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
addEventListener("beforeinput", (event) => {
  if (event.inputType === "historyUndo") stepOn(event, "undo"); // from the browser's menus
  if (event.inputType === "historyRedo") stepOn(event, "redo");
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // A keyboard with no Latin letters has its shortcuts where a US one does.
  const key = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (key === "z" || key === "y") stepOn(event, key === "y" || event.shiftKey ? "redo" : "undo");
  if (key !== "s") return;
  event.preventDefault();
  save();
}, true);
editors.openTab(project.view.suggestions ? "suggestions" : "tree");
