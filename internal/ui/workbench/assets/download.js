import { make } from "../../replay/assets/dom.js";
import { editedFiles } from "./file-text.js";
import { sleep } from "./timing.js";

/** @import { Project } from "./project.js" */

const timeoutMilliseconds = 1000;

/**
 * Hands the user each edited file, as a save would write it. It works with no server, when saving cannot.
 * @param {Project} project
 */
export async function downloadEdits(project) {
  await Promise.race([project.refresh(), sleep(timeoutMilliseconds)]);
  for (const [path, text] of editedFiles(project)) {
    const { has_bom = false, has_crlf = false } = project.view.files[path] ?? {};
    const file = new Blob([has_bom ? "\ufeff" : "", has_crlf ? text.replaceAll("\n", "\r\n") : text], { type: "application/octet-stream" });
    const href = URL.createObjectURL(file);
    make("a", { href, download: path.split("/").at(-1) }).click();
    URL.revokeObjectURL(href);
  }
}
