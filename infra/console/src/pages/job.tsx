import type { PageProps } from ".";
import { JobActions } from "../actions/job";
import { OneJob, type EventRow, type JobDetail, type JobRelations } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { can, canForAll } from "../session";
import { member } from "../text/events";
import { capital, count, shortId } from "../text/words";
import { JobLink, Moment, QueueLinks, StateBadge } from "../ui/badges";
import { Card, Empty, Facts, Loaded, Notice, Page } from "../ui/layout";
import { usePager } from "../ui/table";
import { Timeline } from "../ui/timeline";
import { Attributes } from "./job-attributes";
import { JobBadges } from "./job-columns";
import { Contents } from "./job-contents";
import { FlowOfJob } from "./job-flow";
import { Readers } from "./job-readers";
import { Sent } from "./job-sent";
import { JobStatus } from "./job-status";
import { Versions } from "./job-versions";
import { SharedReads } from "./shared-reads";

const shownCopies = 10;

function Attempts({ attempts, events }: { attempts: number; events: EventRow[] }) {
  const uncounted = events.some(({ data }) => member(data, "unavailable"));
  return (
    <>
      {count(attempts)}
      {uncounted && <p class="muted">Tries during an outage do not count</p>}
    </>
  );
}

function Details({ job, events }: { job: JobDetail & JobRelations; events: EventRow[] }) {
  return (
    <section class="card" aria-label="Details">
      <Facts
        facts={[
          ["Type", <a href={href("jobs", { type: job.type })}>{job.type}</a>],
          [job.queues.length > 1 ? "Queues" : "Queue", <QueueLinks names={job.queues} />],
          ["Priority", job.priority !== "NORMAL" && capital(job.priority.toLowerCase())],
          ["Attempts", <Attempts attempts={job.attempts} events={events} />],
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
          [
            "Copies",
            job.copies.length > 0 && (
              <>
                {job.copies.length > shownCopies && <p class="muted">The latest of {count(job.copies.length)}</p>}
                {job.copies.slice(-shownCopies).map(({ id, state }) => (
                  <div key={id} class="row">
                    <JobLink id={id} /> <StateBadge state={state} />
                  </div>
                ))}
              </>
            ),
          ],
          ["Delayed until", job.runAt && <Moment time={job.runAt} />],
          ["Finished", job.finishedAt && <Moment time={job.finishedAt} />],
          [
            "Configuration",
            job.configurationVersion &&
              (canForAll("read") ? (
                <a href={href("configuration", { version: String(job.configurationVersion) })}>
                  Version {job.configurationVersion}
                </a>
              ) : (
                `Version ${job.configurationVersion}`
              )),
          ],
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
            <SharedReads>
              <JobStatus job={job} subject="This job" />
              {job.ignored && (
                <Notice tone="plain" icon="empty" title="This job was ignored: it succeeded without doing anything">
                  {capital(job.ignored)}
                </Notice>
              )}
              <Details job={job} events={job.events.nodes} />
              <FlowOfJob id={job.id} />
              {can("readContent") && <Sent job={job} latestEvent={job.events.nodes.at(-1)?.position} />}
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
                <div class="stack">
                  <Attributes attributes={job.attributeValues} />
                  <Card title="Timeline">
                    <Timeline events={job.events.nodes} />
                    {pager.footer(job.events.pageInfo)}
                  </Card>
                  {can("readContent") && <Readers id={job.id} />}
                </div>
              </div>
            </SharedReads>
          ) : (
            <Empty title="There is no such job">It may have been deleted, or be of a type that you do not see.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
