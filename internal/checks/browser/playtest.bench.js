// Times a key press to the first frame in which the player has moved. The target is 150 ms.
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openPlaytest, until } from "./playtest-helpers.js";
import { button } from "./workbench-helpers.js";

const presses = 30;

// The NPCs must leave the player alone.
const calm = { fps: { sight: 0 }, stealth: { grip: 0 }, rpg: {}, roguelike: { "tactics.sight": 0 } };

for (const [arena, rules] of Object.entries(calm)) {
  test(arena, async (t) => {
    const { page } = await openPlaytest(t, arena, { rules });
    await page.context().unrouteAll(); // which would pass every tick through the test
    await button(page, "Start").click();
    await until(page, () => received.length > 5);
    await page.evaluate(() => {
      const map = document.getElementById("map"), place = () => String(JSON.parse(map.dataset.player).level);
      let pressed;
      window.times = [];
      addEventListener("keydown", (event) => (pressed = { at: event.timeStamp, place: place() }));
      new MutationObserver(() => {
        if (!pressed || place() === pressed.place) return;
        times.push(performance.now() - pressed.at);
        pressed = undefined;
      }).observe(map, { attributes: true });
    });
    for (let press = 0; press < presses; press++) {
      await page.keyboard.press(press % 2 ? "KeyA" : "KeyD");
      await sleep(330 + ((press * 37) % 100)); // so that presses fall all through a tick
    }
    const times = (await page.evaluate(() => window.times)).sort((a, b) => a - b);
    t.diagnostic(`${arena}: ${times.length} presses, median ${times[times.length >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
  });
}
