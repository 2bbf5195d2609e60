import { byId, make } from "../../replay/assets/dom.js";
import { call, oneAtATime } from "./api.js";
import { chart } from "./chart.js";

/** @import { Project } from "./project.js" */
/** @import { Job } from "./types.js" */

const pollMilliseconds = 250;

/** The tab that starts a run or a tune, and follows it. */
export class Jobs {
  #project;
  /** @type {Job | undefined} */
  #job;

  /**
   * @param {Project} project
   * @param {(folder: string) => void} onWatch
   * @param {() => void} onStart
   * @param {(error: unknown) => void} onError
   */
  constructor(project, onWatch, onStart, onError) {
    this.#project = project;
    const follow = oneAtATime(async () => {
      for (this.#draw(await call("job")); this.#job?.status === "running"; this.#draw(await call("job"))) {
        await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
      }
      await project.refresh(); // there may be a new cast
    }, onError);
    const start = (/** @type {string} */ kind) =>
      call("start", { draft: project.draft, kind, win_rate: byId("target", HTMLInputElement).value }).then((job) => {
        onStart();
        this.#draw(job);
        byId("cancel").focus();
        return follow();
      }, onError);
    byId("run").addEventListener("click", () => start("run"));
    byId("tuning").addEventListener("submit", (event) => {
      event.preventDefault();
      start("tune");
    });
    byId("cancel").addEventListener("click", () => call("cancel").catch(onError));
    byId("watch").addEventListener("click", () => project.refresh().then(() => onWatch(this.#job?.folder ?? "")));
    follow(); // a job outlives the page that started it
  }

  show() {
    const { plan } = this.#project.view;
    for (const id of ["run", "tune"]) byId(id, HTMLButtonElement).disabled = !plan || this.#job?.status === "running";
    byId("tuning").hidden = !this.#project.hasPlayer;
    byId("plan").textContent = plan
      ? `Breeds ${plan.population} genomes a class for ${plan.generations} generations, by the scoring.`
      : "Mend the error below first.";
  }

  /** @param {Job} job */
  #draw(job) {
    const hadFocus = document.activeElement === byId("cancel");
    this.#job = job;
    this.show();
    const [isRunning, isFinished] = [job.status === "running", job.status === "finished"];
    const status = {
      "": "",
      running: `${job.kind === "run" ? "Running" : "Tuning"} in ${job.folder}`,
      finished: `Finished: ${job.folder}`,
      cancelled: "Cancelled.",
      failed: "Failed.",
    }[job.status];
    if (byId("job-status").textContent !== status) byId("job-status").textContent = status;
    byId("job").hidden = job.status === "";
    Object.assign(byId("progress", HTMLProgressElement), { max: Math.max(job.total, 1), value: job.done, hidden: !isRunning });
    byId("cancel").hidden = !isRunning;
    byId("watch").hidden = !isFinished;
    Object.assign(byId("report"), { hidden: !isFinished, href: `reports/${job.folder}/report.html` });
    const resume = `The finished generations are kept. In this folder, genie run ${job.folder} --resume goes on.`;
    const sentences = job.status === "cancelled" && job.kind === "run" ? [resume] : (job.sentences ?? []);
    byId("sentences").replaceChildren(...sentences.map((sentence) => make("li", {}, sentence)));
    const colourOf = (/** @type {string} */ name) =>
      this.#project.view.emotions.find((emotion) => emotion.name === name)?.colour ?? (name === "target" ? "var(--good)" : "var(--ink)");
    byId("trends").replaceChildren(...(job.trends ?? []).map((trend) => chart(trend, colourOf)));
    if (hadFocus && !isRunning) byId(isFinished ? "watch" : job.kind).focus();
  }
}
