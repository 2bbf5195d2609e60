import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { explained, genie, newFolder } from "./helpers.js";

// A society of three, whose names hold markup.
export const gift = fileURLToPath(new URL("../../ui/replay/testdata/gift", import.meta.url));

// Records an episode, and writes its page.
export function record(experiment, ...flags) {
  const dir = newFolder();
  genie(dir, "play", experiment, "--episodes", "1", "--trace", "fight.json", ...flags);
  genie(dir, "replay", "fight.json");
  return {
    dir,
    url: pathToFileURL(join(dir, "fight.html")).href,
    trace: JSON.parse(readFileSync(join(dir, "fight.json"), "utf8")),
    explain: (tick, npc) => explained(dir, "fight.json", tick, npc),
  };
}

export const scrubber = (page) => page.getByRole("slider", { name: "Tick" });
export const tickOf = async (page) => Number(await scrubber(page).inputValue());
export const picker = (page) => page.getByRole("combobox", { name: "NPC" });
export const explanation = (page) => page.getByRole("region", { name: "Explanation" }).textContent();
export const picture = (page) => page.locator(".rp-map").evaluate((canvas) => canvas.toDataURL());
