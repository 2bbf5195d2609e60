import { byId, make, setOptions } from "../../replay/assets/dom.js";
import { call, oneAtATime, ServerError } from "./api.js";
import { downloadDraft } from "./download.js";
import { Jobs } from "./jobs.js";
import { Preview } from "./preview.js";
import { Project } from "./project.js";
import { ScoringEditor } from "./scoring-editor.js";
import { SocietyEditor } from "./society-editor.js";
import { setUpTabs } from "./tabs.js";
import { TreeEditor } from "./tree-editor.js";
import { fold } from "./values.js";

/** @import { Problem } from "./types.js" */

/** Whether the alert is about loading, and so goes when that next works. */
let isAlertOfLoad = false;

/** @param {unknown} error */
function showError(error) {
  if (!(error instanceof ServerError)) console.error(error);
  isAlertOfLoad = false;
  byId("alert-text").textContent = error instanceof Error ? error.message : String(error);
  byId("reload").hidden = !(error instanceof ServerError && error.status === 409);
  byId("alert").hidden = false;
}

/** @param {unknown} error */
function showLoadError(error) {
  showError(error);
  isAlertOfLoad = true;
}

const hideError = () => (byId("alert").hidden = true);

const project = new Project(await call("view").catch((error) => {
  showError(error);
  throw error;
}), showLoadError);

const classList = byId("class", HTMLSelectElement);
const source = byId("source", HTMLTextAreaElement);
const treeEditor = new TreeEditor(project);
const scoringEditor = new ScoringEditor(project);
const societyEditor = new SocietyEditor(project);
const preview = new Preview(project, highlightPath, showLoadError);
const jobs = new Jobs(project, (folder) => preview.watch(folder), hideError, showError);
let tab = "tree";
const openTab = setUpTabs((id) => {
  tab = id;
  show();
});

/** @param {string} [className] */
function treeOf(className = classList.value) {
  return (project.view.classes.find(({ name }) => name === className) ?? project.view.classes[0]).tree;
}

const isSocial = () => fold(project.view.trees[treeOf()].mind) === "social";

/** @param {{className: string, steps: {holds: boolean}[]} | null} explained */
function highlightPath(explained) {
  const isShown = explained && project.isCurrent && project.view.plan && treeOf(explained.className) === treeOf();
  treeEditor.highlight(isShown ? explained.steps.map((step) => step.holds) : undefined);
}

function show() {
  const { name, classes, unsaved, problems } = project.view;
  document.title = `${project.isUnsaved ? "• " : ""}${name} – genie workbench`;
  byId("name").textContent = name;
  setOptions(classList, classes.map((c) => [c.name, c.name]));
  if (tab === "tree" && isSocial()) return openTab("society");
  byId("society-tab").hidden = !project.view.society;
  byId("tree-tab").hidden = isSocial();
  byId("file").textContent = { tree: treeOf(), text: treeOf(), scoring: project.scoring.is_delegated ? "" : "experiment.yaml" }[tab] ?? "";
  if (tab === "society") societyEditor.show(treeOf());
  byId("undo", HTMLButtonElement).disabled = !project.history.canUndo;
  byId("redo", HTMLButtonElement).disabled = !project.history.canRedo;
  byId("save", HTMLButtonElement).disabled = !project.isUnsaved;
  byId("download").hidden = !project.isUnsaved;
  if (project.isCurrent) {
    byId("status").textContent = unsaved.length > 0 ? `Not saved: ${unsaved.join(", ")}` : "All saved";
    byId("problems").replaceChildren(...problems.map(problemItem));
  } else if (unsaved.length === 0) {
    byId("status").textContent = "Not saved";
  }
  const { text, isStale } = project.text(treeOf());
  if (source.value !== text) source.value = text;
  source.readOnly = isStale;
  const { mind } = project.view.trees[treeOf()];
  byId("no-tree").hidden = !mind;
  byId("no-tree").textContent = `This class has a ${mind} mind, which is not a tree, so there is nothing to draw. Edit it in the YAML tab.`;
  treeEditor.show(treeOf());
  scoringEditor.show();
  preview.show(classList.value);
  jobs.show();
}

/** @param {Problem} problem */
function problemItem(problem) {
  const owner = project.view.classes.find(({ tree }) => tree === problem.file);
  const place = problem.file && `${problem.file}:${problem.line}`;
  const isOfStory = problem.file === "experiment.yaml" && ["people", "endings"].includes(fold(problem.path?.[0]));
  const go = () => {
    if (treeOf() !== problem.file && owner) classList.value = owner.name;
    if (problem.path && (isOfStory || (isSocial() && tab !== "text"))) {
      openTab("society");
      return societyEditor.goTo(problem.path);
    }
    openTab(tab === "text" || !project.outline(problem.file) ? "text" : "tree");
    if (tab === "tree") return treeEditor.focusLine(problem.line);
    const start = source.value.split("\n").slice(0, problem.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    source.setSelectionRange(start, start);
    source.focus();
  };
  return make("li", { className: problem.is_warning ? "warning" : "error" }, owner || isOfStory ? make("button", { onclick: go }, place) : place && `${place}: `, problem.text);
}

const save = oneAtATime(() => project.save().then(() => void hideError()), showError);

project.addEventListener("edit", show);
project.addEventListener("view", () => {
  if (isAlertOfLoad) hideError();
  show();
});
classList.addEventListener("change", show);
source.addEventListener("input", () => project.editText(treeOf(), source.value));
byId("undo").addEventListener("click", () => project.step("undo"));
byId("redo").addEventListener("click", () => project.step("redo"));
byId("save").addEventListener("click", save);
byId("download").addEventListener("click", () => downloadDraft(project.draft));
byId("dismiss").addEventListener("click", hideError);
byId("reload").addEventListener("click", () => {
  hideError();
  project.discard();
});
addEventListener("focus", () => project.refresh()); // the files may have been edited elsewhere
addEventListener("beforeunload", (event) => project.isUnsaved && event.preventDefault());
addEventListener("keydown", (event) => {
  const action = { s: save, y: () => project.step("redo"), z: () => project.step(event.shiftKey ? "redo" : "undo") }[event.key.toLowerCase()];
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (action !== save && event.target === byId("target")) return; // that box is no part of the draft
  event.preventDefault();
  action();
});
openTab(tab);
