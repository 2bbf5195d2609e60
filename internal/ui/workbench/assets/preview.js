import { byId, make, setOptions, swatch } from "../../replay/assets/dom.js";
import { mountReplay } from "../../replay/assets/viewer.js";
import { call, follow } from "./api.js";
import { oneAtATime, sleep } from "./timing.js";

/** @import { Alerts } from "./alerts.js" */
/** @import { Project } from "./project.js" */
/** @import { Explained, Figures } from "./types.js" */

/** Measuring a win rate takes every core, so it waits until the replay is shown and the slider has stopped. */
const debounceMilliseconds = 250;

/** An outside game's replay that is out of date is dropped once it has taken this long. A quicker one is shown, so that the picture follows a dragged slider. */
const slowMilliseconds = 300;

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** The sliders, with the replay and the win rate that they lead to. With no player, it shows the endings or the score instead. */
export class Preview {
  #project;
  #replay = byId("replay");
  #winRate = byId("win-rate");
  #endings = byId("endings");
  #cast = byId("cast", HTMLSelectElement);
  #viewer;
  #play;
  #className = "";
  /** The trees that are played in place of the draft's, by path. @type {Record<string, string> | undefined} */
  #suggested;
  /** @type {Record<string, number>} by "class.emotion" */
  #pins = {};
  /** @type {number | undefined} */
  #skill;
  #episode = 0;
  #slidersFor = "";
  #playedFor = "";
  #changes = 0;
  #measuredAt = -1;
  #measuring = new AbortController();
  /** The replay that the server is playing. @type {{since: number, request: AbortController} | undefined} */
  #playing;

  /**
   * @param {Project} project
   * @param {(explained: Explained | null) => void} onExplain
   * @param {Alerts} alerts
   */
  constructor(project, onExplain, alerts) {
    const onError = (/** @type {unknown} */ error) => {
      this.#playedFor = ""; // the next view will ask again
      alerts.show("preview", error);
    };
    this.#project = project;
    this.#viewer = mountReplay(this.#replay, { onExplain });
    /** @type {{play?: boolean}} */
    let start = { play: !matchMedia("(prefers-reduced-motion)").matches };
    this.#play = oneAtATime(async () => {
      if (!project.isCurrent) this.#playedFor = ""; // the next view will ask again
      if (!project.canPlay || !project.isCurrent) return this.#showBusy(false);
      const [request, changes] = [this.#request(), this.#changes];
      const trace = await this.#fetchReplay({ ...request, episode: this.#episode });
      if (!trace) return;
      this.#viewer.load(trace, start);
      start = {};
      alerts.clear("preview");
      this.#replay.classList.remove("stale");
      if (changes === this.#changes) this.#measure(request).catch(onError);
    }, onError);
    this.#cast.addEventListener("change", () => this.#change());
    byId("previous").addEventListener("click", () => this.#step(-1));
    byId("another").addEventListener("click", () => this.#step(1));
    byId("play-it").addEventListener("click", () => this.#openPlaytest().catch(onError));
  }

  /** The tab is opened before the server answers, since a browser allows that only during a click. */
  async #openPlaytest() {
    const tab = open("", "genie-playtest");
    try {
      await call("play", this.#request());
      tab?.location.assign(new URL("player/", location.href));
      tab?.focus();
    } catch (error) {
      tab?.close();
      throw error;
    }
  }

  /** Gives nothing if it was dropped for a newer one. @param {object} request */
  async #fetchReplay(request) {
    this.#playing = { since: performance.now(), request: new AbortController() };
    const { signal } = this.#playing.request;
    this.#showBusy(true);
    try {
      return await call("replay", request, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#playing = undefined;
      this.#showBusy(signal.aborted);
    }
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    this.#replay.ariaBusy = String(isBusy);
  }

  #playAgain() {
    const outdated = this.#playing;
    if (outdated && this.#project.view.game) setTimeout(() => outdated.request.abort(), outdated.since + slowMilliseconds - performance.now());
    this.#play();
  }

  /** @param {number} episodes */
  #step(episodes) {
    this.#episode += episodes;
    if (this.#episode === 0) byId("another").focus();
    byId("previous", HTMLButtonElement).disabled = this.#episode === 0;
    this.#playAgain();
  }

  /**
   * @param {string} chosen a class, or the player
   * @param {Record<string, string> | undefined} suggested
   */
  show(chosen, suggested) {
    const { classes, emotions, casts, plan, version, skill } = this.#project.view;
    const className = (classes.find(({ name }) => name === chosen) ?? classes.at(0))?.name ?? "";
    this.#className = className;
    this.#suggested = suggested;
    this.#replay.classList.toggle("previewed", Boolean(suggested));
    byId("play-it").hidden = !this.#project.view.has_controls;
    if (plan) {
      this.#winRate.hidden = Boolean(plan.endings);
      this.#endings.hidden = !plan.endings;
    }
    if (this.#endings.hidden) byId("figure-name").textContent = (this.#project.hasPlayer ? "The player wins" : "Mean score") + (suggested ? " (preview)" : "");
    setOptions(this.#cast, [["", this.#project.view.society?.village ? "The villagers' own" : "Random genomes"], ...casts.map((cast) => /** @type {[string, string]} */ ([cast, cast]))]);
    const slidersFor = JSON.stringify([className, classes, emotions, skill, this.#project.hasPlayer]);
    if (slidersFor !== this.#slidersFor) this.#drawSliders();
    this.#slidersFor = slidersFor;
    const playedFor = JSON.stringify([version, this.#cast.value, suggested]);
    if (playedFor === this.#playedFor || !this.#project.isCurrent) return;
    this.#playedFor = playedFor;
    this.#replay.classList.toggle("stale", !plan);
    this.#change();
  }

  /**
   * Shows a cast as it is, with no emotion held.
   * @param {string} folder
   */
  watch(folder) {
    this.#cast.value = folder;
    this.#pins = {};
    this.#drawSliders();
    this.#change();
  }

  #request() {
    const { classes, emotions } = this.#project.view;
    const known = classes.flatMap((c) => emotions.map((emotion) => `${c.name}.${emotion.name}`));
    const pins = Object.fromEntries(Object.entries(this.#pins).filter(([key]) => known.includes(key)));
    const draft = this.#project.draft.request();
    for (const [path, text] of Object.entries(this.#suggested ?? {})) draft.trees[path] = { text, base: this.#project.draft.part(path).base };
    return { draft, cast: this.#cast.value, pins, skill: this.#project.hasPlayer ? this.#skill : undefined };
  }

  #change() {
    this.#measuring.abort();
    this.#changes++;
    for (const figure of [this.#winRate, this.#endings]) figure.classList.add("stale");
    if (this.#project.view.game) byId("detail").textContent = "";
    this.#playAgain();
  }

  /** @param {object} request */
  async #measure(request) {
    if (this.#measuredAt === this.#changes) return;
    this.#measuredAt = this.#changes;
    this.#measuring = new AbortController();
    const { signal } = this.#measuring;
    await sleep(debounceMilliseconds);
    await follow("measure", request, signal, (figures) => this.#showFigures(figures)).catch((error) => (signal.aborted ? null : Promise.reject(error)));
  }

  /** @param {Figures} figures */
  #showFigures(figures) {
    if (!this.#endings.hidden) return this.#showEndings(figures);
    const { player_win_rate: rate, timeout_rate: timeouts, fitness } = figures.metrics;
    const [metric, show] = rate === undefined ? ["fitness", (/** @type {number} */ score) => score.toFixed(2)] : ["player_win_rate", percent];
    const interval = figures.intervals[metric]?.map(show).join(" to ");
    const count = figures.planned ? `So far ${figures.episodes} of ${figures.planned}` : `Of ${figures.episodes}`;
    const notes = [`${count} episodes${interval ? `; 95% interval ${interval}` : ""}.`];
    if (timeouts >= 0.005) notes.push(`${percent(timeouts)} time out.`);
    if (rate !== undefined && fitness !== undefined) notes.push(`Score\u00a0${fitness.toFixed(2)}.`);
    this.#winRate.textContent = (rate ?? fitness) === undefined ? "–" : show(rate ?? fitness);
    this.#winRate.classList.remove("stale");
    byId("detail").textContent = notes.join(" ");
  }

  /** @param {Figures} figures */
  #showEndings({ episodes, metrics, intervals }) {
    byId("figure-name").textContent = `Endings of ${episodes} episodes`;
    this.#endings.replaceChildren(...(this.#project.view.plan?.endings ?? []).flatMap((name) => {
      const [share = 0, interval] = [metrics[`ending_${name}_rate`], intervals[`ending_${name}_rate`]];
      const title = interval ? `95% interval ${interval.map(percent).join(" to ")}` : "";
      return [make("span", { title: name }, name), make("progress", { value: share, ariaHidden: "true" }), make("b", { title }, percent(share))];
    }));
    this.#endings.classList.remove("stale");
  }

  /** Lists what is held for the other classes, since it moves the figures too. */
  #heldElsewhere() {
    const { classes, emotions } = this.#project.view;
    return classes.filter(({ name }) => name !== this.#className).flatMap(({ name: className }) => {
      const held = emotions.map(({ name }) => ({ name, key: `${className}.${name}` })).filter(({ key }) => key in this.#pins);
      if (held.length === 0) return [];
      const release = () => {
        for (const { key } of held) delete this.#pins[key];
        this.#drawSliders();
        this.#change();
      };
      const text = `Held for ${className}: ${held.map(({ name, key }) => `${name} ${this.#pins[key].toFixed(2)}`).join(", ")}`;
      return [make("div", { className: "held" }, make("span", {}, text), make("button", { ariaLabel: `Release the sliders of ${className}`, onclick: release }, "Release"))];
    });
  }

  #drawSliders() {
    const { emotions, spec, skill } = this.#project.view;
    byId("sliders").replaceChildren(
      ...this.#heldElsewhere(),
      ...emotions.flatMap(({ name, colour }) => {
        const key = `${this.#className}.${name}`;
        const about = spec.emotions.find((emotion) => emotion.name === name)?.about ?? "";
        return this.#slider([swatch(colour), name], name, about, this.#pins[key], 0.5, "varied", (value) => {
          if (value === undefined) delete this.#pins[key];
          else this.#pins[key] = value;
        });
      }),
    );
    if (!this.#project.hasPlayer) return;
    byId("sliders").append(
      ...this.#slider(["player's skill"], "player's skill", "for these replays only", this.#skill, skill, skill.toFixed(2), (value) => (this.#skill = value)),
    );
  }

  /**
   * A slider holds a value once it is moved, until its box is unticked.
   * @param {(Node | string)[]} label
   * @param {string} name
   * @param {string} about
   * @param {number | undefined} held
   * @param {number} rest where it stands while it holds nothing
   * @param {string} restText
   * @param {(value: number | undefined) => void} store
   */
  #slider(label, name, about, held, rest, restText, store) {
    const hold = make("input", { type: "checkbox", checked: held !== undefined, ariaLabel: `Hold ${name}` });
    const range = make("input", { type: "range", min: "0", max: "1", step: "0.01", value: String(held ?? rest), ariaLabel: name });
    const shown = make("output", { ariaLive: "off" });
    const draw = () => {
      shown.textContent = hold.checked ? range.valueAsNumber.toFixed(2) : restText;
      shown.classList.toggle("muted", !hold.checked);
      range.classList.toggle("free", !hold.checked);
    };
    const take = (/** @type {Event} */ event) => {
      hold.checked ||= event.target === range;
      if (!hold.checked) range.valueAsNumber = rest;
      store(hold.checked ? range.valueAsNumber : undefined);
      draw();
      this.#change();
    };
    hold.addEventListener("change", take);
    range.addEventListener("input", take);
    draw();
    return [make("label", { title: about }, hold, ...label), range, shown];
  }
}
