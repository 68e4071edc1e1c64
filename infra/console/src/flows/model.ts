// Joins the configuration, a period's counts and the present troubles into one map of job types.
import type { FlowFiguresData, TypeFigures } from "../api/generated";
import { href, type Params } from "../route";
import { troublesOf, type Trouble } from "./troubles";

/** The times between which the counted jobs were submitted. Links carry both, so they list the jobs that were counted. */
export interface Period {
  createdFrom: string | null;
  createdTo: string;
}

export interface Route {
  from: string;
  to: string;
  /** "unlisted" is a route that jobs took and the configuration lacks. "acknowledge" carries ALEAUD documents. */
  kind: "configured" | "unlisted" | "acknowledge";
  /** Each makes a follow-up if it holds. Null always holds. */
  conditions: (string | null)[];
  /** Null for acknowledgements, which are not follow-ups. */
  count: number | null;
}

export interface FlowType {
  name: string;
  /** What runs its jobs, in a few words. */
  runs: string;
  figures: TypeFigures;
  routes: Route[];
  troubles: Trouble[];
}

type Configured = FlowFiguresData["runningJobTypes"][number];

export const jobsHref = (period: Period, filter: Params) => href("jobs", { ...filter, ...period });

export const routeKey = ({ from, to, kind }: Route) => JSON.stringify([from, to, kind]);

// Every node has this type. It is shown only if it has jobs.
const exportType = "jobledger-export";

const noJobs = { received: 0, succeeded: 0, ignored: 0, givenUp: 0, failed: 0, open: 0, refused: 0 };

function routesOf({ type: from, passedOn }: TypeFigures, configured?: Configured): Route[] {
  const entries = configured?.routes ?? [];
  const targets = new Set([...entries.map(({ target }) => target), ...passedOn.map(({ type }) => type)]);
  const routes = [...targets].map((to): Route => {
    const conditions = entries.filter(({ target }) => target === to).map(({ when }) => when);
    const taken = passedOn.find(({ type }) => type === to);
    const kind = conditions.length > 0 || taken?.configured ? "configured" : "unlisted";
    return { from, to, kind, conditions, count: taken?.count ?? 0 };
  });
  if (configured?.acknowledge)
    routes.push({ from, to: configured.acknowledge, kind: "acknowledge", conditions: [], count: null });
  return routes;
}

function runs(name: string, configured?: Configured): string {
  if (!configured) return name === exportType ? "built in" : "not configured";
  return configured.agent ? `${configured.processor} on ${configured.agent}` : configured.processor;
}

export function flowTypes(data: FlowFiguresData): FlowType[] {
  const names = new Set([
    ...data.flows.types
      .filter(({ type, received }) => type !== exportType || received > 0)
      .flatMap(({ type, passedOn }) => [type, ...passedOn.map((next) => next.type)]),
    ...data.runningJobTypes.map(({ name }) => name),
    ...data.backlogs.map(({ type }) => type),
  ]);
  return [...names].sort().map((name) => {
    const isIt = ({ type }: { type: string }) => type === name;
    const configured = data.runningJobTypes.find((type) => type.name === name);
    const figures = data.flows.types.find(isIt) ?? { type: name, ...noJobs, forgets: false, passedOn: [] };
    return {
      name,
      runs: runs(name, configured),
      figures,
      routes: routesOf(figures, configured).filter(({ to }) => names.has(to)),
      troubles: [...troublesOf(figures, data.backlogs.find(isIt), data.expectations.find(isIt))],
    };
  });
}

/** The names that can be reached from one by steps, with that one. */
function reach(start: string, next: (name: string) => string[]): Set<string> {
  const reached = new Set([start]);
  for (const name of reached) for (const neighbour of next(name)) reached.add(neighbour);
  return reached;
}

function neighbours(types: FlowType[]) {
  const routes = types.flatMap((type) => type.routes);
  return {
    after: (name: string) => routes.filter(({ from }) => from === name).map(({ to }) => to),
    before: (name: string) => routes.filter(({ to }) => to === name).map(({ from }) => from),
  };
}

/** One type with all that lead to it and all that follow from it. */
export function around(types: FlowType[], name: string): FlowType[] {
  const { after, before } = neighbours(types);
  const kept = new Set([...reach(name, after), ...reach(name, before)]);
  return types
    .filter((type) => kept.has(type.name))
    .map((type) => ({ ...type, routes: type.routes.filter(({ to }) => kept.has(to)) }));
}

/** Splits types into the groups that routes hold together, largest first. */
export function connected(types: FlowType[]): FlowType[][] {
  const { after, before } = neighbours(types);
  const groups: FlowType[][] = [];
  for (const type of types) {
    if (groups.some((group) => group.includes(type))) continue;
    const members = reach(type.name, (name) => [...after(name), ...before(name)]);
    groups.push(types.filter(({ name }) => members.has(name)));
  }
  return groups.sort((a, b) => b.length - a.length);
}
