// Whatever else is paused, down or behind. Each part shows nothing while all is well.
import { PauseNotice } from "../actions/pause";
import { now } from "../api/client";
import { Agents, Cluster, Expectations, Intake, Projections, Sealing } from "../api/generated";
import type {
  AgentsData,
  ClusterData,
  ExpectationsData,
  IntakeData,
  ProjectionsData,
  SealingData,
} from "../api/generated";
import { useLive, type Live } from "../api/live";
import { href } from "../route";
import { standingOf } from "../text/expectations";
import { age, capital, counted } from "../text/words";
import type { Tone } from "../text/tone";
import { Notice } from "../ui/layout";
import { lagging } from "./projections";

const everyMs = 4000;
const shownPauses = 3;
const nearlyFull = 0.9;

interface Warning {
  page?: string;
  tone: Tone;
  title: string;
  detail?: string | null;
}

const listed = (things: { name: string }[]) => things.map((thing) => thing.name).join(", ");

function* ofCluster({ cluster }: ClusterData): Generator<Warning> {
  const page = "cluster";
  const dead = cluster.nodes.filter((node) => !node.alive);
  const back = cluster.nodes.filter((node) => node.alive && node.diedAt);
  const odd = cluster.nodes.filter((node) => node.settingsDiffer);
  const more = cluster.pauses.length - shownPauses;
  if (more > 0) yield { page, tone: "warn", title: `${counted(more, "more pause is", "more pauses are")} in force` };
  if (!cluster.orchestrator) {
    yield { page, tone: "bad", title: "No orchestrator is elected", detail: "Queues cannot move between nodes." };
  }
  if (!cluster.nodes.some((node) => node.alive && node.roles.includes("executor"))) {
    yield { page, tone: "bad", title: "No live node has the role executor", detail: "No job can run." };
  }
  if (dead.length > 0) {
    yield { page, tone: "warn", title: `${counted(dead.length, "node")} died in the last day`, detail: listed(dead) };
  }
  if (back.length > 0) {
    const title = `${counted(back.length, "node")} died in the last day, and came back`;
    yield { page, tone: "warn", title, detail: listed(back) };
  }
  if (odd.length > 0) {
    const detail = `Different from the others: ${listed(odd)}`;
    yield { page, tone: "warn", title: "The nodes' settings differ", detail };
  }
}

function* ofProjections({ projections }: ProjectionsData): Generator<Warning> {
  const page = "projections";
  for (const projection of projections) {
    const { name, stopped, error, lagSeconds } = projection;
    if (error && !stopped) yield { page, tone: "warn", title: `The rebuild of ${name} has failed`, detail: error };
    if (stopped) {
      yield { page, tone: "bad", title: `The projection ${name} has stopped`, detail: error };
    } else if (lagging(projection)) {
      const title = `The projection ${name} is ${age(lagSeconds * 1000)} behind`;
      yield { page, tone: "warn", title, detail: "What it shows is that old. Jobs run regardless." };
    }
  }
}

function* ofChannels({ channels, refusedMessages: { totalCount } }: IntakeData): Generator<Warning> {
  const page = "channels";
  for (const { name, node, health, lastError } of channels) {
    if (health === "FAILING")
      yield { page, tone: "bad", title: `The channel ${name} is failing on ${node}`, detail: lastError };
    if (health === "STOPPED") yield { page, tone: "warn", title: `No node runs the channel ${name}` };
    if (health === "UNKNOWN") yield { page, tone: "warn", title: `No word of the channel ${name} from ${node}` };
  }
  if (totalCount > 0)
    yield {
      page,
      tone: "warn",
      title: `${counted(totalCount, "refused message waits", "refused messages wait")} for an operator`,
    };
}

function* ofAgents({ agents }: AgentsData): Generator<Warning> {
  for (const { name, connected, otherSpool, lastSeenAt, jobs, spoolBytes, spoolLimit } of agents) {
    if (otherSpool)
      yield {
        page: "cluster",
        tone: "warn",
        title: `Another spool holds the name of the agent ${name}`,
        detail: `The agent that calls from a new spool gets no jobs. The former spool holds ${counted(jobs, "job")}.`,
      };
    else if (!connected && (lastSeenAt || jobs > 0))
      yield {
        page: "cluster",
        tone: "warn",
        title: `The agent ${name} is cut off`,
        detail: `It holds ${counted(jobs, "job")}.`,
      };
    if (spoolBytes > spoolLimit * nearlyFull)
      yield { page: "cluster", tone: "warn", title: `The spool of the agent ${name} is nearly full` };
  }
}

function* ofExpectations({ expectations }: ExpectationsData): Generator<Warning> {
  for (const expectation of expectations) {
    const { tone, warning } = standingOf(expectation, now());
    if (warning) yield { page: "expectations", tone, ...warning };
  }
}

const ofSealing = ({ audit }: SealingData) =>
  audit.refusals.map(({ node, reason }): Warning => ({
    tone: "warn",
    title: `${node} does not seal the ledger`,
    detail: capital(reason),
  }));

/** A check that fails is a warning too, since silence would say that all is well. */
function check<Data>(subject: string, live: Live<Data>, find: (data: Data) => Iterable<Warning>): Warning[] {
  if (live.error && !live.lost) {
    return [{ tone: "warn", title: `The ${subject} could not be checked`, detail: capital(live.error) }];
  }
  return live.data ? [...find(live.data)] : [];
}

export function Warnings() {
  const cluster = useLive(Cluster, {}, everyMs);
  const warnings = [
    ...check("cluster", cluster, ofCluster),
    ...check("projections", useLive(Projections, {}, everyMs), ofProjections),
    ...check("channels", useLive(Intake, {}, everyMs), ofChannels),
    ...check("agents", useLive(Agents, {}, everyMs), ofAgents),
    ...check("expected messages", useLive(Expectations, {}, everyMs), ofExpectations),
    ...check("seals", useLive(Sealing, {}, everyMs * 4), ofSealing),
  ];
  return (
    <div class="warnings">
      {cluster.data?.cluster.pauses.slice(0, shownPauses).map((pause) => (
        <PauseNotice key={pause.what + (pause.name ?? "")} pause={pause} />
      ))}
      {warnings.map(({ page, tone, title, detail }, i) => (
        <Notice
          key={i}
          tone={tone}
          title={title}
          actions={
            page && (
              <a class="button" href={href(page)}>
                Open {page}
              </a>
            )
          }
        >
          {detail && <p class={page && "clamp"}>{detail}</p>}
        </Notice>
      ))}
    </div>
  );
}
