import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newFolder, open } from "./helpers.js";
import { button, serveCommand } from "./workbench-helpers.js";

// Starts a playtest in a new folder, or in `dir`, and opens its page. `page.received` lists all that the server sends it.
export async function openPlaytest(t, arena, { rules = {}, flags = [], dir = join(newFolder(), "played"), ...options } = {}) {
  const sets = Object.entries(rules).flatMap(([rule, value]) => ["--set", `rules.${rule}=${value}`]);
  const { server, url } = await serveCommand(["playtest", arena, "--out", dir, ...sets, ...flags]);
  const page = await open(t, url, options);
  await button(page, "Start").waitFor();
  await page.evaluate(() => {
    const realFetch = fetch;
    window.received = [];
    window.fetch = async (path, request) => {
      const response = await realFetch(path, request), answer = await response.json();
      received.push({ path, answer });
      setTimeout(() => window.onAnswer?.(answer)); // once the page has read it
      return { status: response.status, ok: response.ok, json: async () => answer };
    };
  });
  return { page, dir, server };
}

// Takes over the page's clock, so that a test plays as fast as it can, and the same on any machine.
export const takeClock = (page) => page.evaluate(() => {
  window.setInterval = (tick) => ((window.tick = tick), 0);
  window.requestAnimationFrame = (draw) => ((window.draw = draw), 0);
});

// Polls from outside, since the page's policy forbids the eval that waitForFunction needs.
export async function until(page, holds, argument) {
  const deadline = Date.now() + 20_000;
  while (!(await page.evaluate(holds, argument))) {
    assert.ok(Date.now() < deadline, `never ${holds}; the page says: ${await page.locator("#screen").textContent()}`);
    await sleep(20);
  }
}

export const latest = (page) => page.evaluate(() => received.at(-1).answer);

export const drawnPlayer = (page) => page.evaluate(() => JSON.parse(document.getElementById("map").dataset.player));

export const playtests = (dir) => readFileSync(join(dir, "playtests.csv"), "utf8");

// Presses a button that begins an episode, with the clock taken, and returns the first tick.
export async function begin(page, name = "Start") {
  await page.evaluate(() => (window.tick = null));
  await button(page, name).click();
  await until(page, () => Boolean(window.tick));
  return latest(page);
}

// Plays one tick, and returns it with the place on the screen at which the player is drawn.
export const tick = (page, draws = true) => page.evaluate((draws) => new Promise((resolve) => {
  window.onAnswer = (answer) => {
    if (draws) draw();
    resolve({ ...answer, screen: JSON.parse(document.getElementById("map").dataset.player).screen });
  };
  tick();
}), draws);

const steps = { KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1] };
const cellOf = ({ x, y }) => [Math.round(x), Math.round(y)];

// Breadth-first search. It returns the key that leads to the nearest of some places, or nothing if the player is there.
function keyToward(rows, from, places, blocked) {
  const wanted = new Set(places.map((place) => String(cellOf(place)))), met = new Set([String(cellOf(from))]);
  const queue = [[cellOf(from)]];
  for (const [[x, y], first] of queue) {
    if (wanted.has(String([x, y]))) return first;
    for (const [key, [dx, dy]] of Object.entries(steps)) {
      const next = [x + dx, y + dy], name = String(next);
      if (!".=".includes(rows[next[1]]?.[next[0]] ?? "#") || met.has(name) || (blocked.has(name) && !wanted.has(name))) continue;
      met.add(name);
      queue.push([next, first ?? key]);
    }
  }
}

// Plays to the end with real key and mouse events, knowing only what the page is sent. It walks to the nearest NPC in
// view, or else to a goal, and searches round a goal that stays. If it `fights`, it aims at that NPC and holds the button.
export async function playEpisode(page, first, { fights, seeksNPCs = fights, onTick = () => {} }) {
  const { rows } = first, visits = new Set();
  let seen = await tick(page), heldKey, isFiring = false, pointer = "";
  for (let ticks = 0; !seen.outcome; ticks++) {
    assert.ok(ticks < 1200, `no end is in sight: ${JSON.stringify(seen)}`);
    const { player } = seen, away = (place) => Math.hypot(place.x - player.x, place.y - player.y);
    const standing = seen.npcs.filter((npc) => !npc.is_down), [enemy] = standing.sort((a, b) => away(a) - away(b));
    visits.add(String(cellOf(player)));
    const goals = seen.props.filter((prop) => prop.goal), stays = (goal) => fights && goal.name !== "gate" && visits.has(String(cellOf(goal)));
    const lookouts = goals.filter(stays).flatMap(({ x, y }) => [-8, -4, 0, 4, 8].flatMap((dx) => [-8, -4, 0, 4, 8].map((dy) => ({ x: x + dx, y: y + dy }))));
    const places = enemy && seeksNPCs ? [enemy] : [...goals.filter((goal) => !stays(goal)), ...lookouts.filter((place) => !visits.has(String(cellOf(place))))];
    const key = keyToward(rows, player, places, new Set(standing.map((npc) => String(cellOf(npc)))));
    if (!key && !enemy) visits.clear();
    if (heldKey && key !== heldKey) await page.keyboard.up(heldKey);
    if (key && key !== heldKey) await page.keyboard.down(key);
    heldKey = key;
    const aim = enemy ? [(enemy.x - player.x) / (away(enemy) || 1), (enemy.y - player.y) / (away(enemy) || 1)] : steps[key ?? "KeyD"];
    const point = aim.map((share, axis) => Math.round(seen.screen[axis] + 40 * share));
    if (String(point) !== pointer) await page.mouse.move(...point);
    pointer = String(point);
    if (isFiring !== Boolean(fights && enemy)) await ((isFiring = !isFiring) ? page.mouse.down() : page.mouse.up());
    await onTick(seen, ticks);
    seen = await tick(page, ticks % 20 === 0); // drawing takes most of the time
  }
  if (heldKey) await page.keyboard.up(heldKey);
  if (isFiring) await page.mouse.up();
  await page.evaluate(() => tick());
  return seen;
}
