import { byId, make, setText } from "../../replay/assets/dom.js";
import { call } from "./api.js";
import { chart } from "./chart.js";
import { oneAtATime, sleep } from "./timing.js";

/** @import { Alerts } from "./alerts.js" */
/** @import { Project } from "./project.js" */
/** @import { Job } from "./types.js" */

const pollMilliseconds = 250;

/** @param {string} folder */
const reportIn = (folder) => `reports/${folder.split("/").map(encodeURIComponent).join("/")}/report.html`;

/** The tab that starts a run, a tune or a balance, and follows it. */
export class Jobs {
  #project;
  /** @type {Job | undefined} */
  #job;
  #isStarting = false;
  #listed = "";

  /**
   * @param {Project} project
   * @param {(folder: string) => void} onWatch
   * @param {Alerts} alerts
   */
  constructor(project, onWatch, alerts) {
    const onError = (/** @type {unknown} */ error) => alerts.show("job", error);
    this.#project = project;
    const follow = oneAtATime(async () => {
      this.#draw(await call("job"));
      while (this.#job?.status === "running") {
        await sleep(pollMilliseconds);
        alerts.clear("job"); // such as that this job was in the way of another
        this.#draw(await call("job"));
      }
      await project.refresh(); // there may be a new cast
    }, onError);
    const start = async (/** @type {string} */ kind, fields = {}) => {
      this.#isStarting = true;
      this.show();
      const job = await call("start", { draft: project.draft.request(), kind, ...fields }).catch(onError);
      this.#isStarting = false;
      this.show();
      if (job) {
        alerts.clear("job");
        this.#draw(job);
        byId("cancel").focus();
      }
      await follow(); // another page may have started one
    };
    const typed = (/** @type {string} */ id) => byId(id, HTMLInputElement).value;
    // Any of these may mend what kept a job from starting.
    for (const id of ["tuning", "balancing"]) byId(id).addEventListener("input", () => alerts.clear("job"));
    project.addEventListener("edit", () => alerts.clear("job"));
    byId("run").addEventListener("click", () => start("run"));
    byId("tuning").addEventListener("submit", (event) => {
      event.preventDefault();
      start("tune", { win_rate: typed("target") });
    });
    byId("balancing").addEventListener("submit", (event) => {
      event.preventDefault();
      start("balance", { win_rate: typed("balance-target"), vary: typed("vary"), cast: byId("cast", HTMLSelectElement).value });
    });
    byId("cancel").addEventListener("click", () => call("cancel").catch(onError));
    byId("watch").addEventListener("click", () => project.refresh().then(() => onWatch(this.#job?.folder ?? "")));
    follow(); // a job outlives the page that started it
  }

  show() {
    const { plan, reports, game } = this.#project.view;
    for (const id of ["run", "tune", "balance"]) byId(id, HTMLButtonElement).disabled = !this.#project.canPlay || this.#isStarting || this.#job?.status === "running";
    for (const id of ["tuning", "balancing"]) byId(id).hidden = !this.#project.hasPlayer;
    byId("plan").textContent = game && !game.can_play ? "This needs the game, which is not running." : plan
      ? `Breeds ${plan.population} genomes a class for ${plan.generations} generations, by the scoring.`
      : "Mend the error below first.";
    if (reports.join() === this.#listed) return;
    this.#listed = reports.join();
    byId("earlier").hidden = reports.length === 0;
    byId("reports").replaceChildren(...reports.map((folder) => make("li", {}, make("a", { href: reportIn(folder), target: "_blank", rel: "noopener" }, folder))));
  }

  /** @param {Job} job */
  #draw(job) {
    const hadFocus = document.activeElement === byId("cancel");
    this.#job = job;
    this.show();
    const [isRunning, isFinished] = [job.status === "running", job.status === "finished"];
    const status = {
      "": "",
      running: `${{ run: "Running", tune: "Tuning" }[job.kind] ?? "Balancing"} in ${job.folder}`,
      finished: `Finished: ${job.folder}`,
      cancelled: "Cancelled.",
      failed: "Failed.",
    }[job.status];
    setText(byId("job-status"), status);
    byId("job").hidden = job.status === "";
    Object.assign(byId("progress", HTMLProgressElement), { max: Math.max(job.total, 1), value: job.done, hidden: !isRunning });
    byId("cancel").hidden = !isRunning;
    const hasCast = isFinished && job.kind !== "balance";
    byId("watch").hidden = !hasCast;
    Object.assign(byId("report"), { hidden: !isFinished, href: reportIn(job.folder) });
    byId("sentences").replaceChildren(...(job.sentences ?? []).map((sentence) => make("li", {}, sentence)));
    const colourOf = (/** @type {string} */ name) =>
      this.#project.view.emotions.find((emotion) => emotion.name === name)?.colour ?? (name === "target" ? "var(--good)" : "var(--ink)");
    byId("trends").replaceChildren(...(job.trends ?? []).map((trend) => chart(trend, colourOf)));
    if (hadFocus && !isRunning) byId(hasCast ? "watch" : job.kind).focus();
  }
}
