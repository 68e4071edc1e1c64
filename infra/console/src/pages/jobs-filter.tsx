// The filter of the list of jobs, which is kept in the address.
import { useEffect, useState } from "preact/hooks";
import { JobTypes, type JobFilter, type JobState } from "../api/generated";
import { useLive } from "../api/live";
import { go, href, withParams, type Params } from "../route";
import { localTime } from "../text/words";
import { stateName, states } from "../ui/badges";
import { Icon } from "../ui/icon";

const typingMs = 350;

export function filterOf(params: URLSearchParams): JobFilter {
  const filter: JobFilter = {};
  for (const key of ["search", "type", "queue", "node", "cause", "createdFrom", "createdTo"] as const) {
    const value = params.get(key);
    if (value) filter[key] = value;
  }
  // A state that does not exist goes to the API, which says so. Dropping it would widen a bulk action.
  const chosen = params.get("states")?.toUpperCase().split(",").filter(Boolean);
  if (chosen?.length) filter.states = chosen as JobState[];
  return filter;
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
      />
    </label>
  );
}

function TimeField({ name, title, value }: { name: keyof JobFilter; title: string; value?: string | null }) {
  const valid = (text: string) => !Number.isNaN(Date.parse(text));
  const shown = value && valid(value) ? localTime(value).slice(0, 16) : "";
  return (
    <label class="field time">
      {title}
      <input
        type="datetime-local"
        max="9999-12-31T23:59"
        value={shown}
        onChange={({ currentTarget: { value: text } }) =>
          change({ [name]: valid(text) ? new Date(text).toISOString() : null }, "replaceState")
        }
      />
    </label>
  );
}

export function Filters({ filter }: { filter: JobFilter }) {
  const known = useLive(JobTypes, {}, Infinity).data?.jobTypes ?? [];
  const types = [...new Set([...known, ...(filter.type ? [filter.type] : [])])];
  // No filter in force may be out of sight.
  const folded = [
    "node",
    "createdFrom",
    "createdTo",
    ...(matchMedia("(max-width: 720px)").matches ? ["type", "queue"] : []),
  ];
  const [open, setOpen] = useState(Object.keys(filter).some((key) => folded.includes(key)));
  const chosen = filter.states ?? [];
  const toggle = (state: JobState) =>
    change({ states: states.filter((s) => chosen.includes(s) !== (s === state)).join(",") });
  return (
    <search class={`card filters ${open ? "open" : ""}`}>
      <div class="fields">
        <TextField name="search" title="Search" value={filter.search} hint="Full id, queue, error or attribute" />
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
        <TextField name="node" title="Node" value={filter.node} />
        <TimeField name="createdFrom" title="Submitted from" value={filter.createdFrom} />
        <TimeField name="createdTo" title="Submitted before" value={filter.createdTo} />
      </div>
      <div class="row" role="group" aria-label="States">
        {states.map((state) => (
          <button key={state} class="chip" aria-pressed={chosen.includes(state)} onClick={() => toggle(state)}>
            {stateName(state)}
          </button>
        ))}
        {filter.cause && (
          <button class="chip" aria-pressed onClick={() => change({ cause: null })}>
            <span>Cause: {filter.cause}</span> <Icon name="cancel" />
          </button>
        )}
        <button class="quiet more" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Fewer filters" : "More filters"}
        </button>
        {Object.keys(filter).length > 0 && <a href={href("jobs")}>Clear filters</a>}
      </div>
    </search>
  );
}
