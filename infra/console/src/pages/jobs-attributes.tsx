// The part of the jobs' filter that names attributes, and the warnings that such a filter can have.
import { useState } from "preact/hooks";
import { FilterWarnings, type AttributeMatch, type JobFilter } from "../api/generated";
import { useLive } from "../api/live";
import { capital } from "../text/words";
import { Loaded, Notice } from "../ui/layout";

const everyMs = 10_000;

/** Reads NAME=VALUE, or returns null. The name ends at the first equals sign. */
export function parseMatch(text: string): AttributeMatch | null {
  const [name = "", ...rest] = text.split("=");
  const match = { name: name.trim(), value: rest.join("=").trim() };
  return match.name && match.value ? match : null;
}

/** What is typed becomes a filter on Enter, or on leaving the field, so that no bulk action goes without it. */
export function AttributeField({ onAdd }: { onAdd: (text: string) => void }) {
  const [draft, setDraft] = useState("");
  function add() {
    if (draft.trim()) onAdd(draft.trim());
    setDraft("");
  }
  return (
    <label class="field where">
      Attribute
      <input
        type="text"
        placeholder="NAME=VALUE"
        autocapitalize="none"
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && add()}
        onBlur={add}
      />
    </label>
  );
}

export function Warnings({ filter }: { filter: JobFilter }) {
  const live = useLive(FilterWarnings, { filter }, everyMs);
  // The list tells of a filter that the API refuses.
  if (!live.data) return null;
  return (
    <Loaded live={live}>
      {({ jobs }) =>
        jobs.warnings.map((warning) => (
          <div key={warning} role="status">
            <Notice tone="warn" title="This filter may miss jobs">
              {capital(warning)}
            </Notice>
          </div>
        ))
      }
    </Loaded>
  );
}
