// Drives the built genie, and a real Chromium or Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { closeBrowsers, launched } from "./browsers.js";

const scratch = mkdtempSync(join(tmpdir(), "genie-browser-"));

// Builds a Go program of this repository, and returns its path.
export function build(source) {
  const program = join(scratch, basename(source));
  execFileSync("go", ["build", "-o", program, source], { cwd: fileURLToPath(new URL("../../..", import.meta.url)) });
  return program;
}

export const binary = build("./cmd/genie");

after(async () => {
  await closeBrowsers();
  rmSync(scratch, { recursive: true, force: true });
});

export const newFolder = () => mkdtempSync(join(scratch, "work-"));

// Returns stdout, and throws unless the program exits 0.
export const run = (program, cwd, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
export const genie = (cwd, ...args) => run(binary, cwd, ...args);

// What the command line says of one NPC at one tick, less the next command that it names.
export const explained = (dir, trace, tick, npc, program = binary) =>
  run(program, dir, "replay", trace, "--tick", String(tick), "--npc", String(npc)).replace(/^Next: .*\n/m, "");

// Opens a page of 1280×720, and fails the test on a console error or a request to anywhere else.
// Errors that match `expected` are the test's own doing.
export async function open(t, url, { browser = "chromium", dark = false, expected = /$^/ } = {}) {
  const context = await (await launched(browser)).newContext({ viewport: { width: 1280, height: 720 }, colorScheme: dark ? "dark" : "light" });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const faults = [];
  const own = url.startsWith("file:") ? url.split("#")[0] : new URL(url).origin + "/";
  page.on("console", (message) => message.type() === "error" && !expected.test(message.text()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  await context.route(/^(https?|file):/, (route) => {
    if (route.request().url().startsWith(own)) return route.continue();
    faults.push("asked for " + route.request().url());
    return route.abort();
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

// Checks that the page needs no sideways scrolling or, if `whole`, none at all.
// With SCREENSHOTS set to a folder, it also saves a picture there.
export async function assertFits(page, name, { whole = false } = {}) {
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await page.screenshot({ path: join(process.env.SCREENSHOTS, name + ".png"), fullPage: !whole });
  }
  const [width, height] = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.ok(width <= 1280 && (!whole || height <= 720), `${name} is ${width}×${height}`);
}
