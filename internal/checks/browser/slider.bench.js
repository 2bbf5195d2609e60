// Times a slider's move to its drawn replay. The target is 200 ms.
import { test } from "node:test";
import { openWorkbench } from "./workbench-helpers.js";

const moves = 20;

for (const arena of ["fps", "stealth", "rpg", "roguelike"]) {
  test(arena, async (t) => {
    const { page } = await openWorkbench(t, arena);
    const times = [];
    for (let move = 1; move <= moves; move++) {
      await page.locator("#win-rate:not(.stale)", { hasText: "%" }).waitFor();
      times.push(await page.evaluate((value) => new Promise((resolve) => {
        const start = performance.now();
        const drawn = new MutationObserver(() => requestAnimationFrame(() => resolve(performance.now() - start)));
        drawn.observe(document.getElementById("replay"), { attributeFilter: ["data-loaded"] });
        const slider = document.querySelector("#sliders input[type=range]");
        slider.value = value;
        slider.dispatchEvent(new Event("input"));
      }), move / moves));
    }
    times.sort((a, b) => a - b);
    t.diagnostic(`${arena}: median ${times[moves / 2].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
  });
}
