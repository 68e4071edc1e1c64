import { useMemo, useState } from "preact/hooks";
import type { ChangedJob, UnjudgedJob } from "../api/generated";
import { comparable } from "../text/rehearsal";
import type { Tone } from "../text/tone";
import { capital, count, counted } from "../text/words";
import { Badge, JobLink, Meter, Nothing, QueueLinks, StateBadge } from "../ui/badges";
import { Code, SideBySide } from "../ui/code";
import { Button, Card, Facts, Notice } from "../ui/layout";
import { Table, type Column } from "../ui/table";
import { resume, type Run } from "./rehearsal-run";

const shownAtOnce = 10;

function verdictOf({ state, judged, counts, notes }: Run): [Tone, string] {
  const failing = counts.failing > 0 ? ` (${count(counts.failing)} would fail)` : "";
  const changed = `${count(counts.changed)} of ${counted(judged, "job")} would change${failing}`;
  const unknown = counts.unknown > 0 ? `, and ${count(counts.unknown)} could not be judged` : "";
  if (state === "running") return ["active", "Rehearsing…"];
  if (state !== "done")
    return ["warn", judged > 0 ? `Partial result: ${changed}${unknown}` : "Stopped before any job was judged"];
  if (judged === 0) return ["warn", "No job was rehearsed, since none matches the filter"];
  if (counts.changed > 0 || counts.unknown > 0)
    return [counts.failing + counts.unknown > 0 ? "warn" : "active", changed + unknown];
  // A note may say that the very table which was changed has not been sent.
  return [counts.stillFailing > 0 || notes.length > 0 ? "plain" : "good", changed];
}

function Verdict({ run, revised }: { run: Run; revised: string[] }) {
  const { state, judged, matching = 0, error } = run;
  const [tone, title] = verdictOf(run);
  const partial = state === "stopped" || state === "failed";
  const stale = revised.length > 0;
  return (
    <div class="stack" role="status">
      {stale && (
        <Notice tone="warn" title="This result is out of date">
          You have changed {new Intl.ListFormat("en").format(revised)} since. Rehearse again.
        </Notice>
      )}
      <div class="verdict">
        <Notice
          tone={stale ? "plain" : tone}
          icon={tone === "active" ? "rehearsal" : undefined}
          title={title}
          actions={
            partial &&
            !stale && (
              <Button icon="play" onClick={() => void resume(run)}>
                Go on
              </Button>
            )
          }
        >
          {partial && judged > 0 && (
            <p>
              {error ? `It broke off: ${error.replace(/\.$/, "")}.` : "You stopped it."} Only the oldest jobs were
              judged, so this says nothing of the later ones.
            </p>
          )}
          {state !== "done" && run.matching !== undefined && (
            <Meter label="Jobs judged" value={judged} max={matching}>
              {count(judged)} of about {counted(Math.max(matching, judged), "job")}
            </Meter>
          )}
        </Notice>
      </div>
    </div>
  );
}

function Change({ job }: { job: ChangedJob }) {
  const [whole, setWhole] = useState(false);
  const { before, after, layoutOnly } = useMemo(() => comparable(job.before, job.after), [job]);
  return (
    <li>
      <div class="row">
        <JobLink id={job.id} />
        <span>
          {job.type} in <QueueLinks names={[job.queue]} />
        </span>
        <StateBadge state={job.state} />
        {job.fails && <Badge tone="bad">Would fail</Badge>}
        {layoutOnly && <Badge>Only white space differs</Badge>}
        <Button kind="quiet" onClick={() => setWhole(!whole)}>
          {whole ? "Show differences" : "Show whole texts"}
        </Button>
      </div>
      {whole ? (
        <div class="halves">
          {Object.entries({ Before: job.before, After: job.after }).map(([title, text]) => (
            <div key={title}>
              <h3>{title}</h3>
              <Code raw label={title} text={text} />
            </div>
          ))}
        </div>
      ) : (
        <SideBySide raw before={before} after={after} titles={["Before", "After"]} />
      )}
    </li>
  );
}

function useShown<Row>(rows: Row[], total: number) {
  const [wanted, setWanted] = useState(shownAtOnce);
  const shown = rows.slice(0, wanted);
  const footer = shown.length < total && (
    <footer>
      <span class="muted">
        The oldest {count(shown.length)} of {count(total)}.{" "}
        {shown.length === rows.length && "For the others, narrow the filter or use jobledger rehearse."}
      </span>
      {shown.length < rows.length && <Button onClick={() => setWanted(wanted + 2 * shownAtOnce)}>Show more</Button>}
    </footer>
  );
  return { shown, footer };
}

const unknownColumns: Column<UnjudgedJob>[] = [
  { title: "Job", kind: "lead", cell: ({ id }) => <JobLink id={id} /> },
  { title: "Type", kind: "name", cell: ({ type }) => type ?? <Nothing /> },
  { title: "Queue", kind: "name", cell: ({ queue }) => (queue ? <QueueLinks names={[queue]} /> : <Nothing />) },
  { title: "Reason", kind: "prose", cell: ({ reason }) => reason },
];

function Findings({ run: { judged, counts, notes, ...lists } }: { run: Run }) {
  const changed = useShown(lists.changed, counts.changed);
  const unknown = useShown(lists.unknown, counts.unknown);
  return (
    <>
      <section class="card figures" aria-label="Counts">
        <Facts
          facts={[
            ["Would change", count(counts.changed)],
            ["Of those, would fail", count(counts.failing)],
            ["Unknown", count(counts.unknown)],
            ["Would fail again", count(counts.stillFailing)],
            ["Unchanged", count(judged - counts.changed - counts.unknown - counts.stillFailing)],
          ]}
        />
      </section>
      {notes.length > 0 && (
        <Notice tone="plain" title="What the rehearsal assumed or cannot see">
          <ul>
            {notes.map((note) => (
              <li key={note}>{capital(note)}.</li>
            ))}
          </ul>
        </Notice>
      )}
      {counts.unknown > 0 && (
        <Card title="Unknown jobs" about="These could not be judged. Any of them may change.">
          <Table rows={unknown.shown} columns={unknownColumns} keyOf={({ id }) => id} />
          {unknown.footer}
        </Card>
      )}
      {counts.changed > 0 && (
        <Card
          title="Jobs that would change"
          about="Before is what a job did, or would do as things are. After is what the rehearsed text makes of it."
        >
          <ul class="rehearsed">
            {changed.shown.map((job) => (
              <Change key={job.id} job={job} />
            ))}
          </ul>
          {changed.footer}
        </Card>
      )}
    </>
  );
}

/** Revised names the parts of the form that have changed since the run began. */
export function Result({ run, revised }: { run: Run; revised: string[] }) {
  return (
    <section class="stack" aria-label="Result">
      <Verdict run={run} revised={revised} />
      {run.judged > 0 && <Findings run={run} />}
    </section>
  );
}
