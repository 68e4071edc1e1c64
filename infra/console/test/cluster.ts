// A real cluster for the tests: jobledger processes on loopback, a PostgreSQL of their own, and a destination.
import assert from "node:assert/strict";
import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const patienceMs = 60_000;
const run = promisify(execFile);

export async function until(what: string, holds: () => Promise<boolean> | boolean): Promise<void> {
  const deadline = Date.now() + patienceMs;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(100);
  }
}

/** The program that JOBLEDGER_TEST_BINARY names, or else one built from this tree. */
export async function program(folder: string): Promise<string> {
  if (process.env.JOBLEDGER_TEST_BINARY) return process.env.JOBLEDGER_TEST_BINARY;
  const built = join(folder, "jobledger");
  await run("go", ["build", "-o", built, "./cmd/jobledger"], {
    cwd: fileURLToPath(new URL("../../..", import.meta.url)),
  });
  return built;
}

/** A jobledger that serves. */
export interface Running {
  child: ChildProcess;
  url: string;
}

// The developer's own settings could lead a test into a real system.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("JOBLEDGER_")));

export async function start(binary: string, args: string[]): Promise<Running> {
  const child = spawn(binary, args, { env });
  let [said, logged] = ["", ""];
  child.stdout.on("data", (piece: Buffer) => (said += piece.toString()));
  child.stderr.on("data", (piece: Buffer) => (logged += piece.toString()));
  const address = () => /(http:\/\/127\.0\.0\.1:\d+)\s/.exec(said)?.[1];
  try {
    await until(`jobledger ${args.join(" ")}`, () => child.exitCode !== null || address() !== undefined);
    return { child, url: address() ?? assert.fail(logged) };
  } catch (error) {
    child.kill();
    throw error;
  }
}

export async function stop({ child }: Running, signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

const configuration = (destination: string, folder: string) => `
lease: 3s
shutdown_grace: 1s
job_types:
  to-mes: {processor: http, url: "${destination}", attempts: 1}
  orders: {processor: http, url: "${destination}", attempts: 1, queue: {json: order}, resources: [erp]}
  report: {processor: exec, command: [sh, -c, "cat; echo 'counted the stock' >&2"]}
  endless: {processor: exec, command: &endless [sh, -c, "while kill -0 $PPID; do sleep 0.2; done"]}
  on-site: {processor: exec, command: *endless, agent: plant-7}
resources:
  erp: {concurrency: 4, rate: 100/s}
schedules:
  stocktaking: {cron: "0 2 29 2 *", zone: Europe/Rome, type: report}
sources:
  inbox: {url: "file://${folder}/inbox", type: orders}
`;

export interface Plan {
  configuration: (destination: string, folder: string) => string;
  /** The nodes beside the one that serves the console. */
  otherNodes: string[];
}

export class Cluster {
  readonly nodes = new Map<string, Running>();
  /** The payloads that the destination has accepted, in order. It refuses those with the word BROKEN. */
  readonly delivered: string[] = [];
  readonly tokens = { admin: "", operator: "", viewer: "", submitter: "" };
  folder = "";
  #binary = "";
  #destination?: Server;
  readonly #plan: Plan;

  constructor(plan: Plan = { configuration, otherNodes: ["node-a", "node-b"] }) {
    this.#plan = plan;
  }

  async open(): Promise<void> {
    this.folder = await mkdtemp(join(tmpdir(), "jobledger-console-"));
    this.#binary = await program(this.folder);
    this.#destination = createServer((request, response) => {
      void text(request).then((payload) => {
        if (payload.includes("BROKEN")) return response.writeHead(422).end(payload);
        this.delivered.push(payload);
        return response.writeHead(200, { "Content-Type": "application/json" }).end('{"accepted":true}');
      });
    }).listen(0, "127.0.0.1");
    await once(this.#destination, "listening");
    const { port } = this.#destination.address() as AddressInfo;
    await mkdir(join(this.folder, "inbox"));
    await writeFile(
      join(this.folder, "jobledger.yaml"),
      this.#plan.configuration(`http://127.0.0.1:${port}/`, this.folder),
    );
    // The first node runs PostgreSQL and serves the console. Among others it is never the orchestrator, whom a test kills.
    await this.startNode("front", ...(this.#plan.otherNodes.length > 0 ? ["--roles", "api,executor"] : []));
    for (const role of ["admin", "operator", "viewer", "submitter"] as const) {
      this.tokens[role] = await this.token("create", `the-${role}`, "--role", role);
    }
    await Promise.all(this.#plan.otherNodes.map((name) => this.startNode(name)));
  }

  /** Changes the file that nodes start with from now on. */
  async reconfigure(change: (text: string) => string): Promise<void> {
    const file = join(this.folder, "jobledger.yaml");
    await writeFile(file, change(await readFile(file, "utf8")));
  }

  async startNode(name: string, ...flags: string[]): Promise<void> {
    const files = ["--data", join(this.folder, "data"), "--config", join(this.folder, "jobledger.yaml")];
    const args = ["serve", "--node", name, "--listen", "127.0.0.1:0", "--lifeline", ...files, ...flags];
    this.nodes.set(name, await start(this.#binary, args));
  }

  async startAgent(name: string): Promise<void> {
    const token = await this.token("create", name, "--role", "agent");
    const config = join(this.folder, `${name}.yaml`);
    await writeFile(config, "agent: {trust: commands}");
    const flags = ["--url", this.url, "--token", token, "--data", join(this.folder, name), "--listen", "127.0.0.1:0"];
    this.nodes.set(name, await start(this.#binary, ["agent", "--name", name, "--config", config, ...flags]));
  }

  /** Runs a command that must succeed, and gives its output. */
  async command(...args: string[]): Promise<string> {
    return (await run(this.#binary, args, { env })).stdout.trim();
  }

  token(...args: string[]): Promise<string> {
    return this.command("token", ...args, "--data", join(this.folder, "data"));
  }

  node(name: string): Running {
    return this.nodes.get(name) ?? assert.fail(`there is no node ${name}`);
  }

  get url(): string {
    return this.node("front").url;
  }

  post(path: string, body: string | Uint8Array<ArrayBuffer>, type = "application/json"): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.tokens.admin}`, "Content-Type": type };
    return fetch(this.url + path, { method: "POST", headers, body });
  }

  async submit(type: string, queue: string, payload: string, more = ""): Promise<string> {
    const response = await this.post(`/api/jobs/${type}?queue=${encodeURIComponent(queue)}${more}`, payload);
    const answer = (await response.json()) as { jobs?: { id: string }[] };
    return answer.jobs?.[0]?.id ?? assert.fail(JSON.stringify(answer));
  }

  async ask<Data>(query: string, variables: object = {}): Promise<Data> {
    const response = await this.post("/graphql", JSON.stringify({ query, variables }));
    const { data, errors } = (await response.json()) as { data: Data; errors?: unknown };
    assert.equal(errors, undefined);
    return data;
  }

  async stateOf(id: string): Promise<string> {
    return (await this.ask<{ job: { state: string } }>("query($id: ID!) { job(id: $id) { state } }", { id })).job.state;
  }

  reaches(id: string, state: string): Promise<void> {
    return until(`job ${id} to be ${state}`, async () => (await this.stateOf(id)) === state);
  }

  /** Submits a job that fails, and waits until it has. */
  async block(queue: string, payload = '"BROKEN"'): Promise<string> {
    const id = await this.submit("to-mes", queue, payload);
    await this.reaches(id, "FAILED");
    return id;
  }

  async close(): Promise<void> {
    for (const node of [...this.nodes.values()].reverse()) await stop(node);
    this.#destination?.close();
    await rm(this.folder, { recursive: true, force: true });
  }
}
