import assert from "node:assert/strict";
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { box, boxes, button, loadedSince, loads, openWorkbench, read, save, withTree } from "./workbench-helpers.js";
import { assertFits, genie } from "./helpers.js";

const settled = (page) => page.locator("#win-rate:not(.stale)", { hasText: "%" }).waitFor();

test("a tree built from nothing, by keyboard, passes genie check", async (t) => {
  const { page, dir } = await openWorkbench(t, "fps");
  const { keyboard } = page;
  await button(page, "Clear").click();
  await keyboard.type("patrol");
  await keyboard.press("Alt+Enter");
  await keyboard.type("sees");
  await page.getByRole("option", { name: /^sees_player/ }).waitFor();
  await keyboard.press("Enter"); // takes the name
  await keyboard.press("Enter"); // goes to the yes branch
  await keyboard.type("attack");
  await keyboard.press("Alt+Enter");
  await keyboard.type("health < afriad");
  await box(page, "health < afriad").getByText('did you mean "afraid"?').waitFor();
  for (const _ of "iad") await keyboard.press("Backspace");
  await assertFits(page, "workbench-completing", { whole: true });
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await keyboard.type("take_cover");
  await save(page);
  assert.match(read(dir, "soldier.yaml"), /^# yaml-language-server: [^\n]*\n# The soldier.*\nif: sees_player\nthen:\n {2}if: health < afraid\n {2}then: take_cover\n {2}else: attack\nelse: patrol\n$/s);
  assert.match(genie(dir, "check", "."), /is valid/);
});

test("nodes move, by drag and by keyboard, with their comments, and undo goes back past a save", async (t) => {
  const original = "# top\n- if: alert # first\n  then: attack\n# hurt\n- if: health < 0.5\n  then: flee\n- else: idle\n";
  const { page, dir } = await openWorkbench(t, "fps", withTree(original));
  await box(page, "health < 0.5").locator(".grip").dragTo(box(page, "attack"));
  assert.deepEqual(await boxes(page), ["alert", "health < 0.5", "flee", "attack", "idle"]);
  await page.keyboard.press("Alt+m");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Alt+m");
  assert.deepEqual(await boxes(page), ["health < 0.5", "flee", "alert", "attack", "idle"]);
  await save(page);
  assert.equal(read(dir, "soldier.yaml"), "# top\n# hurt\n- if: health < 0.5\n  then: flee\n- if: alert # first\n  then: attack\n- else: idle\n");
  await page.keyboard.press("Alt+ArrowDown");
  await button(page, "Swap yes/no").click();
  await button(page, "Make subtree").click();
  await page.getByLabel("subtree's name").fill("hurt");
  await page.keyboard.press("Enter");
  assert.deepEqual(await boxes(page), ["alert", "attack", "hurt", "health < 0.5", "idle", "flee"]);
  await page.keyboard.press("Alt+Delete");
  assert.deepEqual(await boxes(page), ["alert", "attack", "hurt", "flee"]);
  while (await button(page, "Undo").isEnabled()) await page.keyboard.press("Control+z");
  await save(page);
  assert.equal(read(dir, "soldier.yaml"), original);
});

test("comments follow deletes and swaps, and a rename survives a save from its own box", async (t) => {
  const tree = "if: alert\nthen:\n  if: melee\n  then: flee\n  # usual\n  else: attack  # shoot\nelse: calm  # rest\nsubtrees:\n  calm: idle\n";
  const { page, dir } = await openWorkbench(t, "fps", withTree(tree));
  await box(page, "melee").click();
  await page.keyboard.press("Alt+Delete");
  await box(page, "attack").locator(".grip").dragTo(box(page, "calm"));
  await page.getByLabel("subtree's name").fill("at_rest");
  await page.keyboard.press("Control+s");
  await page.keyboard.press("Control+s");
  await page.getByText("All saved").waitFor();
  assert.equal(read(dir, "soldier.yaml"), "if: alert\nthen: at_rest  # rest\n# usual\nelse: attack  # shoot\nsubtrees:\n  at_rest: idle\n");
});

test("while the experiment is broken on disk, edits keep to their own files and can be downloaded", async (t) => {
  const { page, dir } = await openWorkbench(t, "rpg", { expected: /400/ });
  const [experiment, healer] = [read(dir, "experiment.yaml"), read(dir, "healer.yaml")];
  await settled(page);
  appendFileSync(join(dir, "experiment.yaml"), "oops: [");
  await box(page, "not alert").locator("textarea").fill("not alert and shy > 0.1");
  await page.getByRole("alert").getByText("not valid YAML").waitFor();
  await page.getByText("Not saved", { exact: true }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download my edits").click()]);
  await download.saveAs(join(dir, "rescued.yaml"));
  await page.getByRole("tab", { name: "YAML" }).click();
  assert.ok(!(await page.getByLabel("The tree as YAML").isEditable()));
  await page.getByLabel("Class").selectOption("healer");
  assert.equal(await page.getByLabel("The tree as YAML").inputValue(), healer);
  writeFileSync(join(dir, "experiment.yaml"), experiment);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await save(page);
  const play = (...set) => genie(dir, "play", ".", "--episodes", "5", "--json", ...set);
  assert.equal(play("--set", "classes.minion.tree=rescued.yaml"), play());
  assert.match(read(dir, "minion.yaml"), /not alert and shy > 0.1/);

  await settled(page);
  const before = await loads(page);
  appendFileSync(join(dir, "dungeon.level"), "\n");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await loadedSince(page, before);
});

test("moving afraid from 0 to 1 changes the replay and the win rate", async (t) => {
  const { page } = await openWorkbench(t, "fps");
  await button(page, "Pause").click();
  await page.locator("#replay select").last().selectOption("0");
  await page.locator("#replay input[type=range]").fill("100");
  const seen = [];
  for (const key of ["Home", "End"]) {
    const before = await loads(page);
    await page.getByRole("slider", { name: "afraid" }).press(key);
    await loadedSince(page, before);
    await settled(page);
    seen.push({ picture: await page.locator("#replay").screenshot(), text: await page.locator("#replay").innerText(), rate: parseInt(await page.locator("#win-rate").innerText()) });
  }
  assert.notEqual(seen[0].text, seen[1].text);
  assert.ok(!seen[0].picture.equals(seen[1].picture));
  assert.ok(Math.abs(seen[0].rate - seen[1].rate) > 10, `${seen[0].rate}% and ${seen[1].rate}%`);
  assert.match(await page.locator("#replay").innerText(), /afraid\s+1(\.0+)?\b/);
  await page.locator(".node.lit").first().waitFor();
  await assertFits(page, "workbench", { whole: true });
});

test("the scoring is saved with its comments, but not over a file that changed meanwhile", async (t) => {
  const { page, dir } = await openWorkbench(t, "rpg", { dark: true, expected: /409/ });
  const original = read(dir, "experiment.yaml");
  await settled(page);
  await assertFits(page, "workbench-dark", { whole: true });
  await page.getByRole("tab", { name: "Scoring" }).click();
  await page.getByLabel("Points for cure_ally").fill("2,5");
  await save(page);
  assert.equal(read(dir, "experiment.yaml"), original.replace("cure_ally: 1", "cure_ally: 2.5"));
  await button(page, "Add a band").click();
  await page.getByText("Not saved:").waitFor();
  appendFileSync(join(dir, "experiment.yaml"), "# theirs\n");
  const theirs = read(dir, "experiment.yaml");
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("experiment.yaml has changed on disk").waitFor();
  await assertFits(page, "workbench-scoring-dark", { whole: true });
  await button(page, "Take theirs").click();
  await page.getByText("All saved").waitFor();
  assert.equal(read(dir, "experiment.yaml"), theirs);
});

test("a balance refuses an unknown rule, and then meets its target", async (t) => {
  const { page, dir } = await openWorkbench(t, "stealth", { expected: /400/ });
  await page.getByRole("tab", { name: "Run and tune" }).click();
  await page.locator("#balance-target").fill("35%");
  await page.locator("#vary").fill("sihgt");
  await button(page, "Balance").click();
  await page.getByText('did you mean "sight"').waitFor();
  await page.locator("#vary").fill("sight");
  await button(page, "Balance").click();
  await page.getByText("Change sight from 10 to").waitFor({ timeout: 120_000 });
  assert.ok(JSON.parse(read(dir, "runs/balance-stealth-001/balance.json")).rules.sight > 10);
  assert.ok(await page.locator("#watch").isHidden());
  await assertFits(page, "workbench-balance", { whole: true });
  const [report] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open the report" }).click()]);
  await report.getByText("The new rules").first().waitFor();
});

test("a run starts, shows its trends and is cancelled; a tune finishes", async (t) => {
  const { page, dir } = await openWorkbench(t, "stealth", { set: ["replicates=50"] });
  await page.getByRole("tab", { name: "Run and tune" }).click();
  await button(page, "Start a run").click();
  await page.locator(`#trends polyline[points*=" 154,"]`).first().waitFor(); // halfway across
  await assertFits(page, "workbench-run", { whole: true });
  await button(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  assert.equal(JSON.parse(read(dir, "runs/stealth-001/run.json")).status, "interrupted");

  await button(page, "Start a tune").click();
  await page.getByText("as casts are tried").waitFor({ timeout: 120_000 });
  await button(page, "Watch its cast").click({ timeout: 120_000 });
  await page.locator("#cast option:checked", { hasText: "runs/tune-stealth-001" }).waitFor({ state: "attached" });
  await settled(page);
  assert.ok(Math.abs(parseInt(await page.locator("#win-rate").innerText()) - 60) < 12);
  assert.ok(existsSync(join(dir, "runs/tune-stealth-001/population.json")));
  await assertFits(page, "workbench-tune", { whole: true });
  const [report] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open the report" }).click()]);
  await report.getByText("Archetypes").first().waitFor();
  await report.getByRole("link", { name: "SVG" }).first().click();
  await report.waitForURL(/archive\.svg$/);
  await report.getByText("The archive").first().waitFor();
});

test("odd names show as text", async (t) => {
  const name = `<script>alert("x")<script> '敵' Ж`;
  const set = [`classes={${JSON.stringify(name)}: {like: soldier, count: 1}}`, "generations=2", "population=6", "evaluate.episodes=10"];
  const { page } = await openWorkbench(t, "fps", { name: "<img src=x onerror=alert(1)> 游戏", set });
  page.on("dialog", () => assert.fail("a name ran as code"));
  await page.getByRole("heading", { name: "<img src=x onerror=alert(1)> 游戏" }).waitFor();
  await page.getByLabel("Class").selectOption({ label: name });
  const before = await loads(page);
  await page.getByRole("slider", { name: "bold" }).press("End");
  await loadedSince(page, before);
  await page.getByRole("tab", { name: "Run and tune" }).click();
  await button(page, "Start a run").click();
  await page.getByText("Finished").waitFor();
  await page.locator("figcaption", { hasText: name }).waitFor();
  assert.equal(await page.locator("script, img").count(), 1);
  await assertFits(page, "workbench-odd-names", { whole: true });
});

test("a tree of 200 nodes can be read and edited", async (t) => {
  const rules = Array.from({ length: 50 }, (_, i) => `  - if: distance < ${i + 1}\n    then: {if: bold > 0.${i + 10}, then: charge, else: attack}\n`);
  const { page } = await openWorkbench(t, "fps", withTree(`first:\n${rules.join("")}  - else: patrol\n`));
  const rectangles = await page.locator(".node").evaluateAll((all) => all.map((node) => node.getBoundingClientRect().toJSON()));
  assert.equal(rectangles.length, 201);
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(!rectangles.some((a) => rectangles.some((b) => overlap(a, b))));
  await box(page, "distance < 50").locator("textarea").fill("distance < 20");
  await box(page, "distance < 20").waitFor();
  await page.locator(".node .warning", { hasText: "dead branch" }).waitFor();
  await assertFits(page, "workbench-large-tree", { whole: true });
  await page.getByRole("tab", { name: "YAML" }).click();
  await page.getByLabel("The tree as YAML").fill("if: [");
  await page.locator("#problems .error", { hasText: "not valid YAML" }).waitFor();
  await assertFits(page, "workbench-yaml", { whole: true });
  await page.keyboard.press("Control+z");
  await page.getByRole("tab", { name: "Tree" }).click();
  assert.equal((await boxes(page)).length, 201);
});

test("a town has no win rate, and only its trees are drawn", async (t) => {
  const { page } = await openWorkbench(t, "town", { set: ["classes.villager.count=3", "classes.elder={like: villager, count: 1, mind: tree}"] });
  await page.getByText("has a utility mind, which is not a tree").waitFor();
  await page.locator("#win-rate:not(.stale)", { hasText: /^-?\d+\.\d\d$/ }).waitFor();
  await assertFits(page, "workbench-town", { whole: true });
  await page.getByLabel("Class", { exact: false }).first().selectOption("elder");
  await page.locator(".node").first().waitFor();
  await assertFits(page, "workbench-town-tree", { whole: true });
  await page.getByRole("tab", { name: "Run and tune" }).click();
  assert.ok(await button(page, "Start a run").isEnabled());
  assert.doesNotMatch(await page.locator("body").innerText(), /player|win rate/i);
});
