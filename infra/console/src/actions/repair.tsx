// Restart, archive, cancel and resubmit. Each shows what a dry run found before it acts.
import { useState } from "preact/hooks";
import { ConnectionLost, messageOf, request, type Operation } from "../api/client";
import { Archive, Cancel, Restart, Resubmit, type Repaired } from "../api/generated";
import { useLoad } from "../api/live";
import { capital, count, counted } from "../text/words";
import { Confirm, openDialog } from "../ui/dialog";
import type { IconName } from "../ui/icon";
import { Button, Choice, Loaded, Notice } from "../ui/layout";
import { ArchivePreview } from "./archive-preview";
import { Refusals } from "./refusals";
import { narrow, type Target } from "./target";

interface Verb {
  operation: Operation<{ outcome: Repaired }, Target & { reason: string; dryRun?: boolean }>;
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
    past: "told to stop",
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

const shownWarnings = 3;

const ifSuperseded = [
  ["refuse", "Leave it alone"],
  ["withLater", "Copy the later jobs too"],
  ["allowStale", "Let it undo them"],
] as const;

const ifReportedDone = [
  ["refuse", "Leave it alone"],
  ["again", "Run it a second time"],
] as const;

/** What to do with a job that the plain command refuses. But for the first, each names an argument of the mutation. */
type IfRefused = (typeof ifSuperseded | typeof ifReportedDone)[number][0];

function told(past: string, done: number, flagged: number): string {
  const flags = `${counted(flagged, "job")} flagged, to be archived when ${flagged === 1 ? "its" : "their"} turn comes`;
  if (flagged === done) return flags;
  return `${counted(done - flagged, "job")} ${past}${flagged > 0 ? `, and ${flags}` : ""}`;
}

interface Repair {
  verb: VerbName;
  target: Target;
  onDone?: () => void;
}

function RepairDialog({ verb, target, onDone }: Repair) {
  const { operation, past, effect }: Verb = verbs[verb];
  const [choice, setChoice] = useState<IfRefused>("refuse");
  const chosen = choice === "refuse" ? {} : { [choice]: true };
  const [round, setRound] = useState(0);
  const dryRun = async (of: Target) =>
    (await request(operation, { ...of, ...chosen, reason: "dry run", dryRun: true })).outcome;
  const trial = useLoad([verb, choice, round].join(), () => dryRun(target), Infinity);
  // The action is for these jobs, whatever comes to match while the dialog is open.
  const shown = trial.data?.selected ?? [];
  const parts = narrow(target, shown);
  const changed = shown.length;
  const hasChoice =
    choice !== "refuse" || trial.data?.refused.some((refusal) => refusal.supersededBy ?? refusal.reportedDone);
  const words = `${capital(verb)} ${trial.data ? counted(changed, "job") : "jobs"}`;

  function askAgain(why: string): never {
    setRound(round + 1);
    throw new Error(`${why} The jobs have been counted again.`);
  }

  async function act(reason: string) {
    // Later jobs are taken along by the node, so naming the jobs does not keep a new one out.
    if (choice === "withLater" && (await dryRun(parts[0] ?? target)).selected.some((id) => !shown.includes(id)))
      askAgain("Nothing was done, because a later job has come meanwhile.");
    let done = 0;
    let flagged = 0;
    const copies: string[] = [];
    for (const part of parts) {
      const { outcome } = await request(operation, { ...part, ...chosen, reason }).catch((error: unknown) => {
        if (done === 0 || error instanceof ConnectionLost) throw error;
        return askAgain(`It broke off after ${counted(done, "job")}: ${messageOf(error)}.`);
      });
      done += outcome.changed;
      flagged += outcome.flagged;
      copies.push(...outcome.copies);
    }
    if (done === 0) askAgain("Nothing was done, because what was counted has changed meanwhile.");
    onDone?.();
    const rest = done < changed ? `, and ${count(changed - done)} left alone that had changed meanwhile` : "";
    return { text: told(past, done, flagged) + rest, jobs: copies };
  }

  return (
    <Confirm
      title={trial.data && changed === 0 ? `Nothing to ${verb}` : `${words}?`}
      verb={words}
      danger={verb === "archive" || verb === "cancel" || choice === "allowStale" || choice === "again"}
      reason={verb === "archive" || verb === "resubmit" ? "required" : "optional"}
      disabled={changed === 0}
      act={act}
    >
      <p>{effect}</p>
      {target.filter && !target.filter.states && !target.filter.cause && (
        <p class="muted">Matching jobs in a state that cannot be {past} are left alone, and not listed here.</p>
      )}
      <Loaded live={trial}>
        {(outcome) => (
          <>
            {outcome.changed > changed && (
              <Notice
                tone="warn"
                title={`This takes only the newest ${count(changed)} of ${counted(outcome.changed, "job")}`}
              >
                Repeat it for the rest.
              </Notice>
            )}
            {verb === "archive" && parts[0] && <ArchivePreview target={parts.length === 1 ? parts[0] : target} />}
            {outcome.warnings.slice(0, shownWarnings).map((warning) => (
              <Notice key={warning} tone="warn" title={capital(warning)} />
            ))}
            <Refusals outcome={outcome} />
          </>
        )}
      </Loaded>
      {hasChoice && (
        <Choice<IfRefused>
          label={verb === "restart" ? "A job that its agent reported as done" : "A superseded job"}
          options={verb === "restart" ? ifReportedDone : ifSuperseded}
          value={choice}
          onChange={setChoice}
        />
      )}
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
