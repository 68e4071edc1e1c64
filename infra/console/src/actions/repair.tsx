// Restart, archive, cancel and resubmit. Each shows what a dry run found before it acts.
import { useState } from "preact/hooks";
import { request, type Operation } from "../api/client";
import { Archive, Cancel, Jobs, Restart, Resubmit, type Done } from "../api/generated";
import { useLoad } from "../api/live";
import { capital, counted } from "../text/words";
import { JobLink } from "../ui/badges";
import { Confirm, openDialog } from "../ui/dialog";
import type { IconName } from "../ui/icon";
import { Button, Choice, Loaded, Notice } from "../ui/layout";
import { ArchivePreview } from "./archive-preview";
import type { Target } from "./target";

interface Verb {
  operation: Operation<{ outcome: Done }, Target & { reason: string; dryRun?: boolean }>;
  icon: IconName;
  past: string;
  effect: string;
}

const verbs = {
  restart: {
    operation: Restart,
    icon: "restart",
    past: "restarted",
    effect: "A restarted job runs now, with fresh attempts.",
  },
  archive: {
    operation: Archive,
    icon: "archive",
    past: "archived",
    effect:
      "An archived job is given up for good, and its queue moves on. One that is running or not yet at the head is flagged, and archived when its turn comes.",
  },
  cancel: {
    operation: Cancel,
    icon: "cancel",
    past: "cancelled",
    effect: "The running attempt is ended. The job then fails and blocks its queue, unless it succeeds first.",
  },
  resubmit: {
    operation: Resubmit,
    icon: "copy",
    past: "resubmitted",
    effect: "A copy of each finished job is added to the end of its queue, and runs like a new job.",
  },
} satisfies Record<string, Verb>;

export type VerbName = keyof typeof verbs;

const shownRefusals = 3;

/** Narrows a filter to the jobs that exist now, so that none submitted after the count is caught by it. */
async function pin(target: Target): Promise<Target> {
  if (!target.filter) return target;
  const [newest] = (await request(Jobs, { filter: target.filter, first: 1 })).jobs.nodes;
  if (!newest) return target;
  const justAfter = new Date(Date.parse(newest.createdAt) + 1).toISOString();
  const { createdTo } = target.filter;
  const earlier = createdTo && Date.parse(createdTo) < Date.parse(justAfter) ? createdTo : justAfter;
  return { filter: { ...target.filter, createdTo: earlier } };
}

function Refusals({ outcome }: { outcome: Done }) {
  if (outcome.refusedCount === 0) return null;
  return (
    <Notice tone="warn" title={`${counted(outcome.refusedCount, "job")} will be left alone`}>
      <ul>
        {outcome.refused.slice(0, shownRefusals).map(({ id, reason, supersededBy }) => (
          <li key={id}>
            {supersededBy ? (
              <>
                Job <JobLink id={id} /> is superseded: its copy would undo the later job <JobLink id={supersededBy} />.
              </>
            ) : (
              capital(reason)
            )}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

const ifSuperseded = [
  ["refuse", "Leave it alone"],
  ["withLater", "Copy the later jobs too"],
  ["allowStale", "Let it undo them"],
] as const;

type IfSuperseded = (typeof ifSuperseded)[number][0];

interface Repair {
  verb: VerbName;
  target: Target;
  onDone?: () => void;
}

function RepairDialog({ verb, target, onDone }: Repair) {
  const { operation, past, effect }: Verb = verbs[verb];
  const [choice, setChoice] = useState<IfSuperseded>("refuse");
  const chosen = choice === "refuse" ? {} : { [choice]: true };
  const trial = useLoad(
    verb + choice,
    async () => {
      const pinned = await pin(target);
      return { pinned, ...(await request(operation, { ...pinned, ...chosen, reason: "dry run", dryRun: true })) };
    },
    Infinity,
  );
  const changed = trial.data?.outcome.changed ?? 0;
  const hasChoice = choice !== "refuse" || trial.data?.outcome.refused.some((refusal) => refusal.supersededBy);
  const words = `${capital(verb)} ${trial.data ? counted(changed, "job") : "jobs"}`;

  async function act(reason: string) {
    const { outcome } = await request(operation, { ...trial.data?.pinned, ...chosen, reason });
    if (outcome.changed === 0) throw new Error(outcome.refused[0]?.reason ?? "No job matches any more.");
    onDone?.();
    const rest = outcome.refusedCount > 0 ? `, ${counted(outcome.refusedCount, "job")} left alone` : "";
    return `${counted(outcome.changed, "job")} ${past}${rest}`;
  }

  return (
    <Confirm
      title={trial.data && changed === 0 ? `Nothing to ${verb}` : `${words}?`}
      verb={words}
      danger={verb === "archive" || verb === "cancel" || choice === "allowStale"}
      reason={verb === "archive" || verb === "resubmit" ? "required" : "optional"}
      disabled={changed === 0}
      act={act}
    >
      <p>{effect}</p>
      <Loaded live={trial}>
        {({ outcome, pinned }) => (
          <>
            {verb === "archive" && changed > 0 && <ArchivePreview target={pinned} />}
            {outcome.warnings.slice(0, shownRefusals).map((warning) => (
              <Notice key={warning} tone="warn" title={capital(warning)} />
            ))}
            <Refusals outcome={outcome} />
          </>
        )}
      </Loaded>
      {hasChoice && <Choice label="A superseded job" options={ifSuperseded} value={choice} onChange={setChoice} />}
    </Confirm>
  );
}

export function RepairButton(props: Repair & { primary?: boolean; disabled?: boolean; words?: string }) {
  return (
    <Button
      icon={verbs[props.verb].icon}
      kind={props.primary ? "primary" : undefined}
      disabled={props.disabled}
      onClick={() => openDialog(<RepairDialog {...props} />)}
    >
      {props.words ?? capital(props.verb)}
    </Button>
  );
}
