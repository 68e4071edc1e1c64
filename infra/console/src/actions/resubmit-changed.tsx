// Resubmits the jobs that the running configuration would route or map differently.
import { useState } from "preact/hooks";
import { request } from "../api/client";
import { Cluster, ResubmitChanged, type JobFilter } from "../api/generated";
import { useLive, useLoad } from "../api/live";
import { capital, count, counted } from "../text/words";
import { JobLink } from "../ui/badges";
import { Confirm } from "../ui/dialog";
import { Loaded, Notice } from "../ui/layout";
import { Refusals } from "./refusals";
import type { Target } from "./target";

const shownJobs = 100;

const dryRun = async (target: Target, signal?: AbortSignal) =>
  (await request(ResubmitChanged, { ...target, reason: "dry run", dryRun: true }, { signal })).outcome;

const idsOf = (jobs: { id: string }[]) => jobs.map(({ id }) => id).toSorted();

export function ResubmitChangedDialog({ filter }: { filter: JobFilter }) {
  const [round, setRound] = useState(0);
  const trial = useLoad(String(round), (signal) => dryRun({ filter }, signal), Infinity);
  const nodesDiffer = useLive(Cluster, {}).data?.cluster.nodes.some((node) => node.settingsDiffer);
  const jobs = trial.data?.jobs ?? [];
  const words = `Resubmit ${trial.data ? counted(jobs.length, "job") : "jobs"}`;

  async function act(reason: string) {
    const ids = idsOf(jobs.filter((job) => !job.later));
    // The node takes later jobs along, so naming the jobs does not keep a new one out.
    if (idsOf((await dryRun({ ids })).jobs).join() !== idsOf(jobs).join()) {
      setRound(round + 1);
      throw new Error(
        "Nothing was done, because the jobs to copy have changed meanwhile. They have been counted again.",
      );
    }
    const { outcome } = await request(ResubmitChanged, { ids, reason });
    const rest = outcome.refusedCount > 0 ? `, ${counted(outcome.refusedCount, "job")} left alone` : "";
    return { text: `${counted(outcome.changed, "job")} resubmitted${rest}`, jobs: outcome.copies };
  }

  return (
    <Confirm
      title={trial.data && jobs.length === 0 ? "Nothing to resubmit" : `${words}?`}
      verb={words}
      reason="required"
      disabled={jobs.length === 0}
      act={act}
    >
      <p>
        This goes by the configuration that <strong>this node runs</strong>, not by the text in the box. It copies each
        finished job that would now go differently, and the later jobs of its queue, so that receivers end with the
        latest values.
      </p>
      {nodesDiffer && (
        <Notice tone="warn" title="The nodes' settings differ">
          A copy may run by the old rules. Restart all nodes with the new configuration first.
        </Notice>
      )}
      <Loaded live={trial}>
        {(outcome) => (
          <>
            {jobs.length === 0 && outcome.refusedCount === 0 && (
              <Notice tone="plain" title="The running configuration gives no job to copy">
                If the rehearsal found changes, check that the nodes have been restarted with its text.
              </Notice>
            )}
            {jobs.length > 0 && (
              <ul class="copies" aria-label="Jobs to copy">
                {jobs.slice(0, shownJobs).map(({ id, type, queue, later }) => (
                  <li key={id}>
                    <JobLink id={id} /> {type} in <bdi>{queue}</bdi>{" "}
                    {later && <span class="muted">(as a later job)</span>}
                  </li>
                ))}
                {jobs.length > shownJobs && <li>and {count(jobs.length - shownJobs)} more</li>}
              </ul>
            )}
            {outcome.warnings.map((warning) => (
              <Notice key={warning} tone="warn" title={capital(warning)} />
            ))}
            <Refusals outcome={outcome} />
          </>
        )}
      </Loaded>
    </Confirm>
  );
}
