// Edits, filters, bulk actions and downloads: each does what the page said that it would.
import assert from "node:assert/strict";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { agree, button, region, row, sees } from "./browser";
import { Cluster, until } from "./cluster";
import { scenesOn } from "./scene";

// The route fails an IDoc whose unit is PCS.
const configuration = (destination: string, folder: string) => `
shutdown_grace: 1s
housekeeping: {storage: "file://${folder}/cold"}
job_types:
  to-mes: {processor: http, url: "${destination}", attempts: 1}
  report: {processor: exec, command: [cat], resources: [erp]}
  endless: {processor: exec, command: [sh, -c, "while kill -0 $PPID; do sleep 0.2; done"]}
  refusing: {processor: exec, command: ["false"], attempts: 1}
  brief: {processor: exec, command: [cat], retention: 1ms}
  sap:
    processor: route
    attempts: 1
    queue: {idoc: material, prefix: "in:"}
    then: [{type: SAP-I-01, when: '.E1MARAM[0].MEINS != "PCS"'}]
resources:
  erp: {concurrency: 4, rate: 100/s}
schedules:
  stocktaking: {cron: "0 2 29 2 *", type: report}
`;

const cluster = new Cluster({ configuration, otherNodes: [] });
const scene = scenesOn(cluster);

const open = (page: Page, address: string) => page.goto(`${cluster.url}/#/${address}`);
const dialog = (page: Page) => page.getByRole("dialog");
const editor = (page: Page) => page.getByRole("textbox", { name: "Payload" });
const toastLink = (page: Page) => page.locator(".toast").getByRole("link");
const run = (...args: string[]) => cluster.command(...args, "--url", cluster.url, "--token", cluster.tokens.admin);

async function downloaded(page: Page, trigger: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

async function post(path: string, body: string | Buffer, type: string): Promise<string> {
  const response = await cluster.post(path, new Uint8Array(Buffer.from(body)), type);
  const answer = (await response.json()) as { jobs?: { id: string }[] };
  return answer.jobs?.[0]?.id ?? assert.fail(JSON.stringify(answer));
}

async function edit(id: string, bytes: Buffer): Promise<void> {
  const mutation = `mutation($id: ID!, $base64: String) { editJob(id: $id, payload: {base64: $base64}, reason: "r") { changed } }`;
  assert.deepEqual(await cluster.ask(mutation, { id, base64: bytes.toString("base64") }), { editJob: { changed: 1 } });
}

scene("an edited IDoc is marked, and what was sent can still be opened and saved", async (page) => {
  const idoc = (material: string, unit: string) =>
    `<IDOC><E1MARAM><MATNR>${material}</MATNR><MEINS>${unit}</MEINS></E1MARAM></IDOC>`;
  const packet = `<MATMAS05>${idoc("NUT-1", "PCS")}${idoc("NUT-2", "KGM")}</MATMAS05>`;
  const id = await post("/api/jobs/sap", packet, "text/xml");
  await cluster.reaches(id, "FAILED");
  await open(page, `job?id=${id}`);
  await button(page, "Edit").click();
  await editor(page).fill((await editor(page).inputValue()).replace("PCS", "BOX"));
  await agree(page, "Save and restart", "wrong unit");

  const contents = region(page, "Contents");
  await sees(contents, "An operator wrote this version");
  await sees(contents, "BOX");
  const edited = await downloaded(page, () => button(contents, "Download the payload").click());
  assert.equal(edited.name, `in_NUT-1-${id.slice(-8)}-payload-v2.xml`);
  assert.match(edited.bytes.toString(), /BOX/);
  await button(contents, "As sent").click();
  await sees(contents, "PCS");
  assert.doesNotMatch(await contents.innerText(), /BOX|Edited/);
  const sent = await downloaded(page, () => button(contents, "Download the payload").click());
  assert.equal(sent.name, `in_NUT-1-${id.slice(-8)}-payload-v1.xml`);
  assert.match(sent.bytes.toString(), /PCS/);
  await button(contents, "Packet").click();
  await sees(contents, "NUT-2");
  assert.equal(
    (await downloaded(page, () => button(contents, "Download the packet").click())).bytes.toString(),
    packet,
  );

  await open(page, "queue?name=NUT-2");
  await sees(row(page, "Revision 1"), "KGM");
  assert.doesNotMatch(await row(page, "Revision 1").innerText(), /Edited/);
  await open(page, "queue?name=NUT-1");
  await sees(row(page, "Revision 1"), "Edited");
  assert.match(await run("history", "NUT-1", "--replay"), /\(edited\)/);
  assert.doesNotMatch(await run("history", "NUT-2", "--replay"), /edited/);
  await row(page, "Revision 1").getByRole("link").click();
  await sees(contents, "before it became this job");
  assert.equal(await button(contents, "As sent").count(), 0);
});

scene("versions are compared in the charset that they are in", async (page) => {
  const cases: [string, string, (text: string) => Buffer][] = [
    ["text/plain; charset=iso-8859-1", "Tür", (text) => Buffer.from(text, "latin1")],
    ["text/plain; charset=iso-8859-2", "Tűr", (text) => Buffer.from(text.replace("ű", "\xfb"), "latin1")],
    ["text/plain", "Tür", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["text/plain; charset=utf-16be", "Tür", (text) => Buffer.from(text, "utf16le").swap16()],
  ];
  for (const [i, [type, word, encode]] of cases.entries()) {
    const id = await post(`/api/jobs/refusing?queue=charset-${i}`, encode(`${word} PCS`), type);
    await cluster.reaches(id, "FAILED");
    await edit(id, encode(`${word} BOX`));
    await open(page, `job?id=${id}`);
    await page.getByRole("heading", { name: id.slice(-8) }).waitFor();
    await sees(page.locator("del"), `${word} PCS`);
    await sees(page.locator("ins"), `${word} BOX`);
  }
});

scene(
  "a date without a time is the start of that day in the stated zone, and half a date lists nothing",
  async (page) => {
    await cluster.block("dated");
    await open(page, "jobs?queue=dated");
    await sees(page, "1 matching job");
    await button(page, "More filters").click();
    const before = page.getByRole("group", { name: "Submitted before" });
    await before.getByLabel("Date").pressSequentially("01");
    await sees(page.getByRole("alert"), "only partly filled in");
    assert.equal(await page.getByRole("button", { name: /Export|Archive all/ }).count(), 0);
    await page.keyboard.type("312020");
    await sees(page, "No job matches");
    await sees(page, /before 2020-01-31 00:00:00\..*Europe\/Rome/);
    assert.match(decodeURIComponent(page.url()), /createdTo=2020-01-30T23:00:00/);
    await before.getByLabel("Time of day").pressSequentially("10");
    await sees(page.getByRole("alert"), "only partly filled in");
    await button(page, "Remove this filter").click();
    await sees(page, "1 matching job");
    assert.equal(await before.getByLabel("Date").inputValue(), "");
    await open(page, "jobs?queue=dated&createdFrom=2020-06-01");
    await sees(page, "at or after 2020-06-01 00:00:00");
    await sees(page, "1 matching job");
  },
  { timezoneId: "Europe/Rome", locale: "en-US" },
);

scene("an address with a filter that cannot be used lists nothing, and says why", async (page) => {
  for (const [query, why] of Object.entries({
    "createdFrom=yesterday": "“yesterday”, which is not a time",
    "createdTo=2030-02-30": "“2030-02-30”, which is not a time",
    "createdFrom=2030-01-02&createdTo=2030-01-02": "is not later than",
    "state=FAILED": "The address has “state”",
    "type=to-mes&type=report": "more than once",
    "search=%20": "without a value",
    "states=FAILED,LOST": "There is no state “LOST”",
  })) {
    await open(page, `jobs?${query}`);
    await sees(page.getByRole("alert"), why);
    assert.equal(await page.getByRole("button", { name: /Export|Archive all/ }).count(), 0, query);
  }
});

scene("a bulk action spares an older job that comes to match while its dialog is open", async (page) => {
  const older = await cluster.submit("endless", "meanwhile-0", "1");
  await cluster.reaches(older, "RUNNING");
  const counted = [await cluster.block("meanwhile-1"), await cluster.block("meanwhile-2")];
  const { job } = await cluster.ask<{ job: { createdAt: string } }>(`{ job(id: "${older}") { createdAt } }`);
  await open(page, `jobs?states=FAILED&createdFrom=${job.createdAt}`);
  await button(page, "Archive all").click();
  await sees(page, "Archive 2 jobs?");
  await run("cancel", older);
  await cluster.reaches(older, "FAILED");
  await agree(page, "Archive 2 jobs", "obsolete");
  await sees(page, "2 jobs archived");
  for (const id of counted) await cluster.reaches(id, "ARCHIVED");
  assert.equal(await cluster.stateOf(older), "FAILED");
});

scene("the jobs of one cause are restarted as they were counted", async (page) => {
  const counted = await cluster.submit("refusing", "cause-1", "1");
  await cluster.reaches(counted, "FAILED");
  const { stalls } = await cluster.ask<{ stalls: { cause: string }[] }>("{ stalls { cause } }");
  const cause = stalls.find((stall) => stall.cause.includes("exit"))?.cause ?? assert.fail(JSON.stringify(stalls));
  await open(page, `jobs?queue=cause-1&cause=${encodeURIComponent(cause)}`);
  await button(page, "Restart all").click();
  await agree(page, "Restart 1 job");
  await sees(page, "1 job restarted");
});

scene("a restart names the ticked job that it leaves alone, and does leave it alone", async (page) => {
  await cluster.block("ticked");
  const running = await cluster.submit("endless", "ticked-too", "1");
  await cluster.reaches(running, "RUNNING");
  await open(page, "jobs");
  for (const queue of [/ticked(?!-)/, "ticked-too"]) await row(page, queue).getByRole("checkbox").check();
  await button(page, "Restart selected").click();
  await dialog(page)
    .getByRole("link", { name: running.slice(-8) })
    .waitFor();
  await run("cancel", running);
  await cluster.reaches(running, "FAILED");
  await agree(page, "Restart 1 job");
  await sees(page, "1 job restarted");
  assert.equal(await cluster.stateOf(running), "FAILED");
});

scene("a resubmission asks again if another later job has come, and links to its copies", async (page) => {
  const id = await cluster.submit("report", "again", "first");
  await cluster.reaches(await cluster.submit("report", "again", "second"), "SUCCEEDED");
  await open(page, `job?id=${id}`);
  await button(page, "Resubmit").click();
  await button(page, "Copy the later jobs too").click();
  await sees(page, "Resubmit 2 jobs?");
  await cluster.reaches(await cluster.submit("report", "again", "third"), "SUCCEEDED");
  await page.getByLabel("Reason").fill("lost");
  await button(page, "Resubmit 2 jobs").click();
  await sees(page, "Nothing was done");
  await agree(page, "Resubmit 3 jobs");
  const copy = (await toastLink(page).first().getAttribute("title")) ?? "";
  assert.deepEqual(await cluster.ask(`{ job(id: "${copy}") { copyOf } }`), { job: { copyOf: id } });
});

scene(
  "an export takes the ticked rows, and is named after its list",
  async (page) => {
    const [taken, left] = [
      await cluster.submit("report", "listed", "1"),
      await cluster.submit("report", "listed", "2"),
    ];
    await open(page, "jobs?queue=listed");
    await row(page, taken.slice(-8)).getByRole("checkbox").check();
    await button(page, "Export selected").click();
    await sees(page, "Export 1 selected job");
    await button(page, "CSV").click();
    const { name, bytes } = await downloaded(page, () => agree(page, "Export"));
    assert.match(name, /^jobs-\d{4}-\d\d-\d\d-\d{6}Z\.csv$/);
    assert.deepEqual([bytes.includes(taken), bytes.includes(left)], [true, false]);
  },
  { role: "viewer" },
);

scene("a limit dialog that was left open does not undo another operator's limit", async (page) => {
  await open(page, "resources");
  await button(row(page, "erp"), "Change limit").click();
  await cluster.ask(`mutation { limitResource(name: "erp", concurrency: 1) { changed } }`);
  await page.getByLabel("Rate").fill("5/s");
  await button(page, "Apply").click();
  await sees(dialog(page), "has been changed meanwhile");
  await button(page, "Close").click();
  await sees(row(page, "erp"), "0 of 1");
  await button(row(page, "erp"), "Change limit").click();
  await page.getByLabel("Rate").fill("5/s");
  await agree(page, "Apply");
  await sees(row(page, "erp"), "5/s");
});

scene("a refused message gets other queues, a key, a time and a dependency", async (page) => {
  const awaited = await cluster.block("awaited");
  assert.equal((await cluster.post("/api/jobs/to-mes?queue=wrong&run_at=soon", "1")).status, 400);
  await open(page, "channels");
  await button(page, "Mend").click();
  assert.equal(await dialog(page).getByLabel("Queues").inputValue(), "wrong");
  await dialog(page).getByLabel("Queues").fill("left, upper\nright");
  await page.getByLabel("Idempotency key").fill("mended-1");
  await page.getByLabel("Depends on").fill(awaited);
  await page.getByLabel("Time of day").fill("08:30");
  await button(page, "Submit").click();
  await sees(dialog(page), "only partly filled in");
  await page.getByLabel("Date", { exact: true }).fill("2099-03-04");
  await editor(page).fill("2");
  await agree(page, "Submit");
  const id = (await toastLink(page).getAttribute("title")) ?? "";
  await toastLink(page).click();
  await sees(region(page, "Contents"), "before it became this job");
  assert.deepEqual(await cluster.ask(`{ job(id: "${id}") { queues dependsOn } }`), {
    job: { queues: ["left, upper", "right"], dependsOn: [awaited] },
  });
  await sees(region(page, "Details"), "2099-03-04 08:30:00");
  const twin = await cluster.post(
    "/graphql",
    JSON.stringify({
      query: `mutation { submitJobs(jobs: {type: "to-mes", queues: ["left, upper"], idempotencyKey: "mended-1", payload: {text: "other"}}) { position } }`,
    }),
  );
  assert.match(await twin.text(), /KEY_REUSED/);
});

scene("a run of a schedule is linked from its toast", async (page) => {
  await open(page, "schedules");
  await button(row(page, "stocktaking"), "Run now").click();
  await agree(page, "Run now");
  await toastLink(page).click();
  await sees(region(page, "Details"), "stocktaking");
});

scene("an edit is not discarded without asking", async (page) => {
  const id = await cluster.block("unsaved");
  await open(page, "jobs?queue=unsaved");
  await page.getByRole("link", { name: id.slice(-8) }).click();
  await button(page, "Edit").click();
  const warnsOfClosing = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await warnsOfClosing(), false);
  await editor(page).fill("half done");
  await until("the warning before the tab closes", warnsOfClosing);
  for (const leave of [
    () => page.evaluate(() => history.back()),
    async () => {
      for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Escape");
    },
    () => button(page, "Close").click(),
    () => page.evaluate(() => void (location.hash = "#/cluster")),
  ]) {
    await leave();
    await button(page, "Keep editing").click();
    assert.equal(await editor(page).inputValue(), "half done");
    assert.ok(page.url().endsWith(id));
  }
  await page.evaluate(() => void (location.hash = "#/resources"));
  await button(page, "Discard changes").click();
  await page.getByRole("heading", { name: "Resources" }).waitFor();
  assert.equal(await warnsOfClosing(), false);
});

scene("a bundle is named after its queue, and can hold the related queues", async (page) => {
  await cluster.reaches(await cluster.submit("report", "Ölfilter/10 ß", "1"), "SUCCEEDED");
  await open(page, `queue?name=${encodeURIComponent("Ölfilter/10 ß")}`);
  await button(page, "Audit export").click();
  assert.equal((await downloaded(page, () => agree(page, "Download"))).name, "Ölfilter_10_ß.bundle.jsonl");

  await post("/api/jobs/sap", "<MATMAS05><IDOC><E1MARAM><MATNR>BOLT</MATNR></E1MARAM></IDOC></MATMAS05>", "text/xml");
  await open(page, "queue?name=BOLT");
  await sees(page, "Revision 1");
  await button(page, "Audit export").click();
  await page.getByLabel("Include related queues").check();
  const { name, bytes } = await downloaded(page, () => agree(page, "Download"));
  assert.equal(name, "BOLT-related.bundle.jsonl");
  assert.match(bytes.toString().split("\n")[0] ?? "", /in:BOLT/);
});

scene("a download that breaks off says so", async (page) => {
  await open(page, `job?id=${await cluster.block("cut")}`);
  await sees(region(page, "Contents"), "BROKEN");
  await page.evaluate(() => {
    Response.prototype.blob = () => Promise.reject(new TypeError("Failed to fetch"));
  });
  await button(page, "Download the payload").click();
  await sees(page, /The download of cut-.* broke off, and nothing was saved/);
  await button(page, "Edit").click();
  await button(dialog(page), "Download").click();
  await sees(dialog(page), "broke off");
});

scene("a download whose cold file is missing says so", async (page) => {
  const id = await cluster.submit("brief", "frozen", JSON.stringify("large ".repeat(20_000)));
  await cluster.reaches(id, "SUCCEEDED");
  await run("audit", "checkpoint");
  await run("housekeeping", "run", "archive");
  await run("housekeeping", "run", "delete");
  await open(page, "queue?name=frozen");
  await button(page, "Audit export").click();
  await rm(join(cluster.folder, "cold"), { recursive: true });
  await button(page, "Download").click();
  await sees(dialog(page), /cold storage.*no such file/);
  await button(page, "Close").click();
  const answer = await fetch(`${cluster.url}/api/jobs/${id}/payload`, {
    headers: { Authorization: `Bearer ${cluster.tokens.admin}` },
  });
  assert.match(await answer.text(), /cold storage.*no such file/);
});
