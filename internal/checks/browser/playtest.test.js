import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertFits, genie } from "./helpers.js";
import { begin, drawnPlayer, openPlaytest, playEpisode, playtests, takeClock, until } from "./playtest-helpers.js";
import { button, openWorkbench } from "./workbench-helpers.js";

// A fast player keeps each episode short.
const fast = { "player.speed": 10 };
const strong = { ...fast, "player.health": 10000 }, weak = { ...fast, "player.health": 1 };
const games = {
  fps: { easy: { ...strong, missions: 1, wave_size: 4, "player.rifle.damage": 100 }, hard: weak },
  stealth: { easy: { ...fast, grip: 0, guards: 1, "player.groping": 1 }, hard: { ...fast, grip: 10, guards: 20, speed: 6, "player.wriggle.expert": 0 } },
  rpg: { easy: { ...strong, "player.damage": 1000, "player.interval": 0.1, "player.reach": 9, "meeting.time": 1 }, hard: { ...weak, "meeting.time": 1 } },
  roguelike: { easy: { ...strong, "player.wand.damage": 1000, "player.wand.interval": 0.1, "player.wand.range": 10, "player.backpedal": 1 }, hard: weak },
};

const replayOf = (dir, name) => JSON.parse(genie(dir, "replay", join("playthroughs", name), "--tick", "1", "--json"));

for (const [arena, { easy, hard }] of Object.entries(games)) {
  for (const [rules, outcome, title, wins] of [[easy, "player_won", "You won", 1], [hard, "player_lost", "You lost", 0]]) {
    test(`${arena}: keys and mouse lead to ${outcome}, which replays`, async (t) => {
      const { page, dir } = await openPlaytest(t, arena, { rules });
      await assertFits(page, `playtest-${arena}-start`, { whole: true });
      await takeClock(page);
      const last = await playEpisode(page, await begin(page), { fights: wins === 1 && arena !== "stealth", seeksNPCs: wins === 0 || arena !== "stealth" });
      assert.equal(last.outcome, outcome);
      await page.getByRole("heading", { name: title }).waitFor();
      assert.equal(playtests(dir), `group,level,cast,wins,games\nplayers,,random,${wins},1\n`);
      const replayed = replayOf(dir, "1-1.json");
      assert.deepEqual([replayed.outcome, replayed.seconds], [outcome, last.time]);

      const { emotions } = JSON.parse(genie(dir, "describe", arena, "--json"));
      const sent = await page.evaluate(() => JSON.stringify(received));
      assert.ok(emotions.length > 2);
      for (const word of [...emotions.map(({ name }) => name), "genome"]) assert.ok(!sent.includes(word), `the page was sent ${word}`);
    });
  }
}

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: it plays in real time, moves between ticks, and pauses without the focus`, async (t) => {
    const { page } = await openPlaytest(t, "stealth", { browser, rules: { grip: 0 }, dark: true });
    const ticks = () => page.evaluate(() => received.filter(({ path }) => path === "api/tick").length);
    await button(page, "Start").click();
    await until(page, () => received.length > 4);
    const before = await drawnPlayer(page);
    await page.evaluate(() => {
      const map = document.getElementById("map");
      window.drawn = new Set();
      new MutationObserver(() => drawn.add(String(JSON.parse(map.dataset.player).level))).observe(map, { attributes: true });
    });
    for (const key of ["KeyD", "KeyS", "KeyA", "KeyW"]) {
      const end = (await ticks()) + 4;
      await page.keyboard.down(key);
      while ((await ticks()) < end) await sleep(20);
      await page.keyboard.up(key);
    }
    const isBetweenTicks = await page.evaluate(() => {
      const sent = received.filter(({ answer }) => answer.player).map(({ answer: { player } }) => [player.x, player.y]);
      return [...drawn].some((place) => sent.every((at) => Math.hypot(...place.split(",").map((value, axis) => value - at[axis])) > 0.02));
    });
    assert.ok(isBetweenTicks, `it was drawn only where a tick put it, from ${before.level}`);

    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await page.getByRole("heading", { name: "Paused" }).waitFor();
    const paused = await ticks();
    await sleep(400);
    assert.equal(await ticks(), paused);
    await (browser === "chromium" ? page.keyboard.press("Escape") : button(page, "Go on").click());
    await until(page, (paused) => received.filter(({ path }) => path === "api/tick").length > paused, paused);
  });
}

test("a closed tab is no loss, and a killed server keeps each finished episode", async (t) => {
  const { page, dir, server } = await openPlaytest(t, "fps", { rules: weak });
  await takeClock(page);
  await playEpisode(page, await begin(page), { fights: false, seeksNPCs: true });
  await button(page, "Play again").waitFor();
  await begin(page, "Play again");
  await page.evaluate(() => new Promise((resolve) => ((window.onAnswer = resolve), tick())));
  await page.evaluate(() => dispatchEvent(new Event("pagehide")));
  while (readdirSync(join(dir, "playthroughs")).filter((name) => name.endsWith(".json")).length < 2) await sleep(20);
  server.ref();
  server.kill("SIGKILL");
  await once(server, "exit");

  const again = await openPlaytest(t, "fps", { rules: weak, dir });
  assert.equal(await again.page.getByLabel("Your code").inputValue(), "2");
  assert.equal(playtests(dir), "group,level,cast,wins,games\nplayers,,random,0,1\n");
  assert.equal(replayOf(dir, "1-2.json").outcome, "abandoned");
});

test("a study asks its three forms, and reports the answers", async (t) => {
  const { page, dir } = await openPlaytest(t, "fps", { rules: { ...strong, missions: 1, time_limit: 5, speed: 0, "player.view": -1 }, flags: ["--study"] });
  await page.getByLabel("Your code").fill("7");
  await takeClock(page);
  let [starts, answered] = ["Start", 0];
  while (answered < 5) {
    await playEpisode(page, await begin(page, starts), { fights: false, seeksNPCs: true });
    starts = "Play";
    if ((await page.locator("#screen h1").textContent()).startsWith("Which emotion")) {
      await assertFits(page, "playtest-blind", { whole: true });
      await page.getByLabel("bold").check();
      await button(page, "Answer").click();
      answered++;
    }
  }
  await page.getByLabel("afraid → take cover").check();
  await assertFits(page, "playtest-pairs");
  await button(page, "Answer").click();
  await page.getByRole("heading", { name: "How well" }).waitFor();
  for (const group of await page.getByRole("group").all()) await group.getByLabel("very good").check();
  await assertFits(page, "playtest-ratings", { whole: true });
  await button(page, "Answer").click();
  await page.getByRole("heading", { name: "Thank you" }).waitFor();

  const [{ blind, pairs, ratings }] = JSON.parse(genie(dir, "report", ".", "--json")).arenas;
  assert.deepEqual(blind.confusion, Array(5).fill([0, 0, 1, 0, 0]));
  assert.equal(blind.verdict, "chance");
  assert.deepEqual(pairs.filter(({ noticed }) => noticed.count).map(({ action }) => action.name), ["take_cover"]);
  assert.deepEqual(ratings.map(({ counts }) => counts), Array(5).fill([0, 0, 0, 1, 0]));
  assert.match(readFileSync(join(dir, "answers.csv"), "utf8"), /^fps,\.,7,person,blind,afraid,bold$/m);
});

test("the workbench's Play it plays the held sliders", async (t) => {
  const { page, dir } = await openWorkbench(t, "fps");
  await page.getByLabel("angry", { exact: true }).fill("1");
  const [tab] = await Promise.all([page.waitForEvent("popup"), button(page, "Play it").click()]);
  await button(tab, "Start").click();
  await tab.waitForResponse(/api\/tick$/);
  await tab.keyboard.press("Escape");
  await button(tab, "Leave this episode").click();
  await tab.getByRole("heading", { name: "You left the episode" }).waitFor();
  const { genomes } = JSON.parse(readFileSync(join(dir, "runs", "playtest-001", "playthroughs", "1-1.json"), "utf8"));
  assert.deepEqual([...new Set(genomes.map((genes) => genes[1]))], [1]);
  await assertFits(page, "workbench-play-it", { whole: true });
});
