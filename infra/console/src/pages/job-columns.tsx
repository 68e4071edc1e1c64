import type { JobRow } from "../api/generated";
import { count } from "../text/words";
import { Ago, Badge, JobLink, Nothing, QueueLinks, StateBadge } from "../ui/badges";
import type { Column } from "../ui/table";

export function JobBadges({ job }: { job: JobRow }) {
  return (
    <>
      <StateBadge state={job.state} />
      {job.archiveRequested && job.state !== "ARCHIVED" && <Badge tone="warn">To be archived</Badge>}
    </>
  );
}

export const jobColumns = {
  id: { title: "Job", kind: "lead", cell: (job) => <JobLink id={job.id} /> },
  state: {
    title: "State",
    cell: (job) => (
      <div class="row">
        <JobBadges job={job} />
      </div>
    ),
  },
  type: { title: "Type", kind: "name", cell: (job) => job.type },
  queue: { title: "Queue", kind: "name", cell: (job) => <QueueLinks names={job.queues} /> },
  error: {
    title: "Error",
    kind: "prose",
    cell: (job) => (job.errorSummary ? <p class="error-text clamp">{job.errorSummary}</p> : <Nothing />),
  },
  attempts: { title: "Attempts", kind: "number", cell: (job) => count(job.attempts) },
  created: { title: "Submitted", kind: "number", cell: (job) => <Ago time={job.createdAt} /> },
} satisfies Record<string, Column<JobRow>>;
