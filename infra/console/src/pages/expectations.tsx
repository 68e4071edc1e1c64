import { now } from "../api/client";
import { Expectations, type ExpectationRow } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { canForAll } from "../session";
import "../styles/expectations.css";
import { period, standingOf } from "../text/expectations";
import { counted } from "../text/words";
import { Ago, Badge, Moment } from "../ui/badges";
import { Card, Empty, Loaded, Page } from "../ui/layout";
import { Table, type Column } from "../ui/table";

function When({ time }: { time: string }) {
  return (
    <div class="two-lines">
      <Moment time={time} />
      <p class="muted">
        <Ago time={time} />
      </p>
    </div>
  );
}

function State(expectation: ExpectationRow) {
  const { tone, label } = standingOf(expectation, now());
  const { missedSince, refusedCount } = expectation;
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {missedSince && (
        <p class="muted">
          Since <Moment time={missedSince} />
        </p>
      )}
      {refusedCount > 0 && (
        <p class="muted">
          <a href={href("channels")}>{counted(refusedCount, "refused message waits", "refused messages wait")}</a>
        </p>
      )}
    </>
  );
}

function Rule({ cron, zone, everySeconds }: ExpectationRow) {
  if (everySeconds) return <>every {period(everySeconds)}</>;
  return (
    <div class="two-lines">
      <code>{cron}</code>
      <p class="muted">{zone ?? "UTC"}</p>
    </div>
  );
}

const columns: Column<ExpectationRow>[] = [
  { title: "Job type", kind: "lead", cell: ({ type }) => <a href={href("jobs", { type })}>{type}</a> },
  { title: "State", cell: (expectation) => <State {...expectation} /> },
  { title: "Expected", cell: (expectation) => <Rule {...expectation} /> },
  {
    title: "Last arrival",
    cell: ({ lastArrival }) => (lastArrival ? <When time={lastArrival} /> : <span class="muted">None known</span>),
  },
  { title: "Next deadline", cell: ({ nextDeadline }) => <When time={nextDeadline} /> },
];

export function ExpectationsPage() {
  const all = canForAll("read");
  return (
    <Page
      title="Expectations"
      about="A sender that falls silent fails no job. These job types must get one by each deadline."
    >
      <Card
        title="Expected messages"
        about={`Copies, duplicates and refused messages do not count.${all ? "" : " Only your token's job types are listed."}`}
      >
        <Loaded live={useLive(Expectations, {})}>
          {({ expectations }) => (
            <Table
              rows={expectations.toSorted((a, b) => Number(!a.missedSince) - Number(!b.missedSince))}
              columns={columns}
              keyOf={({ type }) => type}
              empty={
                <Empty
                  icon="expectations"
                  title={all ? "No message is expected" : "No message of your job types is expected"}
                >
                  To notice a silence, give a job type a key such as <code>{"expect: {every: 1h}"}</code>.
                </Empty>
              }
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
