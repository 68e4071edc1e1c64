import type { ComponentChildren } from "preact";
import type { JobDetail } from "../api/generated";
import { capital, count } from "../text/words";
import { Ago, JobLink, Meter, QueueLinks, StateBadge, stateTones } from "../ui/badges";
import { Notice } from "../ui/layout";

function headline({ state, retryAt, node, agent }: JobDetail): string {
  if (state === "FAILED") return "failed";
  if (state === "BLACKLISTED") return "is blacklisted";
  if (state === "RETRYING" && retryAt) return "failed and will be tried again";
  return state === "RUNNING" ? `is running on ${agent ?? node ?? "a node"}` : "is waiting";
}

function Chain({ links }: { links: JobDetail["waitingChain"] }) {
  return (
    <ol class="chain" aria-label="What it waits for">
      {links.map(({ job, queue }, i) => (
        <li key={job.id}>
          {i > 0 ? "which " : "It "}
          {queue === null ? "depends on" : "stands behind"} <JobLink id={job.id} /> in{" "}
          <QueueLinks names={queue === null ? job.queues : [queue]} /> <StateBadge state={job.state} />
          {job.error && <p class="error-text clamp">{job.error}</p>}
          {!job.error && i === links.length - 1 && job.waitingFor && <p>{capital(job.waitingFor)}</p>}
        </li>
      ))}
    </ol>
  );
}

/** What an unfinished job is doing, or why it is not. */
export function JobStatus(props: {
  job: JobDetail;
  subject: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { job } = props;
  if (job.finishedAt) return null;
  const { progress } = job;
  const chained = job.waitingChain.length > 0;
  const tone = stateTones[job.state];
  const failed = tone === "bad" || tone === "warn";
  return (
    <Notice
      tone={failed ? tone : "active"}
      icon={failed ? "alert" : job.state === "RUNNING" ? "play" : "schedules"}
      title={`${props.subject} ${headline(job)}`}
      actions={props.actions}
    >
      {failed && job.error && (
        <p class="error-text" tabIndex={0}>
          {job.error}
        </p>
      )}
      {!failed && job.waitingFor && !chained && <p>{capital(job.waitingFor)}</p>}
      {tone === "bad" && <p class="muted">Nothing behind it runs until it succeeds or is archived.</p>}
      {job.retryAt && (
        <p class="muted">
          It holds its queue until its next try, due <Ago time={job.retryAt} />.
        </p>
      )}
      {progress && !progress.total && <p>{count(progress.done)} done</p>}
      {!!progress?.total && (
        <Meter label="Progress" value={progress.done} max={progress.total}>
          {count(progress.done)} of {count(progress.total)}
        </Meter>
      )}
      {chained && <Chain links={job.waitingChain} />}
      {chained && job.waitingFor && (
        <details class="muted">
          <summary>Every reason, in full</summary>
          {capital(job.waitingFor)}
        </details>
      )}
      {job.reportedDoneBy && (
        <p>
          The agent {job.reportedDoneBy} has reported that it succeeded. It runs again only if you ask for that; archive
          it to let its queue move on.
        </p>
      )}
      {job.agent && (
        <p class="muted">The agent {job.agent} holds it. A command on it takes effect once the agent confirms it.</p>
      )}
      {props.children}
    </Notice>
  );
}
