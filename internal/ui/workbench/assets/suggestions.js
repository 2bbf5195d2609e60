import { byId, make } from "../../replay/assets/dom.js";
import { drawDifference } from "./difference.js";

/** @import { Project } from "./project.js" */
/** @import { Suggestion } from "./types.js" */

/** @type {Record<string, string>} */
const metricNames = { player_win_rate: "The player wins", exploit_win_rate: "The exploit wins", fitness: "Mean score", variety: "Variety" };

const arrow = "\u00a0→\u00a0";

/**
 * The measured effect, in sentences.
 * @param {Suggestion} suggestion
 * @param {string} metric
 */
function effectOf({ before, after, change, change_interval, variety_before, variety_after, player_win_rate_before, player_win_rate_after }, metric) {
  const isRate = metric.endsWith("_rate");
  const number = (/** @type {number} */ value) => (isRate ? (100 * value).toFixed(1) : value.toFixed(metric === "variety" ? 3 : 2));
  const signed = (/** @type {number} */ value) => (value < 0 ? "−" : "+") + number(Math.abs(value));
  const [unit, points] = isRate ? ["%", " points"] : ["", ""];
  const effect = `${metricNames[metric] ?? metric}: ${number(before)}${unit} → ${number(after)}${unit} ` +
    `(${signed(change)}${points}; 95% interval ${change_interval.map(signed).join(" to ")}).`;
  const sentences = [effect];
  if (metric !== "player_win_rate" && player_win_rate_before !== undefined && player_win_rate_after !== undefined) {
    sentences.push(`The usual player wins: ${(100 * player_win_rate_before).toFixed(1)}%${arrow}${(100 * player_win_rate_after).toFixed(1)}%.`);
  }
  if (metric !== "variety") sentences.push(`Variety:\u00a0${variety_before.toFixed(3)}${arrow}${variety_after.toFixed(3)}.`);
  return sentences.join(" ");
}

/** @param {Suggestion} suggestion */
function noteOn({ refusal, is_applied, is_outdated }) {
  const notes = [refusal, is_applied && "The tree has this edit now.", !refusal && is_outdated && "A tree has changed elsewhere, so these figures are of the earlier tree."];
  return notes.filter(Boolean).join(" ");
}

/** The Suggestions tab. A preview is no part of the draft: it only changes what the replay is asked to play. */
export class Suggestions {
  #project;
  #onPreview;
  #panel = byId("suggestions");
  /** @type {number | undefined} */
  #previewed;
  #drawnFor = "";

  /**
   * @param {Project} project
   * @param {() => void} onPreview hears of each preview that starts or ends
   */
  constructor(project, onPreview) {
    this.#project = project;
    this.#onPreview = onPreview;
  }

  /** The text of each tree that the preview changes, by path. */
  get previewedTexts() {
    return this.#previewed === undefined ? undefined : this.#project.view.suggestions?.list[this.#previewed].texts;
  }

  show() {
    const { suggestions, trees } = this.#project.view;
    byId("suggestions-tab").hidden = !suggestions;
    if (this.#panel.hidden || Object.keys(this.previewedTexts ?? {}).length === 0) this.#previewed = undefined;
    const drawnFor = JSON.stringify([suggestions, this.#previewed, Object.keys(this.previewedTexts ?? {}).map((path) => trees[path].text)]);
    if (!suggestions || drawnFor === this.#drawnFor) return;
    this.#drawnFor = drawnFor;
    const focused = this.#panel.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const items = suggestions.list.map((suggestion, index) => this.#draw(suggestion, index, suggestions.metric));
    const lead = items.length > 0 ? `Edits for “${suggestions.for}”, best first. Each was measured by itself.` : `No edit was found that helps for “${suggestions.for}”.`;
    this.#panel.replaceChildren(make("p", { className: "muted" }, lead), ...items);
    if (focused) byId(focused).focus();
  }

  /**
   * @param {Suggestion} suggestion
   * @param {number} index
   * @param {string} metric
   */
  #draw(suggestion, index, metric) {
    const [name, isPreviewed, texts] = [`Suggestion ${index + 1}`, index === this.#previewed, Object.entries(suggestion.texts)];
    // A button that is only marked as disabled keeps the focus.
    const ariaDisabled = String(texts.length === 0);
    const onclick = () => this.#preview(isPreviewed ? undefined : index);
    const differences = isPreviewed ? texts.map(([path, text]) => drawDifference([path, this.#project.view.trees[path].text], ["as suggested", text])) : [];
    return make("section", { ariaLabel: name, className: isPreviewed ? "previewed" : "" },
      make("div", { className: "choice" },
        make("h2", {}, name),
        make("button", { id: `preview-${index}`, ariaDisabled, onclick }, isPreviewed ? "End preview" : "Preview"),
        make("button", { id: `accept-${index}`, ariaDisabled, className: "primary", onclick: () => this.#accept(index) }, "Accept")),
      make("ul", {}, ...suggestion.edits.map((sentence) => make("li", {}, sentence))),
      make("p", {}, effectOf(suggestion, metric)),
      make("p", { className: suggestion.refusal ? "error" : suggestion.is_outdated ? "warning" : "muted" }, noteOn(suggestion)),
      ...differences);
  }

  /** @param {number | undefined} index */
  #preview(index) {
    this.#previewed = index;
    this.#onPreview();
    this.#panel.querySelector(".previewed")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  async #accept(index) {
    await this.#project.refresh(); // the texts must be made from the latest draft and files
    const texts = Object.entries(this.#project.view.suggestions?.list[index].texts ?? {});
    if (!this.#project.isCurrent || texts.length === 0) return;
    this.#previewed = undefined;
    this.#project.editTexts(texts);
  }
}
