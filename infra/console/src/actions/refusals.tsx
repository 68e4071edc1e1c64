// The jobs that a dry run would leave alone, and why.
import type { Repaired } from "../api/generated";
import { capital, count, counted, idPattern } from "../text/words";
import { JobLink } from "../ui/badges";
import { Notice } from "../ui/layout";

const jobId = new RegExp(`(${idPattern})`);

function Refusal({ id, reason, supersededBy }: Repaired["refused"][number]) {
  if (supersededBy)
    return (
      <li>
        Job <JobLink id={id} /> is superseded: its copy would undo the later job <JobLink id={supersededBy} />.
      </li>
    );
  const sentence = reason.includes(id) ? capital(reason) : `Job ${id}: ${reason}`;
  return <li>{sentence.split(jobId).map((part, i) => (i % 2 === 1 ? <JobLink key={i} id={part} /> : part))}</li>;
}

export function Refusals({ outcome: { refused, refusedCount } }: { outcome: Repaired }) {
  if (refusedCount === 0) return null;
  return (
    <Notice tone="warn" title={`${counted(refusedCount, "job")} will be left alone`}>
      <ul class="refusals">
        {refused.map((refusal) => (
          <Refusal key={refusal.id} {...refusal} />
        ))}
        {refusedCount > refused.length && <li>and {count(refusedCount - refused.length)} more</li>}
      </ul>
    </Notice>
  );
}
