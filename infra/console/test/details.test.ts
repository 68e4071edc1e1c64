// What a job's page reads, and words that must hold beside an outage, a waiting file or a limited token.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { agree, button, region, row, sees, signIn } from "./browser";
import { Cluster } from "./cluster";
import { scenesOn } from "./scene";

const configuration = (destination: string, folder: string) => `
lease: 3s
shutdown_grace: 1s
job_types:
  in: {processor: route, then: [{type: to-mes}]}
  to-mes: {processor: http, url: "${destination}", attempts: 1, map: '{number: .part}'}
  away: {processor: exec, command: [sh, -c, "exit 75"]}
sources:
  inbox: {url: "file://${folder}/inbox", type: in}
`;

const cluster = new Cluster({ configuration, otherNodes: [] });
const scene = scenesOn(cluster);
const open = (page: Page, address: string) => page.goto(`${cluster.url}/#/${address}`);

scene("a job's page reads each version of the payload once, however many cards show it", async (page) => {
  const id = await cluster.block("once", '{"part":"BROKEN"}');
  const versionsRead: (string | null)[] = [];
  page.on("request", (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.endsWith("/payload")) versionsRead.push(searchParams.get("version"));
  });
  const shows = (text: string) =>
    Promise.all([sees(page.getByLabel("Mapped payload"), text), sees(region(page, "Contents"), text)]);
  await open(page, `job?id=${id}`);
  await shows("BROKEN");
  assert.deepEqual(versionsRead, ["1"]);

  await button(page, "Edit").click();
  await page.locator("dialog textarea").fill('{"part":"PUMP"}');
  versionsRead.length = 0;
  await agree(page, "Save and restart", "a typo");
  await shows("PUMP");
  await sees(region(page, "Payload versions"), "BROKEN");
  assert.deepEqual(versionsRead, ["2"]);
});

scene("a job links to the version of the configuration that it ran under", async (page) => {
  const id = await cluster.block("version", '{"part":"BROKEN"}');
  await cluster.reconfigure((text) => text.replace("attempts: 1", "attempts: 2"));
  await cluster.startNode("second", "--roles", "api");
  await open(page, `job?id=${id}`);
  await sees(region(page, "Details"), "Version 1");
  assert.equal(await region(page, "Details").getByText("Priority").count(), 0);
  await page.getByRole("link", { name: "Version 1" }).click();
  await sees(region(page, "Version 1"), "Still running");
  assert.equal(await region(page, "Version 2").count(), 0);
  await page.getByRole("link", { name: "All versions" }).click();
  await sees(region(page, "Version 2"), "Latest");
  for (const version of ["3", "x"]) {
    await open(page, `configuration?version=${version}`);
    await sees(page, `There is no version “${version}”`);
  }
});

scene("a job whose tries met an outage says why they are not counted", async (page) => {
  await open(page, `job?id=${await cluster.submit("away", "outage", "{}", "&priority=high")}`);
  await sees(region(page, "Timeline"), "Attempt 1 started");
  await sees(region(page, "Details"), "Tries during an outage do not count");
  await sees(region(page, "Details"), "High");
});

scene("a folder whose files wait behind a broken one is not called healthy", async (page) => {
  await open(page, "channels");
  await sees(row(page, "inbox"), "Healthy");
  await writeFile(join(cluster.folder, "inbox", "half.xml"), "<order><item>");
  await sees(row(page, "inbox"), "No message since its latest error");
  assert.equal(await row(page, "inbox").getByText("Healthy").count(), 0);
});

scene(
  "a limited token is not told that a type has no route, when it only cannot see the route",
  async (page) => {
    await signIn(page, await cluster.token("create", "mes", "--role", "viewer", "--types", "to-mes"));
    await page.getByRole("link", { name: "Flows" }).click();
    await sees(page, "Without a route to or from another type that you see");
  },
  { role: null },
);

scene("the overview says which jobs it does not count as waiting", async (page) => {
  await cluster.block("alone", '{"part":"BROKEN"}');
  await sees(region(page, "Stuck queues"), "apart from any that failed or is being retried");
});
