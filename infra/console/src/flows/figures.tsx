// The counts of types and routes. Each one that is not zero leads to its jobs.
import type { ComponentChildren } from "preact";
import type { JobOutcome } from "../api/generated";
import { outcomes } from "../text/outcomes";
import { count, counted } from "../text/words";
import { Icon } from "../ui/icon";
import { jobsHref, type FlowType, type Period, type Route } from "./model";
import type { Trouble } from "./troubles";

/** The children stand in for the plain number. Without an outcome it counts all that were received. */
export function TypeCount(props: {
  type: FlowType;
  outcome?: JobOutcome;
  period: Period;
  children?: ComponentChildren;
}) {
  const { type, outcome } = props;
  const { key, words } = outcomes.find((o) => o.outcome === outcome) ?? { key: "received" as const, words: "received" };
  const jobs = type.figures[key];
  const shown = props.children ?? count(jobs);
  if (jobs === 0) return <span class="zero">{shown}</span>;
  const label = `${type.name}: ${count(jobs)} ${words}`;
  return (
    <a href={jobsHref(props.period, { type: type.name, outcome })} aria-label={label} title={label}>
      {shown}
    </a>
  );
}

export function RouteCount({ route, period }: { route: Route; period: Period }) {
  if (route.count === null) return <span class="zero">Acknowledges</span>;
  const jobs = counted(route.count, "job");
  if (route.count === 0) return <span class="zero">{jobs}</span>;
  return (
    <a
      href={jobsHref(period, { type: route.to, parentType: route.from })}
      aria-label={`${route.from} to ${route.to}: ${jobs}`}
    >
      {jobs}
    </a>
  );
}

export function TroubleLink({ trouble }: { trouble: Trouble }) {
  return (
    <a class={`trouble ${trouble.tone}`} href={trouble.href} title={trouble.detail}>
      <Icon name={trouble.icon} /> {trouble.title}
    </a>
  );
}
