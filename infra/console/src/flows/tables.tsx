// The graph's figures as tables.
import { outcomes } from "../text/outcomes";
import { capital } from "../text/words";
import { Nothing } from "../ui/badges";
import { Card, Empty } from "../ui/layout";
import { Table, type Column } from "../ui/table";
import { RouteCount, TroubleLink, TypeCount } from "./figures";
import { routeKey, type FlowType, type Period, type Route } from "./model";

const typeColumns = (period: Period): Column<FlowType>[] => [
  {
    title: "Job type",
    kind: "lead",
    cell: ({ name, runs }) => (
      <>
        {name}
        <p class="muted">{runs}</p>
      </>
    ),
  },
  { title: "Received", kind: "number", cell: (type) => <TypeCount type={type} period={period} /> },
  ...outcomes.map(({ outcome, words }): Column<FlowType> => ({
    title: capital(words),
    kind: "number",
    cell: (type) => <TypeCount type={type} outcome={outcome} period={period} />,
  })),
  {
    title: "Needs attention",
    kind: "prose",
    cell: ({ troubles }) =>
      troubles.length > 0 ? (
        troubles.map((trouble) => <TroubleLink key={trouble.title} trouble={trouble} />)
      ) : (
        <Nothing />
      ),
  },
];

function Conditions({ route: { kind, conditions } }: { route: Route }) {
  if (kind === "acknowledge") return <>ALEAUD documents, which tell SAP how its IDocs ended</>;
  if (kind === "unlisted") return <>Not in the configuration: made by a program, or by a route that has been removed</>;
  if (conditions.length === 0) return <>Decided by a program</>;
  return (
    <>
      {conditions.map((when, i) => (
        <p key={i}>{when === null ? "Always" : <code>{when}</code>}</p>
      ))}
    </>
  );
}

const routeColumns = (period: Period): Column<Route>[] => [
  { title: "From", kind: "name", cell: ({ from }) => from },
  { title: "To", kind: "name", cell: ({ to }) => to },
  { title: "Passed on", kind: "number", cell: (route) => <RouteCount route={route} period={period} /> },
  { title: "When", kind: "prose", cell: (route) => <Conditions route={route} /> },
];

export function FlowTables({ types, period }: { types: FlowType[]; period: Period }) {
  return (
    <div class="stack flow-tables">
      <Card title="Job types">
        <Table rows={types} keyOf={({ name }) => name} columns={typeColumns(period)} />
      </Card>
      <Card title="Routes">
        <Table
          rows={types.flatMap(({ routes }) => routes)}
          keyOf={routeKey}
          columns={routeColumns(period)}
          empty={<Empty title="No job type passes jobs on" />}
        />
      </Card>
    </div>
  );
}
