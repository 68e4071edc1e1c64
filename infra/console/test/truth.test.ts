// Nothing on screen is untrue: the overview's verdict, names that are nearly right, late reports, and wordings.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { agree, button, region, row, sees, signIn } from "./browser";
import { Cluster, program, start, stop, until } from "./cluster";
import { Link } from "./link";
import { scenesOn } from "./scene";

const erp = await Link.open();
let destinationUrl = "";
const cluster = new Cluster({
  otherNodes: ["node-a"],
  configuration: (destination, folder) => {
    destinationUrl = destination;
    return `
lease: 3s
shutdown_grace: 1s
job_types:
  to-mes: {processor: http, url: "${destination}", attempts: 1}
  orders: {processor: http, url: "${destination}", attempts: 1, queue: {json: order}}
  to-erp: {processor: http, url: "${erp.url}", resources: [erp]}
  exits: {processor: exec, command: [sh, -c, "read status; exit $status"], attempts: 1}
  ping: {processor: exec, command: [cat], retention: 1s, archive: false}
  on-site:
    processor: exec
    agent: plant-7
    command: [sh, -c, "until [ -e ${folder}/go ]; do kill -0 $PPID || exit 1; sleep 0.1; done; echo ran >> ${folder}/ran"]
resources:
  erp: {concurrency: 4, rate: 100/s}
schedules:
  stocktaking: {cron: "0 2 29 2 *", zone: Europe/Rome, type: ping}
`;
  },
});
const scene = scenesOn(cluster);

const open = (page: Page, address: string) => page.goto(`${cluster.url}/#/${address}`);
const change = (mutation: string) => cluster.ask(`mutation { ${mutation} { position } }`);
const archive = (id: string) => change(`archiveJobs(ids: ["${id}"], reason: "tidy")`);
const green = "No queue is stuck";
const isGreen = async (page: Page) => (await page.locator(".verdict .good").count()) > 0;

/** Replaces fields of the node's answers, for faults that only a damaged database has. Go tests cover the node's side. */
function pretend(page: Page, fields: Record<string, unknown>) {
  return page.route("**/graphql", async (route) => {
    try {
      const { data } = (await (await route.fetch()).json()) as { data: Record<string, unknown> };
      for (const name of Object.keys(fields)) if (name in data) data[name] = fields[name];
      await route.fulfill({ json: { data } });
    } catch (error) {
      if (!page.isClosed()) await route.abort().catch(() => error);
    }
  });
}

scene("the verdict is not green while the answer is out of date", async (page) => {
  await sees(page, green);
  await page.context().setOffline(true);
  await sees(page, "It is not known whether a queue is stuck");
  await page.context().setOffline(false);
  await sees(page, green);
  await page.clock.install();
  await page.reload();
  await sees(page, green);
  await page.route("**/graphql", () => undefined); // it hangs, while the node is still reachable
  await until("the answer to age", async () => {
    await page.clock.fastForward(16_000);
    return !(await isGreen(page));
  });
});

scene("the verdict is not green while follow-ups cannot be made", async (page) => {
  await pretend(page, { channels: [{ name: "follow-ups", kind: "follow-ups", node: "front", health: "FAILING" }] });
  await sees(page, "Follow-ups cannot be made");
  assert.ok(!(await isGreen(page)));
});

scene("a failed rebuild is told from a stopped projection, which leaves the verdict unknown", async (page) => {
  const queues = { name: "queues", lagSeconds: 0, rebuilding: true, rebuildProgress: 0, generation: 1, error: "full" };
  await pretend(page, { projections: [{ ...queues, stopped: false }] });
  await sees(page, "The rebuild of queues has failed");
  await sees(page, green);
  await open(page, "projections");
  await sees(row(page, "Rebuild failed"), "Up to date");
  await pretend(page, { projections: [{ ...queues, stopped: true }] });
  await sees(row(page, "queues"), "Stopped");
  await open(page, "");
  await sees(page, "The projection of the queues has stopped");
  assert.ok(!(await isGreen(page)));
});

scene("a destination that is down is stuck, and its resource unavailable even when paused", async (page) => {
  await erp.cut();
  const id = await cluster.submit("to-erp", "invoices", "1");
  await sees(region(page, "Stuck queues"), "no connection to");
  await open(page, "resources");
  await sees(row(page, "erp"), "Unavailable");
  await change('pause(what: RESOURCE, name: "erp")');
  await sees(row(page, "Paused"), "Unavailable");
  await change('resume(what: RESOURCE, name: "erp")');
  await erp.join(destinationUrl);
  await cluster.reaches(id, "SUCCEEDED");
  await sees(row(page, "erp"), "No outage seen");
});

scene("each error code has its own row, and no queue's error speaks for another", async (page) => {
  const ids = [
    await cluster.submit("exits", "three", "3\n"),
    await cluster.submit("exits", "four", "4\n"),
    await cluster.block("left", '"BROKEN on the left"'),
    await cluster.block("right", '"BROKEN on the right"'),
  ];
  await sees(row(page, "three"), "exit status 3");
  await sees(row(page, "four"), "exit status 4");
  const shared = row(region(page, "Stuck queues"), /left.*right/);
  await sees(shared, "answered 422");
  assert.doesNotMatch(await shared.innerText(), /BROKEN/);
  for (const id of ids) await archive(id);
});

scene(
  "a limited token learns that its job is stuck behind another type's, and why it sees few queues",
  async (page) => {
    const head = await cluster.block("shared");
    await cluster.submit("exits", "shared", "0\n");
    await signIn(page, await cluster.token("create", "narrow", "--role", "viewer", "--types", "exits"));
    await sees(region(page, "Stuck queues"), "behind a job of another type");
    await archive(head);
    await sees(page, "No queue that you see is stuck");
    await open(page, "queues");
    await sees(page, "Your token is limited to exits");
  },
  { role: null },
);

scene("a material is found by a padded number, and offered for a lower-case or partial one", async (page) => {
  for (const queue of ["4711", "PUMP-12"]) await cluster.submit("to-mes", queue, "1");
  await open(page, "queue?name=000000000000004711");
  await page.getByRole("heading", { name: "4711", exact: true }).waitFor();
  for (const name of ["pump-12", "%20PUMP-12%20", "pump"]) {
    await open(page, `queue?name=${name}`);
    await page.getByRole("link", { name: "PUMP-12" }).click();
    await sees(page, "Jobs in order");
  }
});

scene("a job that its agent reports as done after a take-back runs again only if asked", async (page) => {
  const link = await Link.open();
  await link.join(cluster.url);
  const token = await cluster.token("create", "plant-7", "--role", "agent");
  const config = join(cluster.folder, "agent.yaml");
  await writeFile(config, "agent: {trust: commands}");
  async function startAgent(spool: string, url: string) {
    const flags = ["--url", url, "--token", token, "--data", join(cluster.folder, spool), "--listen", "127.0.0.1:0"];
    const args = ["agent", "--name", "plant-7", "--config", config, ...flags];
    cluster.nodes.set(spool, await start(await program(cluster.folder), args));
  }
  const runs = async () => (await readFile(join(cluster.folder, "ran"), "utf8").catch(() => "")).split("\n").length - 1;

  await startAgent("first", link.url);
  const id = await cluster.submit("on-site", "press", "1");
  await cluster.reaches(id, "RUNNING");
  await link.cut();
  await writeFile(join(cluster.folder, "go"), "");
  await until("the first run", async () => (await runs()) === 1);
  await sees(page.locator(".verdict"), "plant-7");
  assert.ok(!(await isGreen(page)));

  await startAgent("second", cluster.url);
  await open(page, "cluster");
  await sees(row(page, "plant-7"), "Name held by another spool");
  await stop(cluster.node("second"));
  await button(page, "Take jobs back").click();
  await agree(page, "Take back", "flooded");
  await open(page, "");
  await sees(region(page, "Stuck queues"), "may have run it");

  await link.join(cluster.url);
  await sees(region(page, "Stuck queues"), "has since reported that it succeeded");
  const operator = ["--url", cluster.url, "--token", cluster.tokens.operator];
  assert.match(await cluster.command("restart", id, "--again", "--dry-run", ...operator), /Would restart 1 job/);
  await assert.rejects(cluster.command("restart", id, ...operator), /would run it twice/);
  await button(page, "Restart").click();
  await sees(page, "Nothing to restart");
  await sees(page.getByRole("dialog"), "would run it twice");
  assert.equal(await runs(), 1);
  await button(page, "Run it a second time").click();
  await agree(page, "Restart 1 job");
  await cluster.reaches(id, "SUCCEEDED");
  assert.equal(await runs(), 2);
});

scene("a job that is only flagged is not called archived", async (page) => {
  const head = await cluster.block("flagged");
  await open(page, `job?id=${await cluster.submit("to-mes", "flagged", "2")}`);
  await button(page, "Archive").click();
  await agree(page, "Archive 1 job", "obsolete");
  await sees(page, "1 job flagged, to be archived when its turn comes");
  await sees(region(page, "Timeline"), "Flagged to be archived");
  await archive(head);
});

scene("a schedule and a queue whose jobs are forgotten are not said never to have had one", async (page) => {
  await change('runSchedule(name: "stocktaking")');
  await open(page, "schedules");
  await sees(row(page, "stocktaking"), "Succeeded");
  const queue = await row(page, "stocktaking").getByRole("link", { name: "stocktaking" }).getAttribute("href");
  await until("the run to be forgotten", async () => {
    await cluster.command("housekeeping", "run", "delete", "--url", cluster.url, "--token", cluster.tokens.admin);
    return (
      (await cluster.ask<{ jobs: { totalCount: number } }>('{ jobs(filter: {type: "ping"}) { totalCount } }')).jobs
        .totalCount === 0
    );
  });
  await sees(row(page, "stocktaking"), "No run is on record");
  await page.goto(`${cluster.url}/${queue ?? ""}`);
  await sees(page, "may have been forgotten");
});

scene("a pause of all nodes shows on each switch and schedule, beside its clock time", async (page) => {
  await change("pause(what: EXECUTOR)");
  await open(page, "cluster");
  for (const name of ["The executor on front", "The job type to-mes"]) {
    await sees(page.getByRole("switch", { name, checked: false }), "Held");
  }
  await sees(page.getByRole("switch", { name: "The poller on front", checked: true }), "On");
  await open(page, "schedules");
  await sees(row(page, "stocktaking"), /-02-29 02:00 Europe\/Rome/);
  await sees(row(page, "stocktaking"), "Paused with the executor on every node");
  await change("resume(what: EXECUTOR)");
});

scene("an emptied last page does not say that no refused message waits", async (page) => {
  for (let i = 0; i < 51; i++) await cluster.post("/api/jobs/orders", `{"ordre": ${i}}`);
  await open(page, "channels");
  await button(page, "Next").click();
  await until("the second page", async () => (await button(page, "Discard").count()) === 1);
  await button(page, "Discard").click();
  await agree(page, "Discard", "a test");
  await sees(page, "Nothing is left on this page");
  await page.getByRole("link", { name: "Go to the first page" }).click();
  await sees(page, "50 messages");
  await open(page, "");
  await sees(row(page, "Refused message discarded"), "orders from the-admin");
});

scene("a download that fails leaves no doubt about what was done", async (page) => {
  await cluster.submit("to-mes", "audited", "1");
  await open(page, "queue?name=audited");
  await button(page, "Audit export").click();
  await page.context().setOffline(true);
  await button(page.getByRole("dialog"), "Download").click();
  const alert = page.getByRole("dialog").getByRole("alert");
  await sees(alert, "does not answer");
  assert.doesNotMatch(await alert.innerText(), /may or may not/);
});

scene("legal holds have a badge and a list", async (page) => {
  await cluster.submit("to-mes", "evidence", "1");
  await change('holdQueue(name: "evidence", reason: "case 17")');
  await open(page, "queues");
  await sees(row(page, "evidence"), "Legal hold");
  await button(page, "Legal holds").click();
  await sees(row(region(page, "Legal holds"), "evidence"), "case 17");
});

scene("a changed limit and a new token are told with their values", async (page) => {
  await change('limitResource(name: "erp", concurrency: 2)');
  await open(page, "resources");
  await sees(row(page, "erp"), "From 4 at once, 100/s to 2 at once");
  await change('resetResource(name: "erp")');
  await cluster.token("create", "sap", "--role", "submitter", "--types", "orders");
  await open(page, "");
  await sees(row(page, "Limit changed"), "from 4 at once, 100/s to 2 at once");
  await sees(row(page, "Limit returned"), "from 2 at once to 4 at once, 100/s");
  await sees(row(page, "Token created"), "role submitter, only for orders");
});

scene("a node's crash stays in view after it restarts", async (page) => {
  await cluster.startNode("node-b");
  await open(page, "cluster");
  await sees(row(page, "node-b"), "Alive");
  await stop(cluster.node("node-b"), "SIGKILL");
  await sees(row(page, "node-b"), "Dead");
  await cluster.startNode("node-b");
  await sees(row(page, /node-b.*Alive/), "Died");
  await open(page, "");
  await sees(page, "1 node died in the last day, and came back");
});
