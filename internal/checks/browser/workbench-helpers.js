import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { binary, newFolder, open, run } from "./helpers.js";

// They stop after every page has closed, so that no page finds its server gone.
const servers = [];
after(() => servers.forEach((server) => server.kill("SIGKILL")));

export const loads = (page) => page.locator("#replay").evaluate((element) => Number(element.dataset.loaded ?? 0));

// Waits until the replay has been drawn more than `count` times.
export const loadedSince = (page, count) => page.locator(`#replay[data-loaded]:not([data-loaded="${count}"])`).waitFor();

export const read = (dir, name) => readFileSync(join(dir, name), "utf8");

export async function save(page) {
  await page.getByText("Not saved:").waitFor();
  await page.keyboard.press("Control+s");
  await page.getByText("All saved").waitFor();
}

// Writes a preset, lets `prepare` change it, and opens its workbench.
export async function openWorkbench(t, arena, { program = binary, name = "my-game", set = [], prepare = () => {}, ...options } = {}) {
  const dir = join(newFolder(), name);
  run(program, ".", "init", arena, dir, ...set.flatMap((value) => ["--set", value]));
  prepare(dir);
  const server = spawn(program, ["workbench", dir, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  const [printed] = await once(server.stdout, "data", { signal: AbortSignal.timeout(20_000) });
  server.stdout.destroy();
  server.unref();
  const page = await open(t, JSON.parse(printed).url, options);
  await loadedSince(page, 0);
  return { page, dir };
}
