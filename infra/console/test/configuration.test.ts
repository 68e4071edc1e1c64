// The configuration's history, and expected messages.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { region, row, sees, signIn } from "./browser";
import { Cluster } from "./cluster";
import { scenesOn } from "./scene";

const first = (destination: string) => `
lease: 3s
shutdown_grace: 1s
tables:
  units: {PCE: piece, KGM: gram, LTR: litre}
job_types:
  to-mes:
    processor: http
    url: "${destination}?token=first-secret"
    map: |
      {
        unit: lookup("units"; .unit)
      }
  readings: {processor: http, url: "${destination}", expect: {every: 2s}}
  prices: {processor: http, url: "${destination}", expect: {cron: "0 10 29 2 *", zone: Europe/Rome}}
`;

const cluster = new Cluster({ configuration: first, otherNodes: [] });
const scene = scenesOn(cluster);
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const setting = (page: Page, hasText: string) => region(page, "Version 2").getByRole("listitem").filter({ hasText });

scene("the history shows who brought each version, which nodes run it and what it changed", async (page) => {
  await link(page, "Configuration").click();
  await sees(region(page, "Version 1"), "The first version on record");
  await sees(region(page, "Version 1"), "Not stated");

  await cluster.reconfigure((text) =>
    text
      .replace("KGM: gram, LTR: litre", "KGM: <b>kg</b>, MTR: metre")
      .replace("first-secret", "second-secret")
      .replace("unit: lookup", "uom: lookup"),
  );
  await cluster.startNode("second", "--changed-by", "deployer", "--change-reason", "wrong unit");
  const latest = region(page, "Version 2");
  await sees(latest, "5 differences from version 1");
  for (const text of ["deployer", "wrong unit", /^second, run by /, /^Running$/, "jobledger.yaml"])
    await sees(latest, text);
  await sees(region(page, "Version 1"), "Still running");
  await sees(setting(page, "tables.units[KGM]"), "gram → <b>kg</b>");
  await sees(setting(page, "tables.units[LTR]"), "Removed");
  await sees(setting(page, "tables.units[MTR]"), "Added");
  await sees(setting(page, "to-mes.map").locator("ins"), "uom: lookup");
  await sees(setting(page, "to-mes.url"), "Hidden part changed");
  assert.doesNotMatch(await page.locator("main").innerText(), /-secret/);
});

scene(
  "a viewer is told that values are kept from them, and why they cannot rehearse",
  async (page) => {
    await link(page, "Configuration").click();
    await sees(page, "Your role sees which settings changed, but not their values");
    await sees(region(page, "Version 1"), "job_types.to-mes.url");
    assert.doesNotMatch(await page.locator("main").innerText(), /piece|PCE/);
    await link(page, "Rehearsal").click();
    await sees(page, "Your role does not read payloads");
  },
  { role: "viewer" },
);

scene(
  "a limited token is told why it has no history, and sees only its own expectations",
  async (page) => {
    await signIn(page, await cluster.token("create", "pricing", "--role", "operator", "--types", "prices"));
    await link(page, "Configuration").click();
    await sees(page, "Your token is limited to job types");
    await link(page, "Expectations").click();
    await sees(page, "Only your token's job types are listed");
    await row(page, "prices").waitFor();
    assert.equal(await row(page, "readings").count(), 0);
  },
  { role: null },
);

scene("a message that does not come is a warning on the overview, which goes when messages come", async (page) => {
  const warning = page.getByText("An expected message of readings has not come");
  await warning.waitFor();
  await link(page, "Open expectations").click();
  for (const text of ["Overdue", "every 2 s", "None known"]) await sees(row(page, "readings"), text);
  for (const text of ["Not due yet", "0 10 29 2 *", "Europe/Rome", /-02-29 /]) await sees(row(page, "prices"), text);

  await link(page, "Overview").click();
  await warning.waitFor();
  const arrivals: Promise<string>[] = [];
  const sender = setInterval(() => arrivals.push(cluster.submit("readings", "meter", "1")), 300);
  try {
    await warning.waitFor({ state: "detached" });
    await link(page, "Expectations").click();
    await sees(row(page, "readings"), "Not overdue");
    assert.equal(await row(page, "readings").getByText("None known").count(), 0);
  } finally {
    clearInterval(sender);
    await Promise.all(arrivals);
  }
});
