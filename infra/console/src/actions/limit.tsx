import { useState } from "preact/hooks";
import { request } from "../api/client";
import { LimitResource, ResetResource, type ResourceRow } from "../api/generated";
import { Confirm } from "../ui/dialog";

export function LimitDialog({ resource }: { resource: ResourceRow }) {
  const { name } = resource;
  // The node refuses the change if somebody else has replaced this limit while the dialog was open.
  const expected = { overridden: resource.overridden, concurrency: resource.concurrency, rate: resource.rate };
  const [concurrency, setConcurrency] = useState(String(resource.concurrency ?? ""));
  const [rate, setRate] = useState(resource.rate ?? "");
  const [reset, setReset] = useState(false);

  async function act(reason: string) {
    const limit = { concurrency: concurrency === "" ? null : Number(concurrency), rate: rate.trim() || null };
    const { outcome } = await (reset
      ? request(ResetResource, { name, expected, reason })
      : request(LimitResource, { name, expected, reason, ...limit }));
    if (outcome.refused[0]) throw new Error(outcome.refused[0].reason);
    return `The limit of ${name} is ${reset ? "as configured" : "changed"}`;
  }

  return (
    <Confirm title={`Change the limit of ${name}`} verb="Apply" reason="optional" act={act}>
      <p>It holds across the cluster, in place of the configured one. Running jobs finish.</p>
      <label class="field">
        Jobs at once
        <input
          type="number"
          min={1}
          placeholder="No limit"
          disabled={reset}
          value={concurrency}
          onInput={(event) => setConcurrency(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        Rate, such as 100/s
        <input
          placeholder="No limit"
          disabled={reset}
          value={rate}
          onInput={(event) => setRate(event.currentTarget.value)}
        />
      </label>
      {resource.overridden && (
        <label class="row">
          <input type="checkbox" checked={reset} onChange={() => setReset(!reset)} /> Return to the configured limit
        </label>
      )}
    </Confirm>
  );
}
