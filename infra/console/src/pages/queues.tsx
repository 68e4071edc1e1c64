import type { PageProps } from ".";
import { RepairButton } from "../actions/repair";
import { QueueCount, Queues, type QueueRow } from "../api/generated";
import { useLive } from "../api/live";
import { go, href, queueHref } from "../route";
import { can, canForAll, viewer } from "../session";
import { capital, count, counted } from "../text/words";
import { Badge, JobLink, Nothing, QueueLinks } from "../ui/badges";
import { Card, Choice, Empty, Loaded, Notice, Page } from "../ui/layout";
import { pageSize, Table, usePager, type Column } from "../ui/table";
import { LegalHolds } from "./queues-holds";

const countEveryMs = 5000;

export function QueueBadges({ queue }: { queue: QueueRow }) {
  return (
    <>
      {queue.blocked && <Badge tone="bad">Blocked</Badge>}
      {queue.paused && <Badge tone="warn">Paused</Badge>}
      {!queue.blocked &&
        !queue.paused &&
        (queue.head ? (
          <Badge tone="active">{queue.head.state === "RUNNING" ? "Running" : "Waiting"}</Badge>
        ) : (
          <Badge>Idle</Badge>
        ))}
      {queue.hold && <Badge tone="active">Legal hold</Badge>}
    </>
  );
}

const columns: Column<QueueRow>[] = [
  { title: "Queue", kind: "lead", cell: (queue) => <QueueLinks names={[queue.name]} /> },
  {
    title: "State",
    cell: (queue) => (
      <div class="row">
        <QueueBadges queue={queue} />
      </div>
    ),
  },
  { title: "Head", cell: ({ head }) => (head ? <JobLink id={head.id} /> : <Nothing />) },
  { title: "Jobs waiting", kind: "number", cell: (queue) => count(queue.waiting) },
  {
    title: "Why",
    kind: "prose",
    cell: ({ head, blocked }) => {
      if (blocked && head?.errorSummary) return <p class="error-text clamp">{head.errorSummary}</p>;
      return head?.waitingFor ? <p class="clamp">{capital(head.waitingFor)}</p> : <Nothing />;
    },
  },
];

function OpenByName() {
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        const name = new FormData(event.currentTarget).get("name");
        if (typeof name === "string") go(queueHref(name.trim()));
      }}
    >
      <input name="name" required aria-label="Queue or material" placeholder="Queue or material" />
      <button type="submit">Open</button>
    </form>
  );
}

function NoQueues({ cause, blocked }: { cause: string | null; blocked: boolean | null }) {
  if (cause) return <Empty title="No queue is stuck for this cause" />;
  if (!blocked) return <Empty title="No queues to list">A queue is listed while a job of it is on record.</Empty>;
  return (
    <Empty title="No queue is blocked by a failed job that you see">
      The <a href={href("")}>overview</a> has those that are stuck for other causes.
    </Empty>
  );
}

const views = [
  ["", "All"],
  ["blocked", "Blocked"],
  ["held", "Legal holds"],
] as const;

function Views({ value }: { value: (typeof views)[number][0] }) {
  const options = views.filter(([view]) => view !== "held" || canForAll("read"));
  return (
    <Choice label="Which queues" options={options} value={value} onChange={(show) => go(href("queues", { show }))} />
  );
}

function QueueList({ params }: PageProps) {
  const cause = params.get("cause");
  const blocked = params.get("show") === "blocked" || null;
  const pager = usePager();
  const live = useLive(Queues, { blocked, cause, first: pageSize, after: pager.after });
  const total = useLive(QueueCount, { blocked, cause }, countEveryMs).data?.queues.totalCount;
  const repairable = cause && can("operate") && live.data?.queues.nodes.some((queue) => queue.blocked);
  return (
    <Card
      title={(total === undefined ? "Queues" : counted(total, "queue")) + (cause ? " stuck for this cause" : "")}
      about={cause && <code>{cause}</code>}
      actions={
        <>
          {repairable && <RepairButton verb="restart" target={{ filter: { cause } }} words="Restart heads" primary />}
          {repairable && <RepairButton verb="archive" target={{ filter: { cause } }} words="Archive heads" />}
          {!cause && <Views value={blocked ? "blocked" : ""} />}
        </>
      }
    >
      <Loaded live={live}>
        {({ queues }) => (
          <>
            <Table
              rows={queues.nodes}
              columns={columns}
              keyOf={(queue) => queue.name}
              empty={pager.empty(<NoQueues cause={cause} blocked={blocked} />)}
            />
            {pager.footer(queues.pageInfo)}
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function QueuesPage({ params }: PageProps) {
  const types = viewer.value?.types ?? [];
  return (
    <Page title="Queues" actions={<OpenByName />}>
      {types.length > 0 && (
        <Notice tone="active" icon="lock" title={`Your token is limited to ${types.join(", ")}`}>
          This list has only the queues whose first unfinished job is of such a type, so it leaves out idle ones. Any
          queue that has had a job of yours opens by its name.
        </Notice>
      )}
      {params.get("show") === "held" ? (
        <Card title="Legal holds" actions={<Views value="held" />}>
          <LegalHolds />
        </Card>
      ) : (
        <QueueList params={params} />
      )}
    </Page>
  );
}
