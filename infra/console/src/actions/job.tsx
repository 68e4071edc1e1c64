import type { JobDetail } from "../api/generated";
import { can } from "../session";
import { EditButton } from "./edit";
import { RepairButton } from "./repair";

/** The buttons that a job's state and the caller's role allow. */
export function JobActions({ job }: { job: JobDetail }) {
  if (!can("operate")) return null;
  const target = { ids: [job.id] };
  const stopped = job.state === "FAILED" || job.state === "BLACKLISTED";
  const finished = job.state === "SUCCEEDED" || job.state === "ARCHIVED";
  return (
    <>
      {stopped && <RepairButton verb="restart" target={target} primary />}
      {stopped && <EditButton job={job} />}
      {finished && <RepairButton verb="resubmit" target={target} />}
      {(job.state === "RETRYING" || job.runAt) && <RepairButton verb="restart" target={target} words="Run now" />}
      {job.state === "RUNNING" && <RepairButton verb="cancel" target={target} />}
      {!finished && !job.archiveRequested && <RepairButton verb="archive" target={target} />}
    </>
  );
}
