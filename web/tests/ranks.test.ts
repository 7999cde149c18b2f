import { expect } from "@playwright/test";
import { played, scores, test } from "./support/fixtures.ts";

test("a melee's page ranks by the API's totals", async ({ page, api }) => {
  const { path, result } = await played(api, { bots: ["sample/duck", "sample/walls", "sample/spinner"], rounds: 5 });
  await page.goto(path);
  await expect(scores(page)).toBeVisible();

  const best = result.bots.toSorted((a, b) => b.score.total - a.score.total);
  expect(best.map(({ rank }) => rank)).toEqual([1, 2, 3]);
  await expect(scores(page).locator("td.rank")).toHaveText(["1", "2", "3"]);
  await expect(scores(page).getByRole("rowheader")).toContainText(best.map(({ name }) => name));
  const totals = await scores(page).locator("td.total").allTextContents();
  expect(totals.map((text) => Number(text.replace(/\D/g, "")))).toEqual(
    best.map(({ score }) => Math.round(score.total)),
  );
});
