import { request } from "../api/client";
import { Agents, TakeBack, type AgentRow } from "../api/generated";
import { useLive } from "../api/live";
import { canForAll } from "../session";
import { bytes, count, counted } from "../text/words";
import { Ago, Badge, Meter, Nothing } from "../ui/badges";
import { confirm } from "../ui/dialog";
import { Button, Card, Empty, Loaded, Notice } from "../ui/layout";
import { Table, type Column } from "../ui/table";

function askToTakeBack({ name, jobs, connected }: AgentRow) {
  confirm({
    title: `Take ${counted(jobs, "job")} back from ${name}?`,
    verb: "Take back",
    danger: true,
    reason: "required",
    children: (
      <>
        <p>
          Do this only if the agent is lost for good. It may have run these jobs, so each queue's head is left failed
          for you to restart or archive. Whatever it reports afterwards is recorded as late. A job that you restart
          before that report comes may run twice, so look at the site first.
        </p>
        {connected && <Notice tone="warn" title="This agent is connected, and may be running them now" />}
      </>
    ),
    act: async (reason) => {
      const { outcome } = await request(TakeBack, { agent: name, reason });
      if (outcome.changed === 0 && outcome.refused[0]) throw new Error(outcome.refused[0].reason);
      return `${counted(outcome.changed, "job")} taken back`;
    },
  });
}

function Link({ connected, otherSpool, lastSeenAt }: AgentRow) {
  if (otherSpool) {
    return (
      <>
        <Badge tone={connected ? "warn" : "bad"}>{connected ? "Two spools call" : "Name held by another spool"}</Badge>
        <p class="muted">
          The agent with the new spool gets no jobs. The spool that holds the name last called <Ago time={lastSeenAt} />
          .
        </p>
      </>
    );
  }
  if (connected) return <Badge tone="good">Connected</Badge>;
  if (!lastSeenAt) return <Badge>Never connected</Badge>;
  return (
    <div class="row">
      <Badge tone="bad">Cut off</Badge>
      <span class="muted">
        for <Ago time={lastSeenAt} bare />
      </span>
    </div>
  );
}

const columns: Column<AgentRow>[] = [
  { title: "Agent", kind: "lead", cell: ({ name }) => name },
  { title: "Link", cell: (agent) => <Link {...agent} /> },
  { title: "Jobs held", kind: "number", cell: ({ jobs }) => count(jobs) },
  { title: "Running", kind: "number", cell: ({ running }) => count(running) },
  {
    title: "Yet to send",
    cell: (agent) => `${counted(agent.spooledSubmissions, "submission")}, ${counted(agent.spooledReports, "report")}`,
  },
  {
    title: "Spool",
    cell: ({ spoolBytes, spoolLimit }) =>
      spoolLimit > 0 ? (
        <Meter label="Spool" value={spoolBytes} max={spoolLimit}>
          {bytes(spoolBytes)} of {bytes(spoolLimit)}
        </Meter>
      ) : (
        <Nothing />
      ),
  },
];

const actions: Column<AgentRow> = {
  title: "Actions",
  kind: "actions",
  cell: (agent) => agent.jobs > 0 && <Button onClick={() => askToTakeBack(agent)}>Take jobs back</Button>,
};

export function RemoteAgents() {
  return (
    <Card title="Agents" about="What runs and waits at a site is as of the agent's last call.">
      <Loaded live={useLive(Agents, {})}>
        {({ agents }) => (
          <Table
            rows={agents}
            keyOf={(agent) => agent.name}
            columns={[...columns, canForAll("operate") && actions]}
            empty={
              <Empty icon="cluster" title="No agents">
                <code>jobledger agent</code> takes messages and runs scripts at a remote site.
              </Empty>
            }
          />
        )}
      </Loaded>
    </Card>
  );
}
