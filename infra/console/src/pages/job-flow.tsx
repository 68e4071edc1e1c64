// The message of which a job is a part, and all that came of it.
import { JobFlow, type FlowTree, type TreeJob, type Verdict } from "../api/generated";
import { useLive } from "../api/live";
import { outcomes } from "../text/outcomes";
import type { Tone } from "../text/tone";
import { capital, count, counted } from "../text/words";
import { Badge, JobLink, QueueLinks, StateBadge } from "../ui/badges";
import { Card, Loaded } from "../ui/layout";
import { Staleness } from "../ui/staleness";

const everyMs = 3000;

const verdicts: Record<Verdict, { tone: Tone; title: string; meaning: string }> = {
  FAILED: { tone: "bad", title: "Failed", meaning: "A job waits for an operator" },
  OPEN: { tone: "active", title: "Open", meaning: "Not everything has arrived yet" },
  GIVEN_UP: { tone: "warn", title: "Given up", meaning: "An operator has given a job up" },
  UNKNOWN: { tone: "warn", title: "Unknown", meaning: "Whether everything has arrived cannot be told" },
  IGNORED: {
    tone: "plain",
    title: "Ignored",
    meaning: "All jobs have finished, and some did nothing with the message",
  },
  COMPLETE: { tone: "good", title: "Complete", meaning: "Every job has done its work" },
};

function remarksOn({ job, state, ignored, replaced, awaitsFollowUps, forgottenFollowUps }: TreeJob): string[] {
  const failed = state === "FAILED" || state === "BLACKLISTED" || state === "RETRYING";
  return [
    (failed && job?.errorSummary) || job?.waitingFor,
    ignored && `Ignored: ${ignored}`,
    replaced && "Replaced by a later copy, so it no longer counts",
    awaitsFollowUps && "Some of its follow-ups do not exist yet",
    forgottenFollowUps > 0 && `${counted(forgottenFollowUps, "follow-up has", "follow-ups have")} been forgotten`,
  ].flatMap((remark) => (remark ? [capital(remark)] : []));
}

/** Draws jobs that are in the order of a tree. The first of them is at its top level. */
function Tree({ jobs, current }: { jobs: TreeJob[]; current: string }) {
  const tops: { job: TreeJob; below: TreeJob[] }[] = [];
  for (const job of jobs) {
    const last = tops.at(-1);
    if (last && job.level > last.job.level) last.below.push(job);
    else tops.push({ job, below: [] });
  }
  return (
    <ul>
      {tops.map(({ job, below }) => (
        <li key={job.id}>
          <div class={job.replaced ? "replaced" : undefined} aria-current={job.id === current || undefined}>
            <div class="row">
              <strong>{job.type}</strong>
              {job.ignored ? <Badge>Ignored</Badge> : <StateBadge state={job.state} />}
              {job.id === current ? <span class="muted">this job</span> : <JobLink id={job.id} />}
              {job.copyOf && <span class="muted">a copy</span>}
              <QueueLinks names={job.queues} />
            </div>
            {remarksOn(job).map((remark) => (
              <p key={remark} class="muted">
                {remark}
              </p>
            ))}
          </div>
          {below.length > 0 && <Tree jobs={below} current={current} />}
        </li>
      ))}
    </ul>
  );
}

function gapsOf(flow: FlowTree): string[] {
  return [
    flow.hidden && "It also has jobs of types that your token does not see.",
    flow.forgotten && "Some of its jobs have been forgotten.",
    flow.truncated && "It has too many jobs for all to be judged.",
    flow.jobs.length < flow.jobCount &&
      `${count(flow.jobs.length)} of its ${count(flow.jobCount)} jobs are shown, the failed, given up and open ones first.`,
  ].filter((gap) => gap !== false);
}

function Flow({ flow, id }: { flow: FlowTree; id: string }) {
  const gaps = gapsOf(flow);
  const alone = flow.jobCount === 1 && gaps.length === 0 && !flow.jobs[0]?.awaitsFollowUps;
  if (alone) return null;
  const { tone, title, meaning } = verdicts[flow.verdict];
  const tally = outcomes.filter(({ key }) => flow[key] > 0).map(({ key, words }) => `${count(flow[key])} ${words}`);
  return (
    <>
      <Staleness asOf={flow.asOf} />
      <Card title="Flow" about={`${meaning}: ${tally.join(", ")}.`} actions={<Badge tone={tone}>{title}</Badge>}>
        <div class="tree">
          <Tree jobs={flow.jobs} current={id} />
        </div>
        {gaps.length > 0 && <footer>{gaps.join(" ")}</footer>}
      </Card>
    </>
  );
}

/** Shows nothing for a job that is the whole of its flow. */
export function FlowOfJob({ id }: { id: string }) {
  const live = useLive(JobFlow, { id }, everyMs);
  if (!live.data && !live.error) return null;
  return <Loaded live={live}>{({ trace }) => trace && <Flow flow={trace} id={id} />}</Loaded>;
}
