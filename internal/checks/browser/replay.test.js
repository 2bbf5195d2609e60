import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFits, explained, genie, newFolder, open } from "./helpers.js";
import { explanation, gift, picker, picture, record, scrubber, tickOf } from "./replay-helpers.js";

const lastAttack = (trace) => trace.cues.findLast((cue) => ["shot", "blow", "alarm"].includes(cue.kind) && cue.by >= 0);

for (const arena of ["fps", "stealth", "rpg", "roguelike"]) {
  test(`${arena}: the scrubbed explanation equals the command line's`, async (t) => {
    const { url, trace, explain } = record(arena);
    const { by, tick: attack } = lastAttack(trace), tick = attack - (arena === "stealth" ? 8 : 0); // a catch ends the episode
    for (const dark of [false, true]) {
      const page = await open(t, url + "#tick=0", { dark });
      const first = await picture(page);
      await scrubber(page).fill(String(tick));
      assert.notEqual(await picture(page), first);
      if (dark) await assertFits(page, `replay-${arena}-overview`, { whole: true });
      await picker(page).selectOption(String(by));
      assert.equal(await explanation(page), explain(tick, by));
      await assertFits(page, `replay-${arena}-${dark ? "dark" : "light"}`, { whole: true });
      for (const npc of dark ? [] : new Set([by, trace.npcs.length - 1])) {
        await picker(page).selectOption(String(npc));
        for (const at of [0, trace.last_tick >> 1, trace.last_tick]) {
          await scrubber(page).fill(String(at));
          assert.equal(await explanation(page), explain(at, npc));
        }
      }
    }
  });
}

test("town: a villager's mind is shown as the command line words it, by day and night", async (t) => {
  const { url, trace, explain } = record("town", "--set", "rules.days=1");
  const npc = trace.npcs.findIndex((one) => one.ties), page = await open(t, url + "#tick=0");
  const brightness = () => page.locator(".rp-map").evaluate((map) => map.getContext("2d").getImageData(map.width / 2, map.height / 2 - 20, 40, 40).data.reduce((a, b) => a + b));
  const byDay = await brightness();
  await scrubber(page).fill("200");
  assert.ok(await brightness() < 0.9 * byDay);
  assert.equal(await page.locator(".rp-daytime").textContent(), "day 2, 02:00, night");
  assert.equal(await page.getByRole("combobox", { name: "Speed" }).inputValue(), "0.5");
  await picker(page).selectOption(String(npc));
  for (const tick of [0, 77, trace.last_tick]) {
    await scrubber(page).fill(String(tick));
    assert.equal(await explanation(page), explain(tick, npc));
  }
  assert.match(await explanation(page), /against[^]*Needs[^]*Emotions now[^]*Personality[^]*Opinions[^]*Recent actions/);
  assert.doesNotMatch(await page.locator("main").innerHTML(), />[^<]*player|title="[^"]*player/);
  await assertFits(page, "replay-town", { whole: true });
});

test("it plays, pauses, steps and picks by keyboard and by mouse", async (t) => {
  const { url, trace, explain } = record("stealth");
  const page = await open(t, url + "#tick=10");
  for (const [key, tick] of [["ArrowRight", 11], ["Shift+ArrowRight", 21], ["ArrowLeft", 20], ["End", trace.last_tick], ["Home", 0]]) {
    await page.keyboard.press(key);
    assert.equal(await tickOf(page), tick, key);
  }
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press(".");
  assert.equal(await explanation(page), explain(1, 1));
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: /^2 guard/ }).press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.equal(await explanation(page), explain(2, 2));

  await page.keyboard.press("Escape");
  await page.keyboard.press("Home");
  const box = await page.locator(".rp-map").boundingBox(), [width, height] = [trace.rows[0].length, trace.rows.length];
  const scale = Math.min(box.width / width, box.height / height), { x, y } = trace.npcs[3].body;
  await page.mouse.click(box.x + box.width / 2 + (x[1] / 100 + 0.5 - width / 2) * scale, box.y + box.height / 2 + (y[1] / 100 + 0.5 - height / 2) * scale);
  assert.equal(await explanation(page), explain(0, 3));
  const whole = await picture(page);
  await page.keyboard.press("+");
  await page.keyboard.press("+");
  assert.notEqual(await picture(page), whole);
  await assertFits(page, "replay-zoomed", { whole: true });

  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.querySelector("input[type=range]").valueAsNumber > 2);
  await page.getByRole("button", { name: "Pause" }).click();
  assert.equal(await explanation(page), explain(await tickOf(page), 3));
  await scrubber(page).fill(String(trace.last_tick - 10));
  await page.getByRole("combobox", { name: "Speed" }).selectOption("8");
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await tickOf(page), trace.last_tick);
});

test("a trace of the first release is explained by its numbers, as on the command line", async (t) => {
  const dir = newFolder();
  cpSync(new URL("../compatibility/testdata/first-release/trace.json", import.meta.url), join(dir, "old.json"));
  genie(dir, "replay", "old.json");
  const page = await open(t, pathToFileURL(join(dir, "old.html")).href + "#tick=30&npc=0");
  assert.match(await explanation(page), /not sees_player\? yes \(0 = 0\)/);
  assert.equal(await explanation(page), explained(dir, "old.json", 30, 0));
});

test("a negative feeling's bar runs left from the middle, and a positive one's right", async (t) => {
  const experiment = newFolder(), mind = join(experiment, "social.yaml");
  cpSync(gift, experiment, { recursive: true });
  writeFileSync(mind, readFileSync(mind, "utf8").replace("joy: {}", "joy: {}\n  hope: {rest: -0.5}\n  pride: {rest: 0.5}"));
  const page = await open(t, record(experiment).url + "#tick=1&npc=2");
  const bar = (text) => page.locator(".rp-feelings li", { hasText: text }).evaluate(({ style }) => ["--from", "--to"].map((end) => Number(style.getPropertyValue(end))));
  assert.deepEqual([await bar("hope -0.5"), await bar("pride 0.5")], [[0.25, 0.5], [0.5, 0.75]]);
  await assertFits(page, "replay-negative-feeling", { whole: true });
});

test("no label covers a person, and nothing lies over the map", async (t) => {
  const page = await open(t, record("town", "--set", "rules.days=1", "--set", "rules.villagers=30").url + "#tick=0&npc=3");
  // A label is the only text with an outline, and a person's disc the only place where a number is written.
  const { faults, labels, people } = await page.evaluate(() => {
    const context = document.querySelector(".rp-map").getContext("2d"), scrubber = document.querySelector("input[type=range]");
    const drawn = { faults: [], labels: 0, people: 0 }, radius = 12;
    for (let tick = 1; tick <= scrubber.max; tick += 4) {
      const labels = [], people = [];
      context.strokeText = (text, x, y) => labels.push({ text, x, y, half: context.measureText(text).width / 2 });
      context.fillText = (text, x, y) => /^\d+$/.test(text) && people.push({ text, x, y });
      scrubber.value = tick;
      scrubber.dispatchEvent(new Event("input"));
      for (const label of labels) {
        const covered = people.filter(({ x, y }) => Math.abs(x - label.x) < label.half + radius && Math.abs(y - label.y) < 5 + radius);
        drawn.faults.push(...covered.map(({ text }) => `${label.text} covers ${text} at tick ${tick}`));
      }
      drawn.labels += labels.length;
      drawn.people += people.length;
    }
    return drawn;
  });
  assert.deepEqual(faults, []);
  assert.ok(labels > 1000 && people > 1000, `${labels} labels and ${people} people`);
  const map = await page.locator(".rp-map").boundingBox();
  for (const part of [".rp-daytime", ".rp-zooms"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y + height <= map.y, part);
  }
});

test("a class named with markup, quotes or other scripts shows as text", async (t) => {
  const name = `</script><script>alert("x")</script> 'Страж' 兵`, experiment = join(newFolder(), "odd.json");
  writeFileSync(experiment, JSON.stringify({ arena: "fps", classes: { soldier: { count: 0 }, [name]: { like: "soldier" } } }));
  const { url, explain } = record(experiment);
  const page = await open(t, url + "#tick=30&npc=1");
  assert.ok((await explanation(page)).startsWith(`NPC 1: ${name}\n`));
  assert.equal(await explanation(page), explain(30, 1));
  assert.equal(await page.locator("script").count(), 3);
  await assertFits(page, "replay-odd-name", { whole: true });
});

test("the viewer mounts in a small box under a strict policy", async (t) => {
  const { trace, url, dir } = record("rpg"), { tick, by } = lastAttack(trace);
  const view = await (await open(t, url + "#tick=0")).locator("#view").textContent();
  const own = {
    "/": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="theme.css"><link rel="stylesheet" href="viewer.css">
      <input aria-label="Outside"><div id="box"></div><script type="module" src="host.js"></script>`,
    "/host.js": `import { mountReplay } from "./viewer.js";
      Object.assign(box.style, { width: "620px", height: "430px" });
      Object.assign(window, { view: ${view}, told: [], viewer: mountReplay(box, { onExplain: (path) => told.push(path) }) });
      viewer.load(view);`,
    "/theme.css": readFileSync(new URL("../../render/page/theme.css", import.meta.url)),
  };
  const server = createServer(({ url: path }, response) => {
    const type = { js: "text/javascript", css: "text/css" }[path.split(".")[1]] ?? "text/html";
    response.writeHead(200, { "Content-Type": type, "Content-Security-Policy": "default-src 'self'; img-src data:" });
    response.end(own[path] ?? readFileSync(new URL("../../ui/replay/assets" + path, import.meta.url)));
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  t.after(() => server.close().closeAllConnections());
  const page = await open(t, `http://127.0.0.1:${server.address().port}/`);
  await page.locator("#box[data-loaded='1']").waitFor();
  await scrubber(page).fill(String(tick));
  await assertFits(page, "replay-small", { whole: true });
  await picker(page).selectOption(String(by));
  await assertFits(page, "replay-small-chosen", { whole: true });
  assert.deepEqual(await page.locator("#box").evaluate((box) => [box.scrollWidth, box.scrollHeight]), [620, 430]);

  const [{ class: className, decision }] = JSON.parse(genie(dir, "replay", "fight.json", "--tick", String(tick), "--npc", String(by), "--json")).explanations;
  const path = { className, steps: decision.steps.map(({ line, holds }) => ({ line, holds })), action: decision.action };
  assert.deepEqual(await page.evaluate(() => told), [path]);
  await page.getByRole("textbox", { name: "Outside" }).press("Home");
  await page.evaluate(() => viewer.load(structuredClone(view)));
  assert.deepEqual([await page.locator("#box").getAttribute("data-loaded"), await tickOf(page), await picker(page).inputValue()], ["2", tick, String(by)]);
  await page.getByRole("button", { name: "Close the explanation" }).click();
  assert.deepEqual(await page.evaluate(() => told), [path, null]);
  await page.getByRole("button", { name: "Play" }).click();
  await page.evaluate(() => viewer.load(view));
  assert.ok(await page.getByRole("button", { name: "Pause" }).isVisible());
  assert.equal(await page.evaluate(() => (viewer.destroy(), box.childElementCount)), 0);
});
