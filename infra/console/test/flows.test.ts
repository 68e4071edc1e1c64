// The Flows page, a job's flow and the search, against one node with a small interface and fifty more types.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { agree, button, region, row, sees, signIn } from "./browser";
import { Cluster, until } from "./cluster";
import { scenesOn } from "./scene";

// It makes a follow-up of the first type that its payload lists, as code may without any route in the configuration.
const relay = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, payload } = JSON.parse(line);
  const [type, ...rest] = JSON.parse(payload);
  const followUps = type ? [{ type, payload: JSON.stringify(rest) }] : [];
  console.log(JSON.stringify({ id, outcome: "succeeded", followUps }));
})`;
const relaying = JSON.stringify({ processor: "exec", workers: 1, command: [process.execPath, "-e", relay] });
const plants = Array.from({ length: 48 }, (_, i) => `plant-${i}`);

const configuration = (destination: string) => `
job_types:
  in:
    processor: route
    unmatched: ignore
    attributes: {part: {json: part}}
    then:
      - {type: mes, when: '.kind == "part"'}
      - {type: store, when: '.stock'}
  mes: {processor: http, url: "${destination}", attempts: 1, map: '{number: .part}'}
  store: {processor: exec, command: [cat]}
  listed: {processor: http, url: "${destination}", attributes: {item: {xpath: //I}}}
  away: {processor: exec, command: [sh, -c, "exit 75"]}
  silent: {processor: http, url: "${destination}", expect: {every: 1s}}
  ping: ${relaying}
  pong: ${relaying}
  hub: {processor: route, then: [${plants.map((type) => `{type: ${type}}`).join(", ")}]}
${plants.map((type) => `  ${type}: {processor: http, url: "${destination}"}`).join("\n")}
`;

const cluster = new Cluster({ configuration, otherNodes: ["node-a"] });
const scene = scenesOn(cluster);

const open = (page: Page, address: string) => page.goto(`${cluster.url}/#/${address}`);
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const card = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const send = (part: string, kind = "part", stock = false) =>
  cluster.submit("in", part, JSON.stringify({ part, kind, stock }));

async function find(page: Page, text: string) {
  await page.locator("main h1").click();
  await page.keyboard.press("/");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

scene("each count of a type or a route leads to the jobs that it counted", async (page) => {
  await Promise.all([send("a", "part", true), send("b"), send("BROKEN-1"), send("c", "other")]);
  await link(page, "Flows").click();
  const counts = {
    "in: 4 received": "4 matching jobs",
    "in: 3 succeeded": "3 matching jobs",
    "in: 1 ignored": "1 matching job",
    "mes: 2 succeeded": "2 matching jobs",
    "mes: 1 failed": "1 matching job",
    "in to store: 1 job": "1 matching job",
  };
  for (const [name, matching] of Object.entries(counts)) {
    await link(page, name).press("Enter");
    await sees(page, matching);
    await page.goBack();
  }
  await sees(region(page, "Graph"), '.kind == "part"');

  const counted = await link(page, "in to mes: 3 jobs").getAttribute("href");
  await cluster.reaches(await cluster.submit("mes", "direct", "{}"), "SUCCEEDED");
  await send("later");
  await link(page, "in to mes: 4 jobs").waitFor();
  await page.goto(`${cluster.url}/${counted}`);
  await sees(page, "3 matching jobs");

  await open(page, "flows?view=table&type=store");
  await row(region(page, "Job types"), /^in/).getByRole("link", { name: "in: 5 received" }).waitFor();
  await sees(row(region(page, "Routes"), "store"), ".stock");
  assert.equal(await row(page, "plant-").count(), 0);
});

scene("trouble is named in words, also when it is older than the period", async (page) => {
  await cluster.submit("away", "away", "1");
  await cluster.reaches(await cluster.submit("plant-2", "p2", "BROKEN"), "FAILED");
  await cluster.ask('mutation { pause(what: TYPE, name: "plant-1") { changed } }');
  await open(page, "flows?period=custom&from=2001-01-01&to=2001-01-02");
  await sees(card(page, "away"), "Destination down");
  await sees(card(page, "plant-1"), "Paused");
  await sees(card(page, "silent"), "Expected message missing");
  await sees(card(page, "plant-2"), "0 received");
  await card(page, "plant-2").getByRole("link", { name: "1 failed job in all" }).click();
  await sees(row(page, "p2"), "Failed");

  await open(page, "flows?period=custom&from=yesterday");
  await sees(page, "the period cannot be used");
});

scene("a cycle made by code and fifty types are drawn without overlap, and fit a phone", async (page) => {
  await cluster.submit("ping", "rally", '["pong", "ping", "ping"]');
  await open(page, "flows");
  await link(page, "ping to pong: 1 job").waitFor();
  await link(page, "pong to ping: 1 job").waitFor();
  await sees(card(page, "ping"), "1 job to itself");
  await sees(page, "not configured");
  await page.locator(".unrouted").getByRole("group", { name: "listed" }).waitFor();
  const overlaps = await page.locator(".drawing").evaluateAll((drawings) =>
    drawings.flatMap((drawing) => {
      const boxes = [...drawing.querySelectorAll(":scope > div")].map((part) => part.getBoundingClientRect());
      return boxes.filter((a) =>
        boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
      );
    }),
  );
  assert.deepEqual(overlaps, []);
  assert.equal(await page.locator(".drawing .type-card").count(), plants.length + 6);

  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.getByLabel("Job type").selectOption("plant-7");
  await until("only one flow", async () => (await page.locator(".type-card").count()) === 2);
});

scene("a job's page shows its flow, what it sent, its copies and its readers", async (page) => {
  await open(page, `job?id=${await send("BROKEN-2", "part", true)}`);
  const flow = region(page, "Flow");
  await sees(flow, "A job waits for an operator: 2 succeeded, 1 failed.");
  await sees(flow, "422");
  await flow.locator("li li").filter({ hasText: "Failed" }).locator("a.id").click();
  const sent = region(page, "What came and what was sent");
  await sees(sent.getByLabel("Mapped payload"), '"kind"');
  await sees(sent.getByLabel("Sent message"), '"number"');
  await sees(sent, "the receiver may not have it");
  await sees(region(page, "Details"), "Version 1");
  await sees(region(page, "Read by").locator("li", { hasText: "What was sent" }), "the-operator");

  const ignored = await send("d", "other");
  await open(page, `job?id=${ignored}`);
  await sees(page, "This job was ignored");
  const resubmit = 'mutation($id: ID!) { resubmitJobs(ids: [$id], reason: "once more") { copies } }';
  await cluster.ask(resubmit, { id: ignored });
  await sees(flow, "Replaced by a later copy");
  await region(page, "Details").locator("a.id").click();
  await sees(region(page, "Details").locator("div", { hasText: "Copy of" }), ignored.slice(-8));
});

scene(
  "a flow that is partly hidden from a token is not called complete, and a viewer sees no readers",
  async (page) => {
    const id = await send("e");
    await until("the flow", async () => {
      const { trace } = await cluster.ask<{ trace: { verdict: string } | null }>(`{ trace(id: "${id}") { verdict } }`);
      return trace?.verdict === "COMPLETE";
    });
    await signIn(page, await cluster.token("create", "narrow", "--role", "viewer", "--types", "in"));
    await link(page, "Flows").click();
    await card(page, "in").waitFor();
    assert.equal(await page.locator(".type-card").count(), 1);
    await open(page, `job?id=${id}`);
    await sees(region(page, "Flow"), "Unknown");
    await sees(region(page, "Flow"), "types that your token does not see");
    assert.equal(await region(page, "Read by").count(), 0);
  },
  { role: null },
);

scene("jobs are found from any page, and a bulk action keeps to the attributes", async (page) => {
  const items = (...values: (string | number)[]) => `<L>${values.map((value) => `<I>${value}</I>`).join("")}</L>`;
  const both = await cluster.submit("listed", "l1", items("BROKEN", "x=1", "y"));
  const one = await cluster.submit("listed", "l2", items("BROKEN", "y"));
  const many = await cluster.submit("listed", "l3", items(...Array(1001).keys()));
  await Promise.all([cluster.reaches(both, "FAILED"), cluster.reaches(one, "FAILED")]);

  await find(page, "item = y");
  await sees(page, "2 matching jobs");
  await sees(page, "had more values than are indexed");
  await page.getByLabel("Attribute").fill("item=x=1");
  await page.keyboard.press("Enter");
  await button(page, "Failed").click();
  await sees(page, "1 matching job");
  await button(page, "Archive all").click();
  await agree(page, "Archive 1 job", "obsolete");
  await cluster.reaches(both, "ARCHIVED");
  assert.equal(await cluster.stateOf(one), "FAILED");

  await find(page, "item=");
  await sees(page, "is not NAME=VALUE");
  await find(page, "itme=y");
  await sees(page, "This filter may miss jobs");
  await find(page, one.slice(-8));
  await row(page, "l2").waitFor();
  await find(page, many);
  await sees(region(page, "Attributes"), "Limit reached");
  await button(page, "Show all 1,000").click();
  await link(page, "999").click();
  await row(page, "l3").waitFor();
});
