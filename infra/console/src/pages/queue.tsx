import type { PageProps } from ".";
import { AuditExportButton, HoldButton } from "../actions/custody";
import { JobActions } from "../actions/job";
import { findPause, PauseButton, PauseNotice } from "../actions/pause";
import { OneQueue, QueueHistory, QueueJobs, type JobRow } from "../api/generated";
import { useLive } from "../api/live";
import { go, href, jobHref, withParams } from "../route";
import { counted } from "../text/words";
import { Ago, Badge, JobLink } from "../ui/badges";
import { Card, Choice, Empty, Loaded, Notice, Page } from "../ui/layout";
import { pageSize, Table, usePager, type Column } from "../ui/table";
import { Timeline } from "../ui/timeline";
import { jobColumns } from "./job-columns";
import { JobStatus } from "./job-status";
import { Material } from "./queue-material";
import { UnknownQueue } from "./queue-unknown";
import { QueueBadges } from "./queues";

// Few enough to keep the material below them within reach.
const jobsAtOnce = 15;

function InOrder({ name, head, headCursor }: { name: string; head?: string; headCursor: string | null }) {
  const pager = usePager();
  const live = useLive(QueueJobs, { name, first: jobsAtOnce, after: pager.after });
  const id: Column<JobRow> = {
    ...jobColumns.id,
    cell: (job) => (
      <div class="row tight">
        <JobLink id={job.id} /> {job.id === head && <Badge tone="active">Head</Badge>}
      </div>
    ),
  };
  const { state, type, error, attempts, created } = jobColumns;
  return (
    <Loaded live={live}>
      {({ queue }) => (
        <>
          <Table
            rows={queue?.jobs.nodes ?? []}
            columns={[id, state, type, error, attempts, created]}
            keyOf={(job) => job.id}
            marked={(job) => job.id === head}
            empty={pager.empty(<Empty title="No jobs here" />)}
          />
          {queue &&
            pager.footer(
              queue.jobs.pageInfo,
              <>
                {counted(queue.jobs.totalCount, "job")}, oldest first.{" "}
                {headCursor && !queue.jobs.nodes.some((job) => job.id === head) && (
                  <a href={withParams({ after: headCursor })}>Go to the head</a>
                )}
              </>,
            )}
        </>
      )}
    </Loaded>
  );
}

function History({ name }: { name: string }) {
  const pager = usePager();
  return (
    <Loaded live={useLive(QueueHistory, { name, first: pageSize, after: pager.after })}>
      {({ queue }) =>
        queue?.history.nodes.length ? (
          <>
            <Timeline events={queue.history.nodes} ofManyJobs />
            {pager.footer(queue.history.pageInfo)}
          </>
        ) : (
          pager.empty(<Empty title="No events here" />)
        )
      }
    </Loaded>
  );
}

const views = [
  ["", "Jobs"],
  ["history", "Events"],
] as const;

export function QueuePage({ params }: PageProps) {
  const asked = params.get("name") ?? "";
  const view = params.get("view") ?? "";
  const live = useLive(OneQueue, { name: asked });
  const shown = live.data?.queue;
  const name = shown?.name ?? asked; // a material number may have lost its leading zeros
  return (
    <Page
      title={name || "Queue"}
      about={shown?.waiting ? `Queue with ${counted(shown.waiting, "job")} waiting` : "Queue"}
      badges={shown && <QueueBadges queue={shown} />}
      actions={
        shown && (
          <>
            {!shown.paused && <PauseButton what="QUEUE" name={name} paused={false} />}
            {!shown.hold && <HoldButton name={name} held={false} />}
            <AuditExportButton name={name} path={shown.auditBundlePath} />
          </>
        )
      }
    >
      <Loaded live={live}>
        {({ queue, cluster }) => {
          if (!queue) {
            return (
              <>
                <UnknownQueue name={name} />
                <Material number={name} />
              </>
            );
          }
          const pause = findPause(cluster.pauses, { what: "QUEUE", name });
          return (
            <>
              {pause && <PauseNotice pause={pause} />}
              {queue.head && (
                <JobStatus job={queue.head} subject="The job at its head" actions={<JobActions job={queue.head} />}>
                  <a href={jobHref(queue.head.id)}>Open the job</a>
                </JobStatus>
              )}
              {queue.hold && (
                <Notice
                  tone="active"
                  icon="lock"
                  title="This queue is under a legal hold"
                  actions={<HoldButton name={name} held />}
                >
                  By {queue.hold.actor}, <Ago time={queue.hold.since} />: {queue.hold.reason}
                </Notice>
              )}
              <Card
                title={view === "history" ? "All that has happened" : "Jobs in order"}
                actions={
                  <Choice
                    label="View"
                    options={views}
                    value={view}
                    onChange={(to) => go(href("queue", { name, view: to }))}
                  />
                }
              >
                {view === "history" ? (
                  <History name={name} />
                ) : (
                  <InOrder name={name} head={queue.head?.id} headCursor={queue.headCursor} />
                )}
              </Card>
              <Material number={name} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
