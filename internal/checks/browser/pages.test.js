// Every kind of page, in every browser. All but the workbench are opened from file://, in a folder whose name needs escaping.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browserNames } from "./browsers.js";
import { assertFits, explained, genie, newFolder, open } from "./helpers.js";
import { explanation, gift, picker, picture, scrubber, tickOf } from "./replay-helpers.js";
import { openWorkbench, read } from "./workbench-helpers.js";

const dir = join(newFolder(), "my games #1 100% é");
mkdirSync(dir);
const urlOf = (path) => pathToFileURL(join(dir, path)).href;
const small = ["population=8", "generations=2", "episodes=2", "evaluate.episodes=20"].flatMap((set) => ["--set", set]);

for (const [name, experiment] of [["fight", "stealth"], ["story", gift]]) {
  genie(dir, "play", experiment, "--episodes", "1", "--trace", name + ".json");
  genie(dir, "replay", name + ".json");
}
genie(dir, "run", "fps", "--out", "sweep", ...small, "--set", "sweep.player.skill=0.2,0.8");
genie(dir, "report", "sweep/run-000", "sweep/run-001", "--out", "beside");
genie(dir, "adapt", "fps", "--win-rate", "60%", "--ladder", "none", "--scenario", "steady", "--encounters", "10", "--playthroughs", "2", "--out", "adapt");
genie(dir, "village", "--founders", "20", "--years", "40", "--out", "village");
try {
  genie(dir, "tune", "fps", "--win-rate", "easy=80%,hard=40%", "--episodes", "40", "--out", "ladder");
} catch (error) {
  if (error.status !== 1) throw error; // a missed target still writes its folder
}

const button = (page, name) => page.getByRole("button", { name, exact: true });

// Checks that the right arrow steps, and that Space plays and pauses.
async function assertKeysWork(page, after) {
  const before = await tickOf(page);
  await page.keyboard.press("ArrowRight");
  assert.equal(await tickOf(page), before + 1, after);
  for (const name of ["Pause", "Play"]) {
    await page.keyboard.press(" ");
    assert.ok(await button(page, name).isVisible(), `no ${name} button after ${after}`);
  }
}

for (const browser of browserNames) {
  test(`${browser}: a replay draws, explains and plays to its end`, async (t) => {
    const page = await open(t, urlOf("fight.html") + "#tick=0", { browser });
    const first = await picture(page);
    await scrubber(page).fill("50");
    await picker(page).selectOption("0");
    assert.notEqual(await picture(page), first);
    assert.equal(await explanation(page), explained(dir, "fight.json", 50, 0));
    await assertFits(page, `${browser}-replay`, { whole: true });
    const last = Number(await scrubber(page).getAttribute("max"));
    await scrubber(page).fill(String(last - 3));
    await page.keyboard.press(" ");
    await page.getByText(`tick ${last},`).waitFor();
  });

  test(`${browser}: a replay's keys work after a click on any control`, async (t) => {
    const page = await open(t, urlOf("fight.html") + "#tick=5", { browser }), speed = page.getByRole("combobox", { name: "Speed" });
    await speed.selectOption("0.25");
    for (const name of ["Step forward", "Step back", "Zoom in", /^2 guard/, "Close the explanation"]) {
      await button(page, name).click();
      await assertKeysWork(page, String(name));
    }
    for (const list of [speed, picker(page)]) {
      const chosen = await list.inputValue();
      await list.dispatchEvent("pointerdown"); // a whole click opens a menu that is outside the page
      await list.focus();
      await assertKeysWork(page, "a list");
      assert.equal(await list.inputValue(), chosen);
    }

    await button(page, "Play").focus();
    await page.keyboard.press("Tab");
    const before = await tickOf(page);
    await page.keyboard.press(" ");
    assert.equal(await tickOf(page), before - 1, "Space presses a button that was reached by Tab");
  });

  test(`${browser}: a story's web is drawn, and its keys work after a click`, async (t) => {
    const page = await open(t, urlOf("story.html") + "#tick=1", { browser }), checkbox = page.getByRole("checkbox");
    const [first, second] = await page.locator(".rp-disc").evaluateAll((discs) => discs.map((disc) => disc.getBoundingClientRect().x));
    assert.ok(Math.abs(first - second) > 50, "the people are spread out");
    await assertFits(page, `${browser}-web`, { whole: true });
    for (const control of [checkbox, button(page, "Show the map"), button(page, "Show the web of ties")]) {
      await control.click();
      await assertKeysWork(page, String(control));
    }
    assert.ok(await checkbox.isChecked());
  });

  test(`${browser}: each kind of report shows its plots`, async (t) => {
    for (const folder of ["sweep", "sweep/run-000", "beside", "ladder", "adapt"]) {
      const page = await open(t, urlOf(folder + "/report.html"), { browser });
      assert.ok(await page.getByRole("heading", { name: "What happened" }).isVisible(), folder);
      assert.ok((await page.locator(".plot svg").first().boundingBox()).height > 100, folder);
      await assertFits(page, `${browser}-report-${folder.replace("/", "-")}`);
    }
  });

  test(`${browser}: a village's page finds a villager`, async (t) => {
    const villager = JSON.parse(readFileSync(join(dir, "village", "village.json"), "utf8")).villagers.at(-1);
    const page = await open(t, urlOf("village/report.html"), { browser });
    await page.getByRole("searchbox").fill(`#${villager.id}`);
    await page.locator(`a[href="#villager-${villager.id}"]`).first().click();
    await page.getByText(new RegExp(`^#${villager.id}, `)).waitFor();
    await assertFits(page, `${browser}-village`);
  });
}

// The workbench's own tests use Chromium.
test("firefox: the workbench opens, edits a tree, undoes and saves", async (t) => {
  const tree = (limit) => `if: health < ${limit}\nthen: flee\nelse: attack\n`;
  const { page, dir } = await openWorkbench(t, "fps", { browser: "firefox", prepare: (dir) => writeFileSync(join(dir, "soldier.yaml"), tree("0.5")) });
  const shows = (text) => page.waitForFunction((text) => [...document.querySelectorAll("textarea")].some((box) => box.value === text), text);
  async function type(digit) {
    await page.locator(".node textarea").first().click();
    await page.keyboard.press("End");
    await page.keyboard.type(digit);
    await page.getByText("Not saved").first().waitFor();
  }

  await type("1");
  await shows("health < 0.51");
  await page.keyboard.press("Control+z");
  await shows("health < 0.5");
  await page.getByText("All saved").waitFor();
  await type("2");
  await page.keyboard.press("Control+s");
  await page.getByText("All saved").waitFor();
  assert.equal(read(dir, "soldier.yaml"), tree("0.52"));
});
