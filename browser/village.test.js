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
