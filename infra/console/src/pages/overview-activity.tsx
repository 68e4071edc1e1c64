import { now, request } from "../api/client";
import { Activity as Periods, OperatorActions, type ActivityData, type OperatorActionsData } from "../api/generated";
import { useLive, useLoad } from "../api/live";
import { go, route, withParams } from "../route";
import { tell, textOf, type Told } from "../text/events";
import { compact, duration } from "../text/words";
import { Ago, JobLink, Nothing, QueueLinks } from "../ui/badges";
import { Chart } from "../ui/chart";
import { Card, Choice, Empty, Loaded } from "../ui/layout";
import { Table, usePager } from "../ui/table";

const spans = [
  { key: "", title: "5 min", seconds: 300, stepSeconds: 5 },
  { key: "hour", title: "1 hour", seconds: 3600, stepSeconds: 60 },
  { key: "day", title: "24 hours", seconds: 86_400, stepSeconds: 900 },
] as const;

type Period = ActivityData["activity"][number];

function Throughput({ periods }: { periods: Period[] }) {
  // The last period is still filling. Its rate is that of the part which has passed, so the line does not droop.
  const passed = (p: Period) => Math.max(p.seconds / 5, Math.min(p.seconds, (now() - Date.parse(p.start)) / 1000));
  const rate = (key: "created" | "succeeded" | "failed") => periods.map((p) => p[key] / passed(p));
  return (
    <Chart
      label="Jobs per second that succeeded, were submitted and failed"
      times={periods.map((p) => p.start)}
      least={0.1}
      format={(value) => `${compact(value)}/s`}
      series={[
        { name: "Succeeded", tone: "good", values: rate("succeeded") },
        { name: "Submitted", tone: "plain", values: rate("created") },
        { name: "Failed attempts", tone: "bad", values: rate("failed") },
      ]}
    />
  );
}

function Waiting({ periods }: { periods: Period[] }) {
  const ms = (key: "p50Seconds" | "p95Seconds") => periods.map(({ waiting }) => waiting && waiting[key] * 1000);
  return (
    <Chart
      label="How long jobs waited for their first attempt"
      times={periods.map((p) => p.start)}
      least={10}
      format={duration}
      series={[
        { name: "Median", tone: "active", values: ms("p50Seconds") },
        { name: "95th percentile", tone: "warn", values: ms("p95Seconds") },
      ]}
    />
  );
}

export function Activity() {
  const span = spans.find(({ key }) => key === route.value.params.get("span")) ?? spans[0];
  const { seconds, stepSeconds } = span;
  const live = useLoad(
    span.key,
    (signal) => request(Periods, { from: new Date(now() - seconds * 1000).toISOString(), stepSeconds }, { signal }),
    Math.min(stepSeconds * 500, 30_000),
  );
  const options = spans.map(({ key, title }) => [key, title] as const);
  return (
    <Card
      title="Activity"
      actions={
        <Choice
          label="Time span"
          options={options}
          value={span.key}
          onChange={(key) => go(withParams({ span: key }), "replaceState")}
        />
      }
    >
      <Loaded live={live}>
        {({ activity }) =>
          activity.some((p) => p.created + p.succeeded + p.failed > 0 || p.waiting) ? (
            <div class="halves charts">
              <div>
                <h3>Throughput</h3>
                <Throughput periods={activity} />
              </div>
              <div>
                <h3>Waiting time</h3>
                <Waiting periods={activity} />
              </div>
            </div>
          ) : (
            <Empty icon="overview" title={`No job came or ran in the last ${span.title}`} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Action({ title, detail }: Told) {
  return (
    <>
      {title}
      {detail && <p class="muted">{detail}</p>}
    </>
  );
}

function Subject({ jobId, queue, data }: OperatorActionsData["operatorActions"]["nodes"][number]) {
  const name = queue ?? textOf(data, "queue");
  const other = ["what", "name", "resource"].map((key) => textOf(data, key));
  if (!name) return <>{[other[0]?.toLowerCase(), ...other.slice(1)].join(" ").trim() || <Nothing />}</>;
  return (
    <>
      {jobId && (
        <>
          <JobLink id={jobId} /> in{" "}
        </>
      )}
      <QueueLinks names={[name]} />
    </>
  );
}

export function LatestActions() {
  const pager = usePager();
  return (
    <Card title="What operators have done">
      <Loaded live={useLive(OperatorActions, { first: 5, after: pager.after }, 5000)}>
        {({ operatorActions: { nodes, pageInfo } }) => (
          <>
            <Table
              rows={nodes}
              keyOf={(event) => event.position}
              empty={pager.empty(
                <Empty title="Nothing yet">Restarts, edits, archives and pauses are listed here.</Empty>,
              )}
              columns={[
                { title: "Action", kind: "lead", cell: (event) => <Action {...tell(event)} /> },
                { title: "On", kind: "name", cell: (event) => <Subject {...event} /> },
                { title: "By", cell: ({ actor }) => actor },
                { title: "Reason", kind: "prose", cell: ({ reason }) => reason || <Nothing /> },
                { title: "When", kind: "number", cell: ({ at }) => <Ago time={at} /> },
              ]}
            />
            {pager.footer(pageInfo)}
          </>
        )}
      </Loaded>
    </Card>
  );
}
