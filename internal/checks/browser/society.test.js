import assert from "node:assert/strict";
import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadedSince, loads, openWorkbench, read, save } from "./workbench-helpers.js";
import { assertFits, genie } from "./helpers.js";

const button = (page, name) => page.locator("#editors").getByRole("button", { name, exact: true });
const field = (page, label) => page.locator("#society").getByLabel(label, { exact: true });
const section = (page, title) => page.locator("#sections").getByRole("button", { name: title }).click();
const entry = (page, name) => page.locator("#entries").getByRole("button", { name }).first().click();

async function enter(page, label, text) {
  await field(page, label).fill(text);
  await page.keyboard.press("Enter");
}

const experiment = `arena: town
rules: {days: 1}
classes:
  villager: {mind: social.yaml}
people:
  ann:   # she
    job:   farmer
    ties:
      bob: {roles: {friend: 0.5}}
  bob: {}
endings:
  close: {from: ann, to: bob, when: {is.friend: true}}
`;
const mind = `mind: social
personality:
  bold: {of: {extraversion: 0.7}}  # mine
emotions:
  joy: {rest: 0.1 * bold}
actions:
  chat: {does: joke, receiver: {joy: 0.1}}
own_role: self
tie_role: friend
roles:
  self: {}
  # dear
  friend: {actions: [chat]}
`;
const openCouple = (t) => openWorkbench(t, "town", {
  prepare: (dir) => {
    writeFileSync(join(dir, "experiment.yaml"), experiment);
    writeFileSync(join(dir, "social.yaml"), mind);
  },
});

test("people, ties and actions made in the forms pass genie check, and undo goes back past the save", async (t) => {
  const { page, dir } = await openCouple(t);
  await enter(page, "New person", "<b>Cy");
  await field(page, "job").selectOption("guard");
  await field(page, "traits openness, slider").press("ArrowRight");
  await enter(page, "Add to ties", "ann");
  await enter(page, "Add to ties ann roles", "freind");
  await field(page, "ties ann roles freind field").getByText('did you mean "friend"?').waitFor();
  await field(page, "Remove ties ann roles freind").click();
  for (const [role, strength, weight] of [["friend", "0.5", "0.6"], ["self", "-0.3", "0.4"]]) {
    await enter(page, "Add to ties ann roles", role);
    await field(page, `ties ann roles ${role} strength`).fill(strength);
    await field(page, `ties ann roles ${role} weight`).fill(weight);
  }
  assert.equal(await field(page, "ties ann strength").textContent(), "0.18");
  await section(page, "Actions");
  await field(page, "hours").fill("2");
  await page.getByText("Not saved: social.yaml").waitFor();
  await page.keyboard.press("Control+z");
  await page.getByText("Not saved: experiment.yaml").waitFor();
  assert.equal(await field(page, "hours").inputValue(), "");
  await enter(page, "New action", "sulk");
  await field(page, "does").selectOption("mope");
  await enter(page, "Add to when", "joy");
  await field(page, "when joy").selectOption("between");
  await field(page, "when joy from").fill("-1");
  await page.locator(".heading").getByText("no role has the action sulk").waitFor();
  await section(page, "Roles");
  await enter(page, "Add to actions", "sulk");
  await save(page);
  assert.match(genie(dir, "check", "."), /is valid/);
  assert.equal(read(dir, "social.yaml"), mind.replace("own_role", "  sulk: {does: mope, when: {joy: [-1, 1]}}\nown_role").replace("self: {}", "self: {actions: [sulk]}"));
  assert.match(read(dir, "experiment.yaml"), /ann: {3}# she\n {4}job: {3}farmer.*"<b>Cy":.*openness: 0.01/s);
  assert.equal(await page.locator("#society b").count(), 0);
  while (await page.locator("#undo").isEnabled()) await page.keyboard.press("Control+z");
  await save(page);
  assert.deepEqual([read(dir, "experiment.yaml"), read(dir, "social.yaml")], [experiment, mind]);
});

test("a rename carries its references, a removal says what is left, and the YAML keeps in step", async (t) => {
  const { page, dir } = await openCouple(t);
  for (const [title, name, next] of [["People", "bob", "rob"], ["Roles", "friend", "pal"], ["Traits", "bold", "brave"]]) {
    await section(page, title);
    await entry(page, name);
    await enter(page, "Rename", next);
    await button(page, next).waitFor();
  }
  await page.getByRole("tab", { name: "YAML" }).click();
  await page.waitForFunction(() => document.querySelector("#source").value.includes("brave"));
  await page.locator("#source").fill((await page.locator("#source").inputValue()).replace("0.7", "0.25"));
  await page.getByRole("tab", { name: "Society" }).click();
  await page.locator("#layers .weight", { hasText: "0.25" }).waitFor();
  await field(page, "of extraversion").fill("0.5");
  await save(page);
  const renamed = (text) => text.replaceAll("bob", "rob").replaceAll("friend", "pal").replaceAll("bold", "brave").replace("0.7", "0.5");
  assert.deepEqual([read(dir, "experiment.yaml"), read(dir, "social.yaml")], [renamed(experiment), renamed(mind)]);

  await section(page, "People");
  await button(page, "Remove").click();
  await page.locator(".note", { hasText: "rob is gone" }).getByRole("button", { name: "Endings: close" }).click();
  assert.equal(await field(page, "1 to").inputValue(), "rob");
  await section(page, "People");
  assert.equal(await page.locator("#entry .card").count(), 0);
});

test("a scenario shows its endings, and every section fits", async (t) => {
  const { page } = await openWorkbench(t, "town", {
    prepare: (dir) => {
      cpSync(new URL("../../../examples/love-triangle", import.meta.url), dir, { recursive: true });
      writeFileSync(join(dir, "experiment.yaml"), read(dir, "experiment.yaml").replace(/days: \d+/, "days: 1"));
    },
  });
  await page.locator("#endings:not(.stale) b").first().waitFor();
  const shares = await page.locator("#endings b").allTextContents();
  assert.equal(shares.reduce((sum, share) => sum + parseInt(share), 0), 100);
  for (const name of ["Another episode", "Previous episode"]) {
    const before = await loads(page);
    await page.getByRole("button", { name }).click();
    await loadedSince(page, before);
  }
  for (const title of await page.locator("#sections button").allTextContents()) {
    await section(page, title);
    if (title !== "Other") await page.locator("#entries button").nth(1).click();
    await assertFits(page, `workbench-society-${title.toLowerCase()}`, { whole: true });
    assert.ok(await page.locator("#entry").evaluate((pane) => pane.scrollWidth <= pane.clientWidth), title);
  }
});

test("a village's people are shown, and cannot be changed", async (t) => {
  const { page } = await openWorkbench(t, "town", {
    set: ["classes.villager.mind=social", "rules.days=1"],
    prepare: (dir) => {
      genie(dir, "village", "--founders", "8", "--years", "5", "--out", "fenwick");
      appendFileSync(join(dir, "experiment.yaml"), "village: fenwick\n");
    },
  });
  await page.getByText("so they are read-only").waitFor();
  assert.ok(await field(page, "name").isDisabled());
  assert.notEqual(await field(page, "name").inputValue(), "");
  await assertFits(page, "workbench-society-village", { whole: true });
});
