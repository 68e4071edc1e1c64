import type { PageProps } from ".";
import { JobActions } from "../actions/job";
import { OneJob, type JobDetail } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { textOf } from "../text/events";
import { count, shortId } from "../text/words";
import { JobLink, Moment, QueueLinks } from "../ui/badges";
import { Card, Empty, Facts, Loaded, Page } from "../ui/layout";
import { usePager } from "../ui/table";
import { Timeline } from "../ui/timeline";
import { JobBadges } from "./job-columns";
import { Contents } from "./job-contents";
import { JobStatus } from "./job-status";
import { Versions } from "./job-versions";

function Details({ job }: { job: JobDetail }) {
  const attributes = Object.keys(job.attributes ?? {}).map((name) => [name, textOf(job.attributes, name)] as const);
  return (
    <section class="card" aria-label="Details">
      <Facts
        facts={[
          ["Type", <a href={href("jobs", { type: job.type })}>{job.type}</a>],
          [job.queues.length > 1 ? "Queues" : "Queue", <QueueLinks names={job.queues} />],
          ["Attempts", count(job.attempts)],
          ["Node", job.node],
          ["Held by the agent", job.agent && <a href={href("cluster")}>{job.agent}</a>],
          ["Submitted", <Moment time={job.createdAt} />],
          ["Submitted by", job.createdBy],
          ["Source", job.source],
          [
            "Depends on",
            job.dependsOn.length > 0 && (
              <span class="list">
                {job.dependsOn.map((id) => (
                  <JobLink key={id} id={id} />
                ))}
              </span>
            ),
          ],
          ["Copy of", job.copyOf && <JobLink id={job.copyOf} />],
          ["Delayed until", job.runAt && <Moment time={job.runAt} />],
          ["Finished", job.finishedAt && <Moment time={job.finishedAt} />],
          ...attributes.map(([name, value]): [string, preact.VNode] => [
            name,
            <a href={href("jobs", { search: value })}>{value}</a>,
          ]),
        ]}
      />
    </section>
  );
}

export function JobPage({ params }: PageProps) {
  const id = params.get("id") ?? "";
  const pager = usePager();
  const live = useLive(OneJob, { id, after: pager.after });
  const shown = live.data?.job;
  return (
    <Page
      title={`Job ${shortId(id)}`}
      about={<code>{id}</code>}
      badges={shown && <JobBadges job={shown} />}
      actions={shown && <JobActions job={shown} />}
    >
      <Loaded live={live}>
        {({ job }) =>
          job ? (
            <>
              <JobStatus job={job} subject="This job" />
              <Details job={job} />
              <div class="columns">
                <div class="stack">
                  {job.payloadVersions.length > 1 && (
                    <Versions key={job.payloadVersion} id={job.id} versions={job.payloadVersions} />
                  )}
                  <Contents
                    job={job}
                    events={job.events.nodes}
                    paged={job.events.pageInfo.hasNextPage || pager.after !== null}
                  />
                </div>
                <Card title="Timeline">
                  <Timeline events={job.events.nodes} />
                  {pager.footer(job.events.pageInfo)}
                </Card>
              </div>
            </>
          ) : (
            <Empty title="There is no such job">It may have been deleted, or be of a type that you do not see.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
