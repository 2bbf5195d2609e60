import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { binary, newFolder, open, run } from "./helpers.js";

// They stop after every page has closed, so that no page finds its server gone.
const servers = [];
after(() => servers.forEach((server) => server.kill("SIGKILL")));

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const box = (page, text) => page.locator(".node").filter({ has: page.locator(`[data-text="${text}"]`) }).first();
export const boxes = (page) => page.locator(".node textarea").evaluateAll((all) => all.map((area) => area.value));
export const withTree = (text) => ({ prepare: (dir) => writeFileSync(join(dir, "soldier.yaml"), text) });

// The page reads the disk again when its window gains the focus.
export const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

// Waits until the page shows the server's answer to its last edit.
export const caughtUp = (page) => page.locator("#problems:not(.stale)").waitFor({ state: "attached" });

export const loads = (page) => page.locator("#replay").evaluate((element) => Number(element.dataset.loaded ?? 0));

// Waits until the replay has been drawn more than `count` times.
export const loadedSince = (page, count) => page.locator(`#replay[data-loaded]:not([data-loaded="${count}"])`).waitFor();

export const read = (dir, name) => readFileSync(join(dir, name), "utf8");

export async function save(page) {
  await page.getByText("Not saved:").waitFor();
  await page.keyboard.press("Control+s");
  await page.getByText("All saved").waitFor();
}

// Starts a command that serves a page, and returns once it has printed its address.
export async function serveCommand(args, program = binary) {
  const server = spawn(program, [...args, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  const [printed] = await once(server.stdout, "data", { signal: AbortSignal.timeout(20_000) });
  server.stdout.destroy();
  server.unref();
  return { server, url: JSON.parse(printed).url };
}

const serve = async (program, dir, flags) => ({ dir, ...(await serveCommand(["workbench", dir, ...flags], program)) });

export const serveFolder = (dir, ...flags) => serve(binary, dir, flags);

// Writes a preset, lets `prepare` change it, and starts its workbench.
export function startWorkbench(arena, { program = binary, name = "my-game", set = [], prepare = () => {} } = {}) {
  const dir = join(newFolder(), name);
  run(program, ".", "init", arena, dir, ...set.flatMap((value) => ["--set", value]));
  prepare(dir);
  return serve(program, dir, []);
}

export async function openWorkbench(t, arena, { program, name, set, prepare, ...options } = {}) {
  const { dir, server, url } = await startWorkbench(arena, { program, name, set, prepare });
  const page = await open(t, url, options);
  await loadedSince(page, 0);
  return { page, dir, server };
}

// A town with people, a social mind and the scoring.
export const smallTown = {
  "experiment.yaml": `# my town
arena: town
rules: {days: 1}
classes:
  villager: {mind: social.yaml}
scoring:
  per_second: 1 # alive
people:
  ann:   # she
    job: farmer
  bob: {}
`,
  "social.yaml": `# my mind
mind: social
emotions:
  joy: {rest: 0.1}  # glad
actions:
  chat: {does: joke, receiver: {joy: 0.1}}
own_role: self
tie_role: friend
roles:
  self: {}
  friend: {actions: [chat]}
`,
};

export const withFiles = (files) => ({ prepare: (dir) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(dir, name), text)) });
