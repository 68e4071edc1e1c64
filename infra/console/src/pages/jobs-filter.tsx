// The filter of the list of jobs, which is kept in the address.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { JobTypes, type JobFilter, type JobState } from "../api/generated";
import { useLive } from "../api/live";
import { go, href, withParams, type Params } from "../route";
import { outcomes } from "../text/outcomes";
import { orderFault, parseTime, periodEnds, timeFault, zone } from "../text/time";
import { capital, moment } from "../text/words";
import { stateName, states } from "../ui/badges";
import { Icon } from "../ui/icon";
import { Button, Notice } from "../ui/layout";
import { TimeField } from "../ui/time-field";
import { AttributeField, parseMatch } from "./jobs-attributes";

const typingMs = 350;

const texts = ["search", "type", "queue", "queuePrefix", "node", "cause", "parentType", "truncated"] as const;
// These are set by links from other pages, and have no field.
const linked = [
  ["cause", "Cause"],
  ["parentType", "Passed on by"],
  ["truncated", "Truncated attribute"],
] as const;
const filterParams: string[] = [...texts, ...periodEnds.map(([name]) => name), "states", "outcome", "copies", "where"];

/** A parameter of the address that cannot be used. Dropping it would widen an export or a bulk action. */
interface Fault {
  param: string;
  why: string;
}

function faultOf(param: string, [value = "", ...more]: string[]): string | null {
  if (param === "after") return null;
  if (!filterParams.includes(param))
    return `The address has “${param}”, but the filters are ${filterParams.join(", ")}.`;
  if (param === "where") {
    const unreadable = [value, ...more].find((text) => !parseMatch(text));
    return unreadable === undefined ? null : `“${unreadable}” is not NAME=VALUE, as plant=1000 is.`;
  }
  if (more.length > 0) return `The address has “${param}” more than once.`;
  if (value.trim() === "") return `The address has “${param}” without a value.`;
  if (param === "outcome" && !outcomeOf(value)) return `There is no outcome “${value}”.`;
  if (param === "copies" && value !== "true") return `“copies” is “${value}”, but can only be “true”.`;
  const unknown = param === "states" ? statesOf(value).find((state) => !states.includes(state)) : undefined;
  if (unknown !== undefined) return `There is no state “${unknown}”.`;
  const title = periodEnds.find(([name]) => name === param)?.[1];
  return title ? timeFault(title, value) : null;
}

const statesOf = (list: string) => list.toUpperCase().split(",") as JobState[];

const outcomeOf = (name: string) => outcomes.find(({ outcome }) => outcome === name.toUpperCase())?.outcome;

/** Reads the address. The filter may be used only if there is no fault. */
export function filterOf(params: URLSearchParams): { filter: JobFilter; faults: Fault[] } {
  const faults = [...new Set(params.keys())].flatMap((param) => {
    const why = faultOf(param, params.getAll(param));
    return why ? [{ param, why }] : [];
  });
  const filter: JobFilter = {};
  for (const name of texts) {
    const value = params.get(name);
    if (value) filter[name] = value;
  }
  for (const [name] of periodEnds) {
    const time = parseTime(params.get(name) ?? "");
    if (time) filter[name] = time;
  }
  const chosen = params.get("states");
  if (chosen) filter.states = statesOf(chosen);
  const outcome = outcomeOf(params.get("outcome") ?? "");
  if (outcome) filter.outcome = outcome;
  if (params.get("copies") === "true") filter.copies = true;
  if (params.has("where")) filter.attributes = params.getAll("where").flatMap((text) => parseMatch(text) ?? []);
  const why = orderFault(filter.createdFrom, filter.createdTo);
  if (why) faults.push({ param: "createdTo", why });
  return { filter, faults };
}

const change = (changes: Params, how?: "replaceState") => go(withParams({ ...changes, after: null }), how);

function TextField(props: { name: keyof JobFilter; title: string; value?: string | null; hint?: string }) {
  const { name, value } = props;
  const [draft, setDraft] = useState<string | null>(null);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => change({ [name]: draft.trim() }, "replaceState"), typingMs);
    return () => clearTimeout(timer);
  }, [draft, name]);
  useEffect(() => setDraft((typed) => (typed?.trim() === (value ?? "") ? typed : null)), [value]);
  return (
    <label class={`field ${name}`}>
      {props.title}
      <input
        type="search"
        placeholder={props.hint ?? "Any"}
        value={draft ?? value ?? ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        // The next click may be on a bulk action, which must not meet the filter from before.
        onBlur={() => {
          if (draft !== null && draft.trim() !== (value ?? "")) change({ [name]: draft.trim() }, "replaceState");
        }}
      />
    </label>
  );
}

function Period({ filter: { createdFrom, createdTo } }: { filter: JobFilter }) {
  const bounds = [
    createdFrom && `at or after ${moment(createdFrom)}`,
    createdTo && `before ${moment(createdTo)}`,
  ].filter(Boolean);
  return (
    <p class="muted period">
      {bounds.length > 0 && `Submitted ${bounds.join(" and ")}. `}A date without a time means the start of that day.
      Times are in {zone}.
    </p>
  );
}

export function Faults({ faults }: { faults: Fault[] }) {
  return (
    <div class="stack" role="alert">
      {faults.map(({ param, why }) => (
        <Notice
          key={param}
          tone="warn"
          title="No jobs are shown, because a filter cannot be used"
          actions={<Button onClick={() => change({ [param]: null })}>Remove this filter</Button>}
        >
          {why}
        </Notice>
      ))}
    </div>
  );
}

function Removable({ words, onRemove }: { words: string; onRemove: () => void }) {
  return (
    <button class="chip" aria-pressed title="Remove this filter" onClick={onRemove}>
      <span>{words}</span> <Icon name="cancel" />
    </button>
  );
}

export function Filters({ filter, params }: { filter: JobFilter; params: URLSearchParams }) {
  const known = useLive(JobTypes, {}, Infinity).data?.jobTypes ?? [];
  const types = [...new Set([...known, ...(filter.type ? [filter.type] : [])])];
  // No filter in force may be out of sight.
  const folded = [
    "node",
    "queuePrefix",
    "outcome",
    "createdFrom",
    "createdTo",
    ...(matchMedia("(max-width: 720px)").matches ? ["type", "queue"] : []),
  ];
  const [open, setOpen] = useState(false);
  const needed = folded.some((key) => params.has(key));
  useLayoutEffect(() => setOpen((was) => was || needed), [needed]);
  const matches = params.getAll("where");
  const chosen = filter.states ?? [];
  const toggle = (state: JobState) =>
    change({ states: states.filter((s) => chosen.includes(s) !== (s === state)).join(",") });
  return (
    <search class={`card filters ${open ? "open" : ""}`}>
      <div class="fields">
        <TextField name="search" title="Search" value={filter.search} hint="Id, queue, file, value or error" />
        <AttributeField onAdd={(text) => change({ where: [...new Set([...matches, text])] })} />
        <label class="field">
          Type
          <select value={filter.type ?? ""} onChange={(event) => change({ type: event.currentTarget.value })}>
            <option value="">Any</option>
            {types.map((type) => (
              <option key={type} value={type}>
                {type}
              </option>
            ))}
          </select>
        </label>
        <TextField name="queue" title="Queue" value={filter.queue} />
        <TextField name="queuePrefix" title="Queue begins with" value={filter.queuePrefix} />
        <label class="field outcome">
          Outcome
          <select value={filter.outcome ?? ""} onChange={(event) => change({ outcome: event.currentTarget.value })}>
            <option value="">Any</option>
            {outcomes.map(({ outcome, words }) => (
              <option key={outcome} value={outcome}>
                {capital(words)}
              </option>
            ))}
          </select>
        </label>
        <TextField name="node" title="Node" value={filter.node} />
        {periodEnds.map(([name, title]) => (
          <TimeField
            key={name}
            title={title}
            value={params.get(name) ?? ""}
            onChange={(time) => change({ [name]: time }, "replaceState")}
          />
        ))}
      </div>
      {(open || filter.createdFrom || filter.createdTo) && <Period filter={filter} />}
      <div class="row" role="group" aria-label="States">
        {states.map((state) => (
          <button key={state} class="chip" aria-pressed={chosen.includes(state)} onClick={() => toggle(state)}>
            {stateName(state)}
          </button>
        ))}
        {(open || filter.copies) && (
          <button
            class="chip"
            aria-pressed={!!filter.copies}
            onClick={() => change({ copies: filter.copies ? null : "true" })}
          >
            Only copies
          </button>
        )}
        {matches.map((text) => (
          <Removable
            key={text}
            words={text}
            onRemove={() => change({ where: matches.filter((other) => other !== text) })}
          />
        ))}
        {linked.map(
          ([name, title]) =>
            filter[name] && (
              <Removable key={name} words={`${title}: ${filter[name]}`} onRemove={() => change({ [name]: null })} />
            ),
        )}
        <button class="quiet more" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Fewer filters" : "More filters"}
        </button>
        {params.size > 0 && <a href={href("jobs")}>Clear filters</a>}
      </div>
    </search>
  );
}
