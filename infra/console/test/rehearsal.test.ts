// Rehearsing a configuration, and resubmitting what it changes.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { agree, button, region, row, sees, signIn } from "./browser";
import { Cluster, stop, until } from "./cluster";
import { scenesOn } from "./scene";

function configuration(destination: string, folder: string) {
  writeFileSync(join(folder, "units-2030.csv"), "PCE,piece\nKGM,gram\n");
  return `lease: 3s
shutdown_grace: 1s
tables:
  units: units-2030.csv
job_types:
  to-mes:
    processor: http
    url: "${destination}"
    map: '{number, unit: lookup("units"; .unit)}'
  stock: {processor: http, url: "${destination}", map: '{count}'}
`;
}

const cluster = new Cluster({ configuration, otherNodes: [] });
const scene = scenesOn(cluster);

const running = () => readFile(join(cluster.folder, "jobledger.yaml"), "utf8");
const box = (page: Page) => page.getByRole("textbox", { name: "Configuration" });
const file = (name: string, buffer: Buffer) => ({ name, mimeType: "text/plain", buffer });

async function delivered(type: string, queue: string, payload: object): Promise<string> {
  const id = await cluster.submit(type, queue, JSON.stringify(payload));
  await cluster.reaches(id, "SUCCEEDED");
  return id;
}

async function prepare(page: Page, queues: string, text: string) {
  await page.getByRole("link", { name: "Rehearsal" }).click();
  await page.getByLabel("Queue begins with").fill(queues);
  await box(page).fill(text);
}

scene("an uploaded configuration and its table show what would change, and the result knows its text", async (page) => {
  const glue = await delivered("to-mes", "up:glue", { number: "GLUE", unit: "KGM" });
  await delivered("to-mes", "up:pump", { number: "PUMP", unit: "PCE" });
  await prepare(page, "up:", "");
  const saved = `\uFEFF# password: hunter2\n${await running()}`.replaceAll("\n", "\r\n");
  await page.getByLabel("Open a configuration").setInputFiles(file("new.yaml", Buffer.from(saved, "utf16le")));
  await button(page, "Rehearse").click();
  await sees(page, "0 of 2 jobs would change");
  await sees(page, "the node's own table of that name was used");
  assert.equal(await region(page, "Result").locator(".notice.good").count(), 0);

  await page
    .getByLabel("Add table files")
    .setInputFiles(file("units-2030.csv", Buffer.from("PCE;piece\r\nKGM;<i>kg</i>\r\n")));
  await sees(page, "You have changed the table files since");
  await button(page, "Rehearse").click();
  await sees(page.getByRole("alert"), /sent for the table "units-2030".*: units/);
  await page.getByLabel("units-2030.csv is the table").fill("units");
  await page.keyboard.press("Enter");
  await sees(page, "1 of 2 jobs would change");
  assert.equal(await page.getByText("out of date").count(), 0);
  const places = () =>
    Promise.all([
      page.locator("del", { hasText: "gram" }).boundingBox(),
      page.locator("ins", { hasText: "<i>kg</i>" }).boundingBox(),
    ]);
  const [left, right] = await places();
  assert.ok(left && right && left.y === right.y && left.x < right.x, "side by side");
  await page.setViewportSize({ width: 390, height: 800 });
  const [above, below] = await places();
  assert.ok(above && below && above.x === below.x && above.y < below.y, "one above the other");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);

  await page.getByRole("link", { name: glue.slice(-8) }).click();
  await region(page, "Timeline").waitFor();
  await page.goBack();
  await sees(page, "1 of 2 jobs would change");
  await box(page).fill((await box(page).inputValue()) + "# more");
  await sees(page, "You have changed the text since");
  assert.doesNotMatch(
    await page.evaluate<string>("JSON.stringify([localStorage, sessionStorage, history.state, location.href])"),
    /hunter2/,
  );

  await page.setViewportSize({ width: 1360, height: 900 });
  await button(page, "Sign out").click();
  await signIn(page, cluster.tokens.admin);
  await page.getByRole("link", { name: "Rehearsal" }).click();
  assert.equal(await box(page).inputValue(), "");
  assert.equal(await region(page, "Result").count(), 0);
});

scene("an error of the configuration leads to its line, and a bad file is refused by name", async (page) => {
  await prepare(page, "", (await running()).replace("processor: http\n", "procesor: http\n"));
  await button(page, "Rehearse").click();
  await button(page, "Go to line 7").click();
  const selected = await box(page).evaluate((area: HTMLTextAreaElement) =>
    area.value.slice(area.selectionStart, area.selectionEnd),
  );
  assert.equal(selected, "    procesor: http");
  await box(page).fill("tables: {}\njob_types:\n  a: b: c\n");
  await button(page, "Rehearse").click();
  await button(page, "Go to line 3").waitFor();
  assert.equal(await region(page, "Result").count(), 0);

  await page.getByLabel("Open a configuration").setInputFiles(file("units.xlsx", Buffer.from("PK\x03\x04")));
  await sees(page, "units.xlsx is not text");
});

scene("a job that would fail is counted and marked, and its whole texts can be read", async (page) => {
  await delivered("to-mes", "fails:1", { number: "GLUE", unit: "KGM" });
  await prepare(page, "fails:", (await running()).replace("units-2030.csv", "{PCE: piece}"));
  await button(page, "Rehearse").click();
  await sees(page, "1 of 1 job would change (1 would fail)");
  await button(page, "Show whole texts").click();
  await sees(page.getByRole("group", { name: "After", exact: true }), /^fails: .*KGM/);
});

scene("an unknown job is shown with its reason, and never counted as unchanged", async (page) => {
  const id = await delivered("stock", "unknown:1", { count: 1 });
  await prepare(page, "unknown:", (await running()).replace("{count}", '{count, site: "${SITE}"}'));
  await button(page, "Rehearse").click();
  await sees(page, "0 of 1 job would change, and 1 could not be judged");
  await sees(row(page, id.slice(-8)), "has the variable SITE");
  assert.match(await region(page, "Counts").innerText(), /Unknown\s+1\s[^]*Unchanged\s+0/);
  assert.equal(await region(page, "Result").locator(".notice.good").count(), 0);

  await page.getByLabel("Queue begins with").fill("nothing:");
  await button(page, "Rehearse").click();
  await sees(page, "No job was rehearsed");
});

scene("a rehearsal shows its progress, says when it is partial, and goes on where it was stopped", async (page) => {
  const ids = await Promise.all(
    Array.from({ length: 205 }, (_, count) => cluster.submit("stock", `many:${count}`, JSON.stringify({ count }))),
  );
  for (const id of ids) await cluster.reaches(id, "SUCCEEDED");
  // The second page gets no answer, as on a large ledger.
  await page.route("**/graphql", async (route) => {
    if (!/^\{"query":"[^"]*query Rehearse.*"after":"/.test(route.request().postData() ?? "")) await route.continue();
  });
  await prepare(page, "many:", (await running()).replace("{count}", "{stock: .count}"));
  await button(page, "Rehearse").click();
  await sees(page, "200 of about 205 jobs");
  await button(page, "Stop").click();
  await sees(page, "Partial result: 200 of 200 jobs would change");
  await page.unrouteAll();
  await button(page, "Go on").click();
  await sees(page, /^205 of 205 jobs would change/);
  await button(page, "Show more").click();
  await sees(page, "The oldest 30 of 205");
});

scene(
  "what has changed is resubmitted once the node runs the new configuration, as its dry run showed",
  async (page) => {
    await delivered("to-mes", "again:a", { number: "A", unit: "KGM" });
    await delivered("to-mes", "again:a", { number: "A", unit: "PCE" });
    await delivered("to-mes", "again:b", { number: "B", unit: "PCE" });
    await delivered("to-mes", "other", { number: "C", unit: "KGM" });
    await prepare(page, "again:", "");
    await sees(page, "jobledger resubmit --changed --with-later --queue-prefix again: --dry-run");
    await button(page, "Resubmit what has changed").click();
    await sees(page, "Nothing to resubmit");
    await button(page, "Close").click();

    const { host } = new URL(cluster.url);
    await stop(cluster.node("front"));
    await cluster.reconfigure((text) => text.replace("units-2030.csv", "{PCE: piece, KGM: kg}"));
    await cluster.startNode("front", "--listen", host);
    await button(page, "Resubmit what has changed").click();
    const dialog = page.getByRole("dialog");
    await sees(dialog, "(as a later job)");
    await dialog.getByLabel("Reason").fill("wrong unit");
    await delivered("to-mes", "again:a", { number: "A2", unit: "PCE" });
    const before = cluster.delivered.length;
    await button(dialog, "Resubmit 2 jobs").click();
    await sees(dialog, "Nothing was done");
    await agree(page, "Resubmit 3 jobs");
    await until("the copies", () => cluster.delivered.length === before + 3);
    assert.deepEqual(
      cluster.delivered.slice(before).map((text) => JSON.parse(text) as unknown),
      [
        { number: "A", unit: "kg" },
        { number: "A", unit: "piece" },
        { number: "A2", unit: "piece" },
      ],
    );
  },
);
