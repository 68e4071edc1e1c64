import { askToDiscard, RefusedActions } from "../actions/refused";
import { Intake, Refused, type ChannelHealth, type ChannelRow, type RefusedRow } from "../api/generated";
import { useLive } from "../api/live";
import { can } from "../session";
import type { Tone } from "../text/tone";
import { bytes, capital, count, counted } from "../text/words";
import { Ago, Badge, Nothing } from "../ui/badges";
import { Button, Card, Empty, Loaded, Page } from "../ui/layout";
import { pageSize, Table, usePager, type Column } from "../ui/table";

const tones: Record<ChannelHealth, Tone> = {
  STARTING: "active",
  HEALTHY: "good",
  FAILING: "bad",
  STOPPED: "warn",
  UNKNOWN: "warn",
};

function Health({ health, lastErrorAt, lastActivityAt }: ChannelRow) {
  // A folder works, and so counts as healthy, even while all its files wait behind one that is not whole.
  const unproven = lastErrorAt && (!lastActivityAt || Date.parse(lastActivityAt) < Date.parse(lastErrorAt));
  if (health !== "HEALTHY" || !unproven) return <Badge tone={tones[health]}>{capital(health.toLowerCase())}</Badge>;
  return (
    <>
      <Badge>Running</Badge>
      <p class="muted">No message since its latest error</p>
    </>
  );
}

const channelColumns: Column<ChannelRow>[] = [
  {
    title: "Channel",
    kind: "lead",
    cell: ({ name, address, kind }) => (
      <>
        {name}
        <p class="muted">{address ?? kind}</p>
      </>
    ),
  },
  { title: "Health", cell: (channel) => <Health {...channel} /> },
  { title: "Job type", kind: "name", cell: ({ jobType }) => jobType ?? <Nothing /> },
  { title: "Runs on", kind: "name", cell: ({ node }) => node },
  {
    title: "Latest error",
    kind: "prose",
    cell: ({ lastError, lastErrorAt, health }) =>
      lastError ? (
        <>
          <p class={health === "FAILING" ? "error-text" : "error-text clamp muted"}>{lastError}</p>
          <p class="muted">
            Began <Ago time={lastErrorAt} />
          </p>
        </>
      ) : (
        <Nothing />
      ),
  },
  { title: "Last message", kind: "number", cell: ({ lastActivityAt }) => <Ago time={lastActivityAt} /> },
];

const refusedColumns: Column<RefusedRow>[] = [
  {
    title: "Message",
    kind: "lead",
    cell: ({ type, size, sender, source, acknowledged, original, unread }) => (
      <>
        {type}
        <p class="muted">
          {unread ? "Unread," : bytes(size)} from {sender}, by {source}
        </p>
        {original && <p class="muted">Left at {original}</p>}
        {acknowledged && <Badge tone="warn">Taken for delivered</Badge>}
      </>
    ),
  },
  { title: "Why it was refused", kind: "prose", cell: ({ reason }) => <p class="error-text">{reason}</p> },
  { title: "Times", kind: "number", cell: ({ times }) => count(times) },
  { title: "First came", kind: "number", cell: ({ refusedAt }) => <Ago time={refusedAt} /> },
];

function RefusedMessages() {
  const pager = usePager();
  const live = useLive(Refused, { first: pageSize, after: pager.after });
  const ids = live.data?.refusedMessages.nodes.map((message) => message.id) ?? [];
  return (
    <Card
      title="Refused messages"
      about="These could not become jobs, so they hold no place in any queue."
      actions={
        can("operate") &&
        ids.length > 1 && <Button onClick={() => askToDiscard(ids)}>Discard these {ids.length}</Button>
      }
    >
      <Loaded live={live}>
        {({ refusedMessages: { nodes, pageInfo, totalCount, droppedCount } }) => (
          <>
            <Table
              rows={nodes}
              keyOf={(message) => message.id}
              empty={pager.empty(<Empty icon="good" title="No refused message waits" />)}
              columns={[
                ...refusedColumns,
                can("readContent") && {
                  title: "Actions",
                  kind: "actions",
                  cell: (message) => <RefusedActions message={message} />,
                },
              ]}
            />
            {pager.footer(
              pageInfo,
              (totalCount > 0 ? `${counted(totalCount, "message")}, oldest first. ` : "") +
                (droppedCount > 0 ? `${count(droppedCount)} dropped so far because the list was full.` : ""),
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function ChannelsPage() {
  return (
    <Page title="Channels">
      <Card title="Folders and brokers">
        <Loaded live={useLive(Intake, {})}>
          {({ channels }) => (
            <Table
              rows={channels}
              columns={channelColumns}
              keyOf={({ name, node }) => `${name} ${node}`}
              empty={
                <Empty icon="channels" title="No channels">
                  Add folders, FTP servers or brokers under <code>sources</code> in the configuration.
                </Empty>
              }
            />
          )}
        </Loaded>
      </Card>
      <RefusedMessages />
    </Page>
  );
}
