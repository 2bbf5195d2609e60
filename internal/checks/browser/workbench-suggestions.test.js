import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, genie, newFolder, open } from "./helpers.js";
import { box, button, caughtUp, loadedSince, openWorkbench, read, save, serveFolder, tab, withFiles } from "./workbench-helpers.js";

const searched = "- if: not alert\n  then: patrol\n- if: health < 0.3\n  then: flee\n- else: attack\n";
const mine = "\ufeff# my soldier\r\n-   if: not alert\r\n    then: patrol\r\n-   if: 'health < 0.3'   # hurt\r\n    then: flee\r\n-   else: attack";

const suggestion = (sentence, from, to) => ({
  folder: "1", edits: [sentence], before: 0.6, after: 0.75, interval: [0.7, 0.8], change: 0.15, change_interval: [0.1, 0.2], variety_before: 0.2, variety_after: 0.19,
  trees: [{ classes: ["soldier"], file: "soldier.yaml", before: searched, after: searched.replace(from, to) }],
});

async function winRate(page) {
  await page.locator("#win-rate:not(.stale)").waitFor();
  return page.locator("#win-rate").textContent();
}

test("a suggestion is previewed with no trace, accepted in one step, and saved in its own lines", async (t) => {
  const [dir, found] = [join(newFolder(), "my-game"), newFolder()];
  genie(".", "init", "fps", dir);
  writeFileSync(join(dir, "soldier.yaml"), mine);
  const suggestions = [
    suggestion("When <b>alert</b>, surrender.", "- if: health", "- if: alert\n  then: surrender\n- if: health"),
    suggestion("Press instead of attacking.", "attack", "press"),
    suggestion("Flee sooner.", "0.3", "0.6"),
  ];
  writeFileSync(join(found, "suggest.json"), JSON.stringify({ format: 1, arena: "fps", for: "easier", metric: "player_win_rate", suggestions }));
  const page = await open(t, (await serveFolder(dir, "--suggestions", found)).url);
  const [first, second, third] = [1, 2, 3].map((number) => page.getByRole("region", { name: `Suggestion ${number}` }));
  await first.getByText("When <b>alert</b>, surrender.").waitFor();
  await first.getByText("60.0% → 75.0% (+15.0 points; 95% interval +10.0 to +20.0)").waitFor();
  await loadedSince(page, 0);
  const own = await winRate(page);

  await button(first, "Preview").click();
  assert.deepEqual(await first.locator("pre :is(ins, del)").allTextContents(), ["+ -   if: 'alert'", "+     then: surrender"]);
  const previewed = await winRate(page);
  assert.notEqual(previewed, own);
  await assertFits(page, "workbench-suggestion", { whole: true });
  await tab(page, "Tree");
  assert.equal(await winRate(page), own);
  assert.ok(await button(page, "Undo").isDisabled());
  assert.equal(await page.locator("#status").textContent(), "All saved");

  await box(page, "attack").locator("textarea").fill("flank");
  await tab(page, "Suggestions");
  await second.getByText("soldier.yaml has changed where this suggestion edits it").waitFor();
  await third.getByText("these figures are of the earlier tree").waitFor();
  assert.ok(await button(second, "Accept").isDisabled());
  await page.emulateMedia({ colorScheme: "dark" });
  await button(third, "Preview").click();
  await winRate(page);
  await assertFits(page, "workbench-suggestion-dark", { whole: true });
  await button(page, "Undo").click();

  await tab(page, "Suggestions");
  await button(first, "Accept").click();
  await first.getByText("The tree has this edit now.").waitFor();
  assert.equal(await winRate(page), previewed);
  await button(page, "Undo").click();
  await page.getByText("All saved").waitFor();
  assert.equal(read(dir, "soldier.yaml"), mine);
  await button(page, "Redo").click();
  await save(page);
  assert.equal(read(dir, "soldier.yaml"), mine.replace("-   if: 'health", "-   if: 'alert'\r\n    then: surrender\r\n-   if: 'health"));
});

test("the player's tree is edited with the player's names, played and saved", async (t) => {
  const files = { "experiment.yaml": "arena: fps\nplayer: {tree: player.yaml}\n", "player.yaml": "if: sees_enemy # fight\nthen: script\nelse: advance\n" };
  const { page, dir } = await openWorkbench(t, "fps", withFiles(files));
  const before = await winRate(page);
  await page.locator("#class").selectOption("(the player)");
  await box(page, "script").locator("textarea").fill("back_a");
  await page.getByRole("option", { name: /^back_away/ }).click();
  await caughtUp(page);
  await save(page);
  assert.notEqual(await winRate(page), before);
  assert.deepEqual(Object.keys(files).map((name) => read(dir, name)), [files["experiment.yaml"], files["player.yaml"].replace("script", "back_away")]);
  await assertFits(page, "workbench-player-tree", { whole: true });
});
