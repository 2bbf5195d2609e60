// The bazaar comes from another program. It has no level and draws no frames, and Go code scores it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFits, build, explained, newFolder, open, run } from "./helpers.js";
import { loadedSince, loads, openWorkbench, read, save } from "./workbench-helpers.js";

const program = build("./examples/own-arena");
const winRate = async (page) => parseInt(await page.locator("#win-rate:not(.stale)", { hasText: "%" }).innerText());

test("the bazaar's replay explains decisions, and offers nothing that needs a map", async (t) => {
  const dir = newFolder();
  run(program, dir, "play", "bazaar", "--episodes", "1", "--trace", "haggle.json");
  run(program, dir, "replay", "haggle.json");
  const page = await open(t, pathToFileURL(join(dir, "haggle.html")).href + "#tick=1");
  assert.ok(await page.getByRole("button", { name: "Zoom in" }).isHidden());
  assert.doesNotMatch(await page.locator("main").innerHTML(), /on the map|health/);
  await assertFits(page, "bazaar-replay", { whole: true });
  await page.getByRole("button", { name: /^0 merchant/ }).click();
  assert.equal(await page.getByRole("region", { name: "Explanation" }).textContent(), explained(dir, "haggle.json", 1, 0, program));
});

test("the bazaar is edited, played, run and tuned in the workbench", async (t) => {
  // This experiment leaves the emotions and the player to their defaults, as the preset does.
  const prepare = (dir) => writeFileSync(join(dir, "experiment.yaml"), "arena: bazaar\ngenerations: 3\nclasses: {merchant: {tree: merchant.yaml}}\n");
  const { page, dir } = await openWorkbench(t, "bazaar", { program, prepare });
  assert.equal(await page.getByRole("slider", { name: "player's skill" }).inputValue(), "0.5");
  const usual = await winRate(page), before = await loads(page);
  await assertFits(page, "bazaar-workbench", { whole: true });
  await page.getByRole("slider", { name: "greedy" }).press("End");
  await loadedSince(page, before);
  assert.ok((await winRate(page)) < usual - 20);

  await page.getByRole("button", { name: /^0 merchant/ }).click();
  await page.locator(".node.lit").first().waitFor();
  await page.locator('[data-text="annoyance < stubborn"] textarea').fill("annoyance < stubborn * 0.9");
  await save(page);
  assert.match(read(dir, "merchant.yaml"), /annoyance < stubborn \* 0\.9/);

  await page.getByRole("tab", { name: "Scoring" }).click();
  assert.match(await page.locator("#scoring").innerText(), /Go code.*start the workbench again/);
  assert.equal(await page.locator("#file").innerText(), "");
  await assertFits(page, "bazaar-scoring", { whole: true });

  await page.getByRole("tab", { name: "Run and tune" }).click();
  for (const [kind, folder] of [["run", "bazaar-001"], ["tune", "tune-bazaar-001"]]) {
    await page.getByRole("button", { name: `Start a ${kind}` }).click();
    await page.getByText(`Finished: runs/${folder}`).waitFor({ timeout: 120_000 });
  }
  await page.getByRole("button", { name: "Watch its cast" }).click();
  await page.locator("#cast option:checked", { hasText: "tune-bazaar" }).waitFor({ state: "attached" });
  assert.ok(Math.abs((await winRate(page)) - 60) < 12);
  await assertFits(page, "bazaar-tune", { whole: true });
});

test("the advice to resume a run names the user's own program", async (t) => {
  const { page } = await openWorkbench(t, "bazaar", { program, set: ["replicates=1000"] });
  await page.getByRole("tab", { name: "Run and tune" }).click();
  await page.getByRole("button", { name: "Start a run" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("In this folder, own-arena run runs/bazaar-001 --resume").waitFor();
});
