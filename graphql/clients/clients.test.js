import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { generate } from "@graphql-codegen/cli";
import { buildClientSchema, buildSchema, getIntrospectionQuery, lexicographicSortSchema, printType, validateSchema } from "graphql";
import { auditServer } from "graphql-http";
import { createClient as sseClient } from "graphql-sse";
import { createClient as socketClient } from "graphql-ws";
import WebSocket from "ws";
import { liveList } from "./live-list.js";
import { startNode } from "./node.js";

const slow = { timeout: 120_000 };
let node, authorization;

before(async () => {
  node = await startNode();
  authorization = "Bearer " + node.createToken("frontend", "operator");
});
after(() => node?.stop());

function authorized(url, init = {}) {
  const headers = new Headers(init.headers);
  headers.set("authorization", authorization);
  return fetch(url, { ...init, headers });
}

async function ask(client, query, variables) {
  const results = [];
  for await (const result of client.iterate({ query, variables })) results.push(result);
  assert.equal(results.length, 1);
  assert.equal(results[0].errors, undefined);
  return results[0].data;
}

async function take(client, count, variables) {
  const events = [];
  const query = "subscription ($queue: String, $after: Position) { events(queue: $queue, after: $after) { position type } }";
  for await (const result of client.iterate({ query, variables })) {
    if (events.push(result.data.events) === count) break;
  }
  return events;
}

test("graphql-http's audit passes every MUST and SHOULD", slow, async (t) => {
  const results = await auditServer({ url: node.url, fetchFn: authorized });
  const binding = results.filter((result) => /^(MUST|SHOULD)/.test(result.name));
  const faults = (list) => list.filter((result) => result.status !== "ok").map((result) => `${result.name}: ${result.reason}`);
  assert.ok(binding.length > 30);
  assert.deepEqual(faults(binding), []);
  t.diagnostic(`${binding.length} MUST and SHOULD pass; of all ${results.length}, these do not: ${JSON.stringify(faults(results))}`);
});

const clients = {
  "graphql-ws": (authorization) => socketClient({ url: node.url.replace("http", "ws"), webSocketImpl: WebSocket, connectionParams: { authorization }, retryAttempts: 0 }),
  "graphql-sse": (authorization) => sseClient({ url: node.url, headers: { authorization }, retryAttempts: 0 }),
};

for (const [name, connect] of Object.entries(clients)) {
  test(`${name} queries, mutates, subscribes and resumes`, slow, async (t) => {
    const client = connect(authorization);
    t.after(() => client.dispose());
    const { cluster } = await ask(client, "{ cluster { position } }");
    const queue = name.toUpperCase();
    const live = take(client, 5, { queue, after: cluster.position });
    await ask(client, 'mutation ($text: String) { submitJobs(jobs: {type: "SAP-I-01", payload: {text: $text}}) { position } }', {
      text: `<MATMAS05><IDOC><E1MARAM><MATNR>${queue}</MATNR></E1MARAM></IDOC></MATMAS05>`,
    });
    const events = await live;
    assert.deepEqual(events.map((event) => event.type), ["JobCreated", "JobQueued", "JobDispatched", "JobStarted", "JobSucceeded"]);
    assert.deepEqual(await take(client, 3, { queue, after: events[1].position }), events.slice(2));
  });

  test(`${name} keeps a list live with one query, while jobs come`, slow, async (t) => {
    const client = connect(authorization);
    t.after(() => client.dispose());
    const queue = "LIVE-" + name.toUpperCase();
    const submit = () => ask(client, 'mutation ($text: String) { submitJobs(jobs: {type: "SAP-I-01", payload: {text: $text}}) { jobs { id } } }', {
      text: `<MATMAS05><IDOC><E1MARAM><MATNR>${queue}</MATNR></E1MARAM></IDOC></MATMAS05>`,
    });
    const ids = [(await submit()).submitJobs.jobs[0].id];
    const submitting = (async () => {
      while (ids.length < 30) ids.push((await submit()).submitJobs.jobs[0].id);
    })();
    const states = ["CREATED", "QUEUED", "DISPATCHED", "RUNNING", "SUCCEEDED"];
    let shown = new Map();
    for await (const jobs of liveList(client, queue)) {
      for (const [id, job] of shown) assert.ok(states.indexOf(jobs.get(id).state) >= states.indexOf(job.state), "a state went back");
      shown = new Map(jobs);
      if (shown.size === 30 && [...shown.values()].every((job) => job.state === "SUCCEEDED" && job.startedAt)) break;
    }
    await submitting;
    assert.deepEqual([...shown.keys()], ids);
  });

  test(`${name} is told when its token is revoked`, slow, async (t) => {
    const client = connect("Bearer " + node.createToken(name, "viewer"));
    t.after(() => client.dispose());
    const results = client.iterate({ query: 'subscription { events(after: "0") { type } }' });
    await results.next();
    node.revokeToken(name);
    let code;
    try {
      for await (const result of results) code = result.errors?.[0].extensions.code;
    } catch (closed) {
      code = closed.code;
    }
    assert.equal(code, name === "graphql-ws" ? 4403 : "UNAUTHENTICATED");
  });
}

test("the manual shows the live list that is tested", () => {
  assert.ok(readFileSync("../../docs/developers/api.md", "utf8").includes(readFileSync("live-list.js", "utf8")));
});

test("introspection gives a valid schema, and the checked-in one", slow, async () => {
  const served = buildClientSchema(await ask(clients["graphql-sse"](authorization), getIntrospectionQuery()));
  assert.deepEqual(validateSchema(served), []);
  const types = (schema) => Object.values(lexicographicSortSchema(schema).getTypeMap()).filter((type) => !/^(__|String$|Int$|Float$|Boolean$|ID$)/.test(type.name)).map(printType);
  assert.deepEqual(types(served), types(buildSchema(readFileSync("../schema.graphql", "utf8"))));
});

test("graphql-codegen makes types from the running node that compile", slow, async () => {
  await generate({
    schema: { [node.url]: { headers: { authorization } } },
    documents: "operations.graphql",
    silent: true,
    generates: {
      "generated.ts": {
        plugins: ["typescript", "typescript-operations"],
        config: { strictScalars: true, scalars: { Time: "string", Position: "string", Count: "number", JSON: "unknown" } },
      },
    },
  });
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
});
