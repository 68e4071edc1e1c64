// The console in Chromium, against a real cluster. The tests share it, each with queues of its own.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { agree, button, region, row, sees, signIn } from "./browser";
import { Cluster, stop, until } from "./cluster";
import { scenesOn } from "./scene";

const cluster = new Cluster();
const scene = scenesOn(cluster);

const open = (page: Page, address: string) => page.goto(`${cluster.url}/#/${address}`);
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
// A copy brings up the panel of the flow, which links to the same queue.
const detailLink = (page: Page, name: string) => region(page, "Details").getByRole("link", { name, exact: true });

async function downloaded(page: Page, trigger: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger()]);
  return readFile(await download.path());
}

scene("a blocked queue is found from the overview, mended, and drains without a reload", async (page) => {
  let loads = 0;
  page.on("load", () => loads++);
  await sees(page, "No queue is stuck");
  const head = await cluster.block("gearbox", '{\r\n"part": "BROKEN", "serial": 12345678901234567890}');
  await cluster.submit("to-mes", "gearbox", '"second"');
  await cluster.submit("to-mes", "gearbox", '"third"');
  await sees(page, "2 jobs wait");
  await row(region(page, "Stuck queues"), "gearbox").getByRole("link", { name: "Inspect" }).click();
  await sees(row(page, "Head"), "Failed");

  await button(page, "Edit").click();
  const editor = page.getByRole("textbox", { name: "Payload" });
  await editor.fill((await editor.inputValue()).replace("BROKEN", "shaft"));
  await agree(page, "Save and restart", "wrong part");
  await row(page, "Succeeded").nth(2).waitFor();
  await sees(page, "Idle");
  assert.deepEqual(cluster.delivered, ['{\r\n"part": "shaft", "serial": 12345678901234567890}', '"second"', '"third"']);

  await link(page, head.slice(-8)).click();
  await sees(page.locator("del"), "BROKEN");
  await sees(page.locator("ins"), "shaft");
  await sees(region(page, "Contents"), "12345678901234567890");
  await sees(region(page, "Timeline"), "wrong part");
  await button(page, "Result").click();
  await sees(region(page, "Contents"), "accepted");
  assert.equal(loads, 0);
});

scene("a bulk archive counts first, needs a reason, and spares jobs that came after the count", async (page) => {
  const failed = await Promise.all(Array.from({ length: 53 }, (_, i) => cluster.block(`bulk-${i}`)));
  const behind = await cluster.submit("to-mes", "bulk-0", '"behind"');
  await link(page, "Jobs").click();
  await button(page, "More filters").click();
  await page.getByLabel("Queue begins with").fill("bulk-");
  await button(page, "Failed").click();
  await page.waitForURL((url) => url.hash.includes("queuePrefix=bulk-") && url.hash.includes("states=FAILED"));
  await page.reload();
  await sees(page, "53 matching jobs");
  await button(page, "Next").click();
  await until("the second page", async () => (await row(page, "bulk-").count()) === 3);

  await row(page, /bulk-(?!0)/)
    .getByRole("checkbox")
    .first()
    .check();
  await button(page, "Archive selected").click();
  await agree(page, "Archive 1 job", "a single one");
  await sees(page, "52 matching jobs");

  await button(page, "Archive all").click();
  await sees(page, "This releases 1 waiting job");
  assert.ok(await button(page, "Archive 52 jobs").isDisabled());
  const late = await cluster.block("bulk-late");
  await agree(page, "Archive 52 jobs", "obsolete");
  await sees(page, "1 matching job");
  for (const id of failed) await cluster.reaches(id, "ARCHIVED");
  await cluster.reaches(behind, "SUCCEEDED");
  assert.equal(await cluster.stateOf(late), "FAILED");
});

scene("markup in a payload, a queue's name, an error and a reason stays text", async (page) => {
  const markup = `<img src=x onerror=alert(1)><script>alert(2)</script>"'&amp;/../?#%`;
  const id = await cluster.block(markup, `<b onmouseover=alert(3)>BROKEN</b>${markup}`);
  const harmless = async () =>
    assert.equal(await page.locator("main :is(img, script, b), dialog :is(img, script, b)").count(), 0);
  await link(page, markup).click();
  await page.getByRole("heading", { name: markup }).waitFor();
  await harmless();
  await link(page, "Open the job").click();
  await button(page, "As sent").click();
  await sees(region(page, "Contents"), markup);
  await sees(region(page, "Timeline"), "<b onmouseover");
  await button(page, "Archive").click();
  await agree(page, "Archive 1 job", markup);
  await sees(page.locator("q"), markup);
  await harmless();
  await open(page, `jobs?queue=${encodeURIComponent(markup)}`);
  await sees(row(page, id.slice(-8)), markup);
  await harmless();
});

scene("a waiting job shows the chain down to its cause", async (page) => {
  const cause = await cluster.block("foundry");
  const next = await cluster.submit("to-mes", "foundry", "1");
  await open(page, `job?id=${await cluster.submit("to-mes", "assembly", "2", `&depends_on=${next}`)}`);
  const chain = page.getByRole("list", { name: "What it waits for" });
  await sees(chain, "BROKEN");
  assert.match(await chain.innerText(), RegExp(`depends on ${next.slice(-8)}.*behind ${cause.slice(-8)}.*Failed`, "s"));
});

scene("the head of a long queue is one click away", async (page) => {
  const jobs = Array.from({ length: 60 }, () => ({ type: "to-mes", queues: ["long"], payload: { text: "0" } }));
  await cluster.ask("mutation($jobs: [JobInput!]!) { submitJobs(jobs: $jobs) { position } }", { jobs });
  const head = await cluster.block("long");
  await open(page, "queue?name=long");
  await link(page, "Go to the head").click();
  await sees(row(page, "Head"), head.slice(-8));
  assert.equal(await row(page, "Succeeded").count(), 0);
});

scene(
  "a material shows what each message changed, and is held and exported for an audit",
  async (page) => {
    for (const unit of ["PCE", "KGM"]) {
      const idoc = `<MATMAS05><IDOC><E1MARAM><MATNR>VALVE-9</MATNR><MEINS>${unit}</MEINS></E1MARAM></IDOC></MATMAS05>`;
      assert.equal((await cluster.post("/api/jobs/SAP-I-01", idoc, "text/xml")).status, 200);
    }
    await link(page, "Queues").click();
    await page.getByLabel("Queue or material").fill("VALVE-9");
    await button(page, "Open").click();
    await sees(row(page, "Revision 2"), "PCE → KGM");
    await button(page, "Legal hold").click();
    await agree(page, "Hold", "recall");
    await sees(page, "This queue is under a legal hold");
    await button(page, "Audit export").click();
    const bundle = join(cluster.folder, "bundle");
    await writeFile(bundle, await downloaded(page, () => agree(page, "Download")));
    const key = await cluster.command("audit", "key", "--url", cluster.url, "--token", cluster.tokens.admin);
    await cluster.command("audit", "verify", "--bundle", bundle, "--public-key", key);
  },
  { role: "admin" },
);

scene("a pause holds jobs, shows on the overview, and is ended there", async (page) => {
  await link(page, "Cluster").click();
  await page.getByRole("switch", { name: "The job type report" }).click();
  await agree(page, "Pause", "inventory");
  const id = await cluster.submit("report", "reports", "stock");
  await link(page, "Overview").click();
  await sees(region(page, "Stuck queues"), "reports");
  await button(page, "Resume the job type report").click();
  await agree(page, "Resume");
  await open(page, `job?id=${id}`);
  await button(page, "Log").click();
  await sees(page, "counted the stock");
  await button(page, "Resubmit").click();
  await agree(page, "Resubmit 1 job", "once more");
  await detailLink(page, "reports").click();
  await row(page, "Succeeded").nth(1).waitFor();
});

scene("a superseded job is resubmitted only with the later ones", async (page) => {
  const id = await cluster.submit("report", "superseded", "first");
  await cluster.reaches(await cluster.submit("report", "superseded", "second"), "SUCCEEDED");
  await open(page, `job?id=${id}`);
  await button(page, "Resubmit").click();
  await sees(page, "is superseded");
  await button(page, "Copy the later jobs too").click();
  await agree(page, "Resubmit 2 jobs", "the report was lost");
  await detailLink(page, "superseded").click();
  await row(page, "Succeeded").nth(3).waitFor();
});

scene("jobs are exported as a workbook", async (page) => {
  await cluster.submit("to-mes", "exported", "1");
  await open(page, "jobs?queue=exported");
  await button(page, "Export").click();
  assert.equal((await downloaded(page, () => agree(page, "Export"))).subarray(0, 2).toString(), "PK");
});

scene("a schedule is run now, and a resource's limit is changed", async (page) => {
  await link(page, "Schedules").click();
  await button(row(page, "stocktaking"), "Run now").click();
  await agree(page, "Run now");
  await sees(row(page, "stocktaking"), "Succeeded");
  await link(page, "Resources").click();
  await button(page, "Change limit").click();
  await page.getByLabel("Jobs at once").fill("2");
  await agree(page, "Apply");
  await sees(row(page, "erp"), "0 of 2");
});

scene("a refused message is mended and submitted", async (page) => {
  assert.equal((await cluster.post("/api/jobs/orders", '{"ordre": "A-17"}')).status, 400);
  await link(page, "Open channels").click();
  await sees(row(page, "inbox"), "Healthy");
  await button(page, "Mend").click();
  await page.getByRole("textbox", { name: "Payload" }).fill('{"order": "A-17"}');
  await agree(page, "Submit");
  await sees(page, "No refused message waits");
  await until("the delivery", () => cluster.delivered.includes('{"order": "A-17"}'));
});

scene(
  "an admin rebuilds a projection",
  async (page) => {
    await link(page, "Projections").click();
    await button(row(page, /^jobs/), "Rebuild").click();
    await agree(page, "Rebuild");
    await row(page, /^jobs/).getByRole("cell", { name: "2", exact: true }).waitFor();
  },
  { role: "admin" },
);

scene(
  "a viewer gets neither buttons nor payloads",
  async (page) => {
    await open(page, `job?id=${await cluster.block("looked-at")}`);
    await sees(page, "Your role does not read payloads");
    assert.equal(await page.getByRole("button", { name: /Restart|Edit|Archive|Download/ }).count(), 0);
    await link(page, "Cluster").click();
    assert.ok(await page.getByRole("switch").first().isDisabled());
  },
  { role: "viewer" },
);

scene(
  "signing in says what is wrong with a token, and a revoked one signs out",
  async (page) => {
    await signIn(page, "not-a-token");
    await sees(page, "unknown or has been revoked");
    await signIn(page, cluster.tokens.submitter);
    await sees(page, "The console needs viewer");
    await signIn(page, ` ${await cluster.token("create", "leaver", "--role", "auditor")} `);
    await sees(page, "leaver");
    await cluster.token("revoke", "leaver");
    await sees(page, "unknown or has been revoked");
  },
  { role: null },
);

scene("a job is restarted by keyboard alone", async (page) => {
  await open(page, `job?id=${await cluster.block("typed")}`);
  await button(page, "Restart").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page, "Restart 1 job?");
  await page.keyboard.type("no mouse\n");
  await sees(region(page, "Timeline"), "Attempt 2 failed");
  await sees(region(page, "Timeline"), "no mouse");
});

const pages = ["", "jobs", "queues", "cluster", "schedules", "channels", "resources", "projections", "explorer"];

scene(
  "every page fits a phone, and tells of a lost connection until it is back",
  async (page) => {
    const name = "x".repeat(150);
    for (const address of [...pages, `job?id=${await cluster.block(name)}`, `queue?name=${name}`]) {
      await page.context().setOffline(true);
      await open(page, address);
      await page.evaluate(() => dispatchEvent(new Event("online")));
      if (address !== "explorer") await sees(page, "Connection lost");
      await page.context().setOffline(false);
      if (address === "explorer") await page.reload();
      await page.locator(".card").first().waitFor();
      await until("the page to load", async () => (await page.locator(".loading, .lost, .failure").count()) === 0);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, address);
    }
  },
  { viewport: { width: 375, height: 700 }, colorScheme: "dark" },
);

scene("a bad address gets an explanation", async (page) => {
  await open(page, "jobs?states=SLEEPING");
  await sees(page.getByRole("alert"), "SLEEPING");
  await open(page, "queue?name=never-used");
  await sees(page, "No job is on record under this name");
  await open(page, "nowhere");
  await sees(page, "no such page");
});

scene("a running job is cancelled", async (page) => {
  await open(page, `job?id=${await cluster.submit("endless", "stubborn", "1")}`);
  await button(page, "Cancel").click();
  await agree(page, "Cancel 1 job");
  await sees(region(page, "Timeline"), "Attempt 1 was cancelled");
});

scene("an agent shows its link, and its jobs are taken back once it is lost", async (page) => {
  await link(page, "Cluster").click();
  await sees(row(page, "plant-7"), "Never connected");
  await cluster.startAgent("plant-7");
  const id = await cluster.submit("on-site", "press", "1");
  await row(page, "plant-7").getByText("Connected", { exact: true }).waitFor();
  await cluster.reaches(id, "RUNNING");
  await stop(cluster.node("plant-7"), "SIGKILL");
  await sees(row(page, "plant-7"), "Cut off");
  await button(page, "Take jobs back").click();
  await agree(page, "Take back", "flooded");
  await open(page, `job?id=${id}`);
  await sees(page, "This job failed");
  await sees(region(page, "Timeline"), "Taken back from its agent");
});

scene("a killed orchestrator shows as dead, beside its successor", async (page) => {
  await link(page, "Cluster").click();
  const leader = page.getByRole("row").filter({ has: page.locator(".badge", { hasText: "Orchestrator" }) });
  const killed = await leader.getByRole("link").innerText();
  await stop(cluster.node(killed), "SIGKILL");
  await sees(row(page, killed), "Dead");
  await sees(leader, killed === "node-a" ? "node-b" : "node-a");
  await sees(leader, "50%");
  await link(page, "Overview").click();
  await sees(page, "1 node died");
});
