import { useState } from "preact/hooks";
import { request } from "../api/client";
import { FlowFigures, type FlowFiguresData } from "../api/generated";
import { useLoad } from "../api/live";
import { go, href, withParams } from "../route";
import { canForAll } from "../session";
import { counted, moment } from "../text/words";
import { Button, Choice, Empty, Loaded, Notice, Page } from "../ui/layout";
import { Staleness } from "../ui/staleness";
import { TroubleLink } from "./figures";
import "./flows.css";
import { FlowGraph } from "./graph";
import { around, flowTypes, type FlowType, type Period } from "./model";
import { CustomPeriod, PeriodChoice, periodFault, periodOf } from "./period";
import { FlowTables } from "./tables";

const everyMs = 4000;
const troublesAtFirst = 4;
const views = [
  ["graph", "Graph"],
  ["table", "Table"],
] as const;

const viewOf = (params: URLSearchParams) => (params.get("view") === "table" ? "table" : "graph");

/** Lists the trouble of all types, whichever are in view. */
function Attention({ types }: { types: FlowType[] }) {
  const [expanded, setExpanded] = useState(false);
  const all = types.flatMap(({ name, troubles }) => troubles.map((trouble) => ({ name, trouble })));
  if (all.length === 0) return null;
  const worstFirst = all.toSorted((a, b) => Number(b.trouble.tone === "bad") - Number(a.trouble.tone === "bad"));
  const shown = expanded ? worstFirst : worstFirst.slice(0, troublesAtFirst);
  return (
    <section class="card attention" aria-label="Needs attention">
      <ul>
        {shown.map(({ name, trouble }) => (
          <li key={`${name} ${trouble.title}`}>
            <TroubleLink trouble={trouble} />
            <a href={withParams({ type: name })}>{name}</a>
            <span class="muted">{trouble.detail}</span>
          </li>
        ))}
      </ul>
      {all.length > troublesAtFirst && (
        <footer>
          <Button kind="quiet" onClick={() => setExpanded(!expanded)}>
            {expanded ? "Show fewer" : `Show all ${all.length}`}
          </Button>
        </footer>
      )}
    </section>
  );
}

function Notes({ types, period }: { types: FlowType[]; period: Period }) {
  const forgetful = types.filter(({ figures }) => figures.forgets).map(({ name }) => name);
  return (
    <p class="muted flow-notes">
      These are the jobs submitted {period.createdFrom && `from ${moment(period.createdFrom)} and `}before{" "}
      {moment(period.createdTo)}, as they stand now. Each is in exactly one of the five counts.
      {forgetful.length > 0 && ` Jobs of ${forgetful.join(", ")} leave the counts once they are forgotten.`}
      {!canForAll("read") && " Your token sees only some job types, and the routes between them."}
    </p>
  );
}

function Figures({ data, period, params }: { data: FlowFiguresData; period: Period; params: URLSearchParams }) {
  const all = flowTypes(data);
  const focus = params.get("type") ?? "";
  const types = focus ? around(all, focus) : all;
  const refused = data.refusedMessages.totalCount;
  const View = viewOf(params) === "table" ? FlowTables : FlowGraph;
  return (
    <>
      <Staleness asOf={data.flows.asOf} />
      <Attention types={all} />
      {refused > 0 && (
        <Notice
          tone="warn"
          title={`${counted(refused, "refused message has", "refused messages have")} made no job`}
          actions={
            <a class="button" href={href("channels")}>
              Inspect
            </a>
          }
        >
          Refused messages are not among those received, in any period.
        </Notice>
      )}
      {focus && (
        <p>
          Only what leads to <strong>{focus}</strong> or follows from it is shown.{" "}
          <a href={withParams({ type: null })}>Show all job types</a>
        </p>
      )}
      {types.length > 0 ? <View types={types} period={period} /> : <Empty title="No job type to show" />}
      <Notes types={types} period={period} />
    </>
  );
}

export function Flows({ params }: { params: URLSearchParams }) {
  const fault = periodFault(params);
  async function load(signal: AbortSignal) {
    if (fault) return null;
    const period = periodOf(params);
    return { period, data: await request(FlowFigures, period, { signal }) };
  }
  const live = useLoad(["period", "from", "to"].map((name) => params.get(name)).join(), load, everyMs);
  const focus = params.get("type") ?? "";
  const names = new Set([...(live.data ? flowTypes(live.data.data).map(({ name }) => name) : []), focus]);
  return (
    <Page
      title="Flows"
      actions={
        <>
          <select
            aria-label="Job type"
            value={focus}
            onChange={(event) => go(withParams({ type: event.currentTarget.value }))}
          >
            <option value="">All job types</option>
            {[...names].filter(Boolean).map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
          <PeriodChoice params={params} />
          <Choice label="View" options={views} value={viewOf(params)} onChange={(view) => go(withParams({ view }))} />
        </>
      }
    >
      <CustomPeriod params={params} />
      {fault ? (
        <Notice tone="warn" title="Nothing is counted, because the period cannot be used">
          {fault}
        </Notice>
      ) : (
        <Loaded live={live}>{(loaded) => loaded && <Figures {...loaded} params={params} />}</Loaded>
      )}
    </Page>
  );
}
