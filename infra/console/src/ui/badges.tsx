// The small things that stand in a line of text.
import type { ComponentChildren } from "preact";
import { now } from "../api/client";
import type { JobState } from "../api/generated";
import { jobHref, queueHref } from "../route";
import { Store, useStore } from "../store";
import type { Tone } from "../text/tone";
import { age, capital, moment, shortId } from "../text/words";

export const stateTones: Record<JobState, Tone> = {
  CREATED: "plain",
  QUEUED: "plain",
  DISPATCHED: "plain",
  RUNNING: "active",
  RETRYING: "warn",
  FAILED: "bad",
  BLACKLISTED: "bad",
  SUCCEEDED: "good",
  ARCHIVED: "plain",
};

export const states = Object.keys(stateTones) as JobState[];

export const stateName = (state: JobState) => capital(state.toLowerCase());

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function StateBadge({ state }: { state: JobState }) {
  return <Badge tone={stateTones[state]}>{stateName(state)}</Badge>;
}

export function JobLink({ id }: { id: string }) {
  return (
    <a class="id" href={jobHref(id)} title={id}>
      {shortId(id)}
    </a>
  );
}

export function QueueLinks({ names }: { names: string[] }) {
  return (
    <span class="list">
      {names.map((name) => (
        <a key={name} href={queueHref(name)}>
          <bdi>{name}</bdi>
        </a>
      ))}
    </span>
  );
}

const seconds = new Store(0);
setInterval(() => seconds.set(seconds.value + 1), 1000);

/** A time as "3 min ago" or "in 2 h", or when bare as "3 min". */
export function Ago({ time, bare }: { time: string | null | undefined; bare?: boolean }) {
  useStore(seconds);
  if (!time) return <Nothing />;
  const past = now() - Date.parse(time);
  const words = Math.abs(past) < 1000 ? "now" : past < 0 ? `in ${age(-past)}` : `${age(past)} ago`;
  return (
    <time dateTime={time} title={moment(time)}>
      {bare ? age(past) : words}
    </time>
  );
}

export function Moment({ time }: { time: string }) {
  return (
    <time dateTime={time} title={time}>
      {moment(time)}
    </time>
  );
}

export function Nothing() {
  return <span class="nothing">–</span>;
}

export function Meter(props: { label: string; value: number; max: number; children: ComponentChildren }) {
  return (
    <span class="meter">
      <progress aria-label={props.label} value={props.value} max={Math.max(props.max, 1)} />
      <span>{props.children}</span>
    </span>
  );
}
