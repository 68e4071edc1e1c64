// Pages that are worked without a pointer: every control is reached by Tab, and shows that it has the focus.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { button, region, row, sees } from "./browser";
import { Cluster } from "./cluster";
import { scenesOn } from "./scene";

const units = Array.from({ length: 25 }, (_, i) => `U${i + 10}: unit`).join(", ");
const configuration = (destination: string) => `
lease: 3s
shutdown_grace: 1s
tables:
  units: {${units}}
job_types:
  to-mes: {processor: http, url: "${destination}", map: '{count}'}
  readings: {processor: http, url: "${destination}", expect: {every: 1h}}
`;

const cluster = new Cluster({ configuration, otherNodes: [] });
const scene = scenesOn(cluster);

const maxStops = 80;
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

async function tabTo(control: Locator) {
  await control.waitFor();
  for (let stop = 0; stop < maxStops; stop++) {
    await control.page().keyboard.press("Tab");
    const { here, marked } = await control.evaluate((element) => ({
      here: element === document.activeElement,
      marked: getComputedStyle(element.closest("label.button") ?? element).outlineStyle !== "none",
    }));
    if (!here) continue;
    assert.ok(marked, `${control.toString()} does not show its focus`);
    return;
  }
  assert.fail(`Tab does not reach ${control.toString()}`);
}

async function press(control: Locator) {
  await tabTo(control);
  await control.page().keyboard.press("Enter");
}

async function open(page: Page, name: string) {
  await press(link(page, name));
  await page.getByRole("heading", { name, level: 1 }).waitFor();
  await page.locator("main:focus").waitFor();
}

scene("a rehearsal is written, corrected, read and followed up by keyboard", async (page) => {
  await cluster.reaches(await cluster.submit("to-mes", "keys:1", '{"count":1}'), "SUCCEEDED");
  await open(page, "Rehearsal");
  await tabTo(page.getByLabel("Open a configuration"));
  await tabTo(page.getByRole("textbox", { name: "Configuration" }));
  await page.keyboard.insertText("job_types:\n  to-mes: a: b\n");
  await tabTo(page.getByLabel("Queue begins with"));
  await page.keyboard.type("keys:");
  await press(button(page, "Rehearse"));

  await press(button(page, "Go to line 2"));
  await page.keyboard.insertText(`  to-mes: {processor: http, url: "${cluster.url}", map: '{stock: .count}'}`);
  await press(button(page, "Rehearse"));
  await sees(page, "1 of 1 job would change");
  await press(button(page, "Show whole texts"));
  await tabTo(page.getByRole("group", { name: "After", exact: true }));

  await press(button(page, "Resubmit what has changed"));
  await sees(page.getByRole("dialog"), "Nothing to resubmit");
  await page.keyboard.press("Escape");
  await button(page, "Resubmit what has changed").and(page.locator(":focus")).waitFor();
});

scene("the configuration's history is paged by keyboard", async (page) => {
  await open(page, "Configuration");
  const version = region(page, "Version 1");
  await press(button(version, "Next"));
  await sees(version, "[U34]");
  await press(button(version, "Previous"));
  await sees(version, "job_types.to-mes.map");
  await press(link(page, "Rehearse a change"));
  await region(page, "What to rehearse").waitFor();
});

scene("an expectation leads to its jobs by keyboard", async (page) => {
  const id = await cluster.submit("readings", "meter", "1");
  await open(page, "Expectations");
  await press(link(page, "readings"));
  await row(page, id.slice(-8)).waitFor();
  await sees(page, "1 matching job");
});
