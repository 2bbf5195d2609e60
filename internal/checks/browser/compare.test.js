import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFits, binary, genie, newFolder, open } from "./helpers.js";
import { explanation, picker, scrubber, tickOf } from "./replay-helpers.js";

test("a comparison opens two replays at the first difference, on one clock", async (t) => {
  const dir = newFolder(), tree = join(dir, "game", "soldier.yaml"), name = "<img src=x> é";
  genie(dir, "init", "fps", "game");
  genie(dir, "play", "game", "--episodes", "3", "--out", name);
  writeFileSync(tree, readFileSync(tree, "utf8").replace("then: charge\n    - else: attack", "then: flee # </script><img src=x>\n    - else: attack"));
  genie(dir, "play", "game", "--episodes", "3", "--out", "after");
  const answer = spawnSync(binary, ["compare", name, "after", "--html", "page.html", "--json"], { cwd: dir, encoding: "utf8" });
  const { tick, npc } = JSON.parse(answer.stdout).replay.first_difference;

  const page = await open(t, pathToFileURL(join(dir, "page.html")).href);
  const sides = ["Before", "After"].map((side) => page.getByRole("group", { name: side, exact: true }));
  const ticks = () => Promise.all(sides.map(tickOf)), picked = () => Promise.all(sides.map((side) => picker(side).inputValue()));
  assert.deepEqual([await ticks(), await picked()], [[tick, tick], [String(npc), String(npc)]]);
  assert.match(await explanation(sides[0]), /=> charge/);
  assert.match(await explanation(sides[1]), /=> flee/);
  assert.equal(await page.locator("img").count(), 0);
  await assertFits(page, "compare");

  await sides[1].getByRole("button", { name: "Step forward" }).click();
  await picker(sides[0]).selectOption("0");
  assert.deepEqual([await ticks(), await picked()], [[tick + 1, tick + 1], ["0", "0"]]);

  // One side starts the clock, and the other stops it.
  await sides[0].getByRole("button", { name: "Play" }).click();
  await page.waitForFunction((tick) => document.querySelectorAll("input[type=range]")[1].valueAsNumber > tick + 2, tick);
  await sides[1].getByRole("button", { name: "Pause" }).click();
  assert.equal(new Set(await ticks()).size, 1);

  // The longer episode plays on when the shorter ends.
  const ends = await Promise.all(sides.map(async (side) => Number(await scrubber(side).getAttribute("max"))));
  const shorter = ends.indexOf(Math.min(...ends));
  assert.ok(ends[1 - shorter] > ends[shorter] + 1);
  await scrubber(sides[shorter]).fill(String(ends[shorter] - 1));
  await sides[shorter].getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(([side, end]) => document.querySelectorAll("input[type=range]")[side].valueAsNumber > end, [1 - shorter, ends[shorter]]);

  await page.getByRole("button", { name: "Go to the first difference" }).click();
  assert.deepEqual(await ticks(), [tick, tick]);
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
