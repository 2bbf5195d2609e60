import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFits, genie, newFolder, open } from "./helpers.js";

test("a village's page finds a villager and follows the family", async (t) => {
  const dir = newFolder();
  genie(dir, "village", "--founders", "40", "--out", "v", "--set", `names.surnames=["</script><b>x"]`);
  const { villagers } = JSON.parse(readFileSync(join(dir, "v", "village.json"), "utf8"));
  const child = villagers.findLast((p) => p.mother_id);
  const page = await open(t, pathToFileURL(join(dir, "v", "report.html")).href);
  await page.getByText(`${villagers.length} of ${villagers.length} villagers`).waitFor();
  assert.equal(await page.locator(".matches a").count(), 100);

  await page.getByRole("searchbox").fill(`#${child.id}`);
  await page.locator(".matches a").click();
  await page.getByText(child.dialogue[0].answer).waitFor();
  await page.locator(`.kin a[href="#villager-${child.mother_id}"]`).click();
  await page.getByText(villagers[child.mother_id - 1].dialogue[0].answer).waitFor();
  assert.equal(await page.locator("#stage b").count(), 0);
  await assertFits(page, "village");
});

test("a village's page ignores accents, marks who is shown, and goes back", async (t) => {
  const dir = newFolder();
  genie(dir, "village", "--founders", "6", "--years", "0", "--out", "v", "--set", "names.female=[Zoë]");
  const page = await open(t, pathToFileURL(join(dir, "v", "report.html")).href);
  await page.getByRole("searchbox").fill("zoe");
  await page.getByText("3 of 6 villagers").waitFor();

  await page.locator(".matches a").last().click();
  await page.getByText(/^#5, /).waitFor();
  assert.equal(await page.locator(".matches [aria-current]").getAttribute("href"), "#villager-5");
  await page.goBack();
  await page.getByText(/^#1, /).waitFor();
});

test("a village that died out has a page without the dead", async (t) => {
  const dir = newFolder();
  genie(dir, "village", "--founders", "1", "--years", "200", "--living-only", "--out", "v", "--set", "newcomers.chance=0");
  const page = await open(t, pathToFileURL(join(dir, "v", "report.html")).href);
  await page.getByText("Nobody is left.").waitFor();
});
