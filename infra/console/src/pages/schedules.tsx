import { nameOf } from "../actions/pause";
import { request } from "../api/client";
import { RunSchedule, RunTask, Schedules } from "../api/generated";
import type { PauseRow, RunRow, ScheduleRow, SchedulesData, TaskRow } from "../api/generated";
import { useLive } from "../api/live";
import { jobHref, queueHref } from "../route";
import { can, canForAll } from "../session";
import { textOf } from "../text/events";
import { capital, counted, moment, momentIn } from "../text/words";
import { Ago, Badge, JobLink, Nothing, StateBadge, stateName, stateTones } from "../ui/badges";
import { confirm } from "../ui/dialog";
import { Button, Card, Empty, Loaded, Page } from "../ui/layout";
import { Table, type Column } from "../ui/table";

/** A schedule or a housekeeping task. */
interface Recurring extends Omit<TaskRow, "runs"> {
  about: string;
  runs: RunRow[];
  report: string;
  /** What keeps its runs from starting. */
  pause?: PauseRow;
}

const purposes: Record<string, string> = {
  archive: "Copies finished jobs to cold storage",
  delete: "Deletes the jobs whose retention has ended",
  restart: "Restarts failed jobs, a limited number of times",
  recover: "Checks the ledger and mends what a crash or restore has left",
};

/** The figures of a report that are not zero. The run's result has all of it. */
function summary(report: unknown): string {
  const words = (key: string) =>
    key
      .replace(/\B[A-Z]/g, " $&")
      .replaceAll("_", " ")
      .toLowerCase();
  if (typeof report !== "object" || report === null) return "";
  const told = Object.keys(report).filter((key) => !["", "0"].includes(textOf(report, key)));
  return capital(told.map((key) => `${words(key)}: ${textOf(report, key)}`).join(" · "));
}

const ofSchedule = (schedule: ScheduleRow): Recurring => ({
  ...schedule,
  about: `Submits ${schedule.type}`,
  report: "",
});

const ofTask = (task: TaskRow): Recurring => ({
  ...task,
  about: purposes[task.name] ?? "",
  runs: task.runs.map((run) => run.job),
  report: summary(task.runs[0]?.report),
});

function withPause(row: Recurring, { cluster, resources }: SchedulesData): Recurring {
  const holds = ({ what, name }: PauseRow) => {
    if (what === "TYPE") return name === row.type;
    if (what === "QUEUE") return name === row.queue;
    if (what === "RESOURCE") return resources.some((one) => one.name === name && one.jobTypes.includes(row.type));
    return name === null;
  };
  return { ...row, pause: cluster.pauses.find(holds) };
}

function NextRun({ nextAt, cron, zone, pause }: Recurring) {
  return (
    <>
      {cron && nextAt && <time dateTime={nextAt}>{momentIn(nextAt, zone)}</time>}
      {cron ? (
        <p class="muted">
          <Ago time={nextAt} /> · <code>{cron}</code>
        </p>
      ) : (
        <p class="muted">Only by hand</p>
      )}
      {pause && (
        <p class="muted">
          <Badge tone="warn">Paused</Badge> with {nameOf(pause)}
        </p>
      )}
    </>
  );
}

function LastRun({ runs: [last], report, blockedBy, skipped }: Recurring) {
  // Runs may have been made and forgotten since.
  if (!last) return <span class="muted">No run is on record</span>;
  return (
    <>
      <div class="row">
        <StateBadge state={last.state} />
        <a href={jobHref(last.id)}>
          <Ago time={last.createdAt} />
        </a>
      </div>
      {last.error && <p class="error-text clamp">{last.error}</p>}
      {report && <p class="muted clamp">{report}</p>}
      {blockedBy && (
        <p class="toned bad">
          Job <JobLink id={blockedBy.id} /> holds the later runs.
        </p>
      )}
      {skipped > 0 && <p class="muted">{counted(skipped, "tick")} skipped while a run was waiting</p>}
    </>
  );
}

function Recent({ runs }: Recurring) {
  if (runs.length === 0) return <Nothing />;
  return (
    <div class="runs">
      {runs.toReversed().map(({ id, state, createdAt }) => {
        const label = `${stateName(state)}, ${moment(createdAt)}`;
        return <a key={id} class={stateTones[state]} href={jobHref(id)} title={label} aria-label={label} />;
      })}
    </div>
  );
}

const columns: Column<Recurring>[] = [
  {
    title: "Name",
    kind: "lead",
    cell: ({ name, about, queue, runs }) => (
      <>
        {runs.length > 0 ? <a href={queueHref(queue)}>{name}</a> : name}
        <p class="muted">{about}</p>
      </>
    ),
  },
  { title: "Next run", cell: (row) => <NextRun {...row} /> },
  { title: "Last run", kind: "prose", cell: (row) => <LastRun {...row} /> },
  { title: "Recent runs", cell: (row) => <Recent {...row} /> },
];

function runNow(
  start: (variables: { name: string; reason: string }) => Promise<{ run: { jobs: { id: string }[] } }>,
): Column<Recurring> {
  const ask = ({ name, about }: Recurring) =>
    confirm({
      title: `Run ${name} now?`,
      verb: "Run now",
      reason: "optional",
      children: <p>{about && `${about}. `}Its regular runs stay as they are.</p>,
      act: (reason) =>
        start({ name, reason }).then(({ run }) => ({
          text: `Started a run of ${name}`,
          jobs: run.jobs.map(({ id }) => id),
        })),
    });
  return {
    title: "Actions",
    kind: "actions",
    cell: (row) => (
      <Button icon="play" onClick={() => ask(row)}>
        Run now
      </Button>
    ),
  };
}

export function SchedulesPage() {
  return (
    <Page title="Schedules and housekeeping">
      <Loaded live={useLive(Schedules, {})}>
        {(data) => (
          <div class="stack recurring">
            <Card title="Schedules">
              <Table
                rows={data.schedules.map((schedule) => withPause(ofSchedule(schedule), data))}
                keyOf={(row) => row.name}
                columns={[...columns, can("operate") && runNow((run) => request(RunSchedule, run))]}
                empty={
                  <Empty icon="schedules" title="No schedules">
                    Add them under <code>schedules</code> in the configuration.
                  </Empty>
                }
              />
            </Card>
            <Card title="Housekeeping">
              <Table
                rows={data.housekeeping.map((task) => withPause(ofTask(task), data))}
                keyOf={(row) => row.name}
                columns={[...columns, canForAll("operate") && runNow((run) => request(RunTask, run))]}
                empty={<Empty icon="schedules" title="No housekeeping tasks that you may see" />}
              />
            </Card>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
