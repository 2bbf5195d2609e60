import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { binary, genie, newFolder, open } from "./helpers.js";

export const loads = (page) => page.locator("#replay").evaluate((element) => Number(element.dataset.loaded ?? 0));

// Waits until the replay has been drawn more than `count` times.
export const loadedSince = (page, count) => page.locator(`#replay[data-loaded]:not([data-loaded="${count}"])`).waitFor();

// Writes a preset, lets `prepare` change it, and opens its workbench.
export async function openBench(t, arena, { name = "my-game", set = [], prepare = () => {}, ...options } = {}) {
  const dir = join(newFolder(), name);
  genie(".", "init", arena, dir, ...set.flatMap((value) => ["--set", value]));
  prepare(dir);
  const server = spawn(binary, ["workbench", dir, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [printed] = await once(server.stdout, "data");
    const page = await open(t, JSON.parse(printed).url, options);
    await loadedSince(page, 0);
    return { page, dir };
  } finally {
    // This comes after the page has closed, so that the page never finds the server gone.
    t.after(() => server.kill("SIGINT") && once(server, "exit"));
  }
}
