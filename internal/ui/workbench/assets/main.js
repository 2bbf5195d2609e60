import { call, oneAtATime, ServerError } from "./api.js";
import { find, make, offer } from "../../replay/assets/dom.js";
import { Jobs } from "./jobs.js";
import { Project } from "./project.js";
import { downloadDraft } from "./rescue.js";
import { ScoringEditor } from "./scoring-editor.js";
import { SocietyEditor } from "./society-editor.js";
import { Stage } from "./stage.js";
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
  find("alert-text").textContent = error instanceof Error ? error.message : String(error);
  find("reload").hidden = !(error instanceof ServerError && error.status === 409);
  find("alert").hidden = false;
}

/** @param {unknown} error */
function showLoadError(error) {
  showError(error);
  isAlertOfLoad = true;
}

const hideError = () => (find("alert").hidden = true);

const project = new Project(await call("view").catch((error) => {
  showError(error);
  throw error;
}), showLoadError);

const classList = find("class", HTMLSelectElement);
const source = find("source", HTMLTextAreaElement);
const treeEditor = new TreeEditor(project);
const scoringEditor = new ScoringEditor(project);
const societyEditor = new SocietyEditor(project);
const stage = new Stage(project, lightPath, showLoadError);
const jobs = new Jobs(project, (folder) => stage.watch(folder), hideError, showError);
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
function lightPath(explained) {
  const isShown = explained && project.isCurrent && project.view.plan && treeOf(explained.className) === treeOf();
  treeEditor.light(isShown ? explained.steps.map((step) => step.holds) : undefined);
}

function show() {
  const { name, classes, unsaved, problems } = project.view;
  document.title = `${project.isUnsaved ? "• " : ""}${name} – genie workbench`;
  find("name").textContent = name;
  offer(classList, classes.map((c) => [c.name, c.name]));
  if (tab === "tree" && isSocial()) return openTab("society");
  find("society-tab").hidden = !project.view.society;
  find("tree-tab").hidden = isSocial();
  find("file").textContent = { tree: treeOf(), text: treeOf(), scoring: "experiment.yaml" }[tab] ?? "";
  if (tab === "society") societyEditor.show(treeOf());
  find("undo", HTMLButtonElement).disabled = !project.history.canUndo;
  find("redo", HTMLButtonElement).disabled = !project.history.canRedo;
  find("save", HTMLButtonElement).disabled = !project.isUnsaved;
  find("rescue").hidden = !project.isUnsaved;
  if (project.isCurrent) {
    find("status").textContent = unsaved.length > 0 ? `Not saved: ${unsaved.join(", ")}` : "All saved";
    find("problems").replaceChildren(...problems.map(problemItem));
  } else if (unsaved.length === 0) {
    find("status").textContent = "Not saved";
  }
  const { text, isStale } = project.text(treeOf());
  if (source.value !== text) source.value = text;
  source.readOnly = isStale;
  const { mind } = project.view.trees[treeOf()];
  find("no-tree").hidden = !mind;
  find("no-tree").textContent = `This class has a ${mind} mind, which is not a tree, so there is nothing to draw. Edit it in the YAML tab.`;
  treeEditor.show(treeOf());
  scoringEditor.show();
  stage.show(classList.value);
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
find("undo").addEventListener("click", () => project.step("undo"));
find("redo").addEventListener("click", () => project.step("redo"));
find("save").addEventListener("click", save);
find("rescue").addEventListener("click", () => downloadDraft(project.draft));
find("dismiss").addEventListener("click", hideError);
find("reload").addEventListener("click", () => {
  hideError();
  project.discard();
});
addEventListener("focus", () => project.refresh()); // the files may have been edited elsewhere
addEventListener("beforeunload", (event) => project.isUnsaved && event.preventDefault());
addEventListener("keydown", (event) => {
  const action = { s: save, y: () => project.step("redo"), z: () => project.step(event.shiftKey ? "redo" : "undo") }[event.key.toLowerCase()];
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (action !== save && event.target === find("target")) return; // that box is no part of the draft
  event.preventDefault();
  action();
});
openTab(tab);
