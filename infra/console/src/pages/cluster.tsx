import { engineParts, findPause, pauseEffects, PauseNotice, PauseSwitch, type Switch } from "../actions/pause";
import { Cluster, JobTypes, type ClusterData, type NodeRow, type PauseRow } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { capital, count } from "../text/words";
import { Ago, Badge, Meter, Nothing } from "../ui/badges";
import { Card, Empty, Loaded, Page } from "../ui/layout";
import { Table, type Column } from "../ui/table";
import { RemoteAgents } from "./cluster-agents";

const allSlots = 256;

function NodeState({ node }: { node: NodeRow }) {
  if (!node.alive) return <Badge tone="bad">Dead</Badge>;
  return node.leaving ? <Badge tone="warn">Leaving</Badge> : <Badge tone="good">Alive</Badge>;
}

function nodeColumns({ orchestrator, pauses }: ClusterData["cluster"]): Column<NodeRow>[] {
  const whileAlive = (cell: Column<NodeRow>["cell"]) => (node: NodeRow) => (node.alive ? cell(node) : <Nothing />);
  return [
    {
      title: "Node",
      kind: "lead",
      cell: (node) => (
        <>
          <a href={href("jobs", { node: node.name })}>{node.name}</a>
          <p class="muted">
            {node.alive ? "up for " : "last seen "}
            <Ago time={node.alive ? node.startedAt : node.lastSeenAt} bare={node.alive} />
            {node.roles.length < 3 && ` · only ${node.roles.join(", ")}`}
          </p>
        </>
      ),
    },
    {
      title: "State",
      cell: (node) => (
        <div class="row">
          <NodeState node={node} />
          {node.name === orchestrator && <Badge tone="active">Orchestrator</Badge>}
          {node.alive && node.diedAt && (
            <Badge tone="warn">
              Died <Ago time={node.diedAt} />
            </Badge>
          )}
          {node.settingsDiffer && <Badge tone="warn">Other settings</Badge>}
        </div>
      ),
    },
    {
      title: "Share of queues",
      cell: whileAlive(({ slots }) => (
        <Meter label="Share of queues" value={slots} max={allSlots}>
          {Math.round((slots / allSlots) * 100)}%
        </Meter>
      )),
    },
    {
      title: "Jobs running",
      cell: whileAlive(({ running, capacity }) => (
        <Meter label="Jobs running" value={running} max={capacity}>
          {count(running)} of {count(capacity)}
        </Meter>
      )),
    },
    ...engineParts.map((what) => ({
      title: capital(what.toLowerCase()),
      cell: ({ name, alive }: NodeRow) =>
        alive || findPause(pauses, { what, name }) ? (
          <PauseSwitch what={what} name={name} pauses={pauses} />
        ) : (
          <Nothing />
        ),
    })),
  ];
}

function Switches({ switches, pauses }: { switches: Switch[]; pauses: PauseRow[] }) {
  return (
    <ul class="switches">
      {switches.map(({ what, name }) => (
        <li key={name ?? what}>
          <div>
            <strong>{name ?? capital(what.toLowerCase())}</strong>
            {!name && <p class="muted">When paused: {pauseEffects[what].toLowerCase()}</p>}
          </div>
          <PauseSwitch what={what} name={name} pauses={pauses} />
        </li>
      ))}
    </ul>
  );
}

function TypeSwitches({ pauses }: { pauses: PauseRow[] }) {
  return (
    <Loaded live={useLive(JobTypes, {}, 30_000)}>
      {({ jobTypes }) => <Switches switches={jobTypes.map((name) => ({ what: "TYPE", name }))} pauses={pauses} />}
    </Loaded>
  );
}

export function ClusterPage() {
  return (
    <Page title="Cluster">
      <Loaded live={useLive(Cluster, {})}>
        {({ cluster }) => (
          <>
            <div class="warnings">
              {cluster.pauses.map((pause) => (
                <PauseNotice key={pause.what + (pause.name ?? "")} pause={pause} />
              ))}
            </div>
            <Card
              title="Nodes"
              about={`${cluster.orchestrator ?? "No node"} is the orchestrator. A node that is paused hands its queues to the others.`}
            >
              <Table
                rows={cluster.nodes}
                columns={nodeColumns(cluster)}
                keyOf={(node) => node.name + node.startedAt}
                empty={<Empty title="No node has joined" />}
              />
            </Card>
            <div class="halves">
              <Card title="On every node" about="A pause lets running jobs finish, and survives restarts.">
                <Switches switches={engineParts.map((what) => ({ what, name: null }))} pauses={cluster.pauses} />
              </Card>
              <Card title="Job types" about="A paused type also holds the jobs that stand behind its own.">
                <TypeSwitches pauses={cluster.pauses} />
              </Card>
            </div>
            <RemoteAgents />
          </>
        )}
      </Loaded>
    </Page>
  );
}
