// The period whose jobs are counted, which is kept in the address.
import { now } from "../api/client";
import { go, withParams } from "../route";
import { orderFault, parseTime, timeFault } from "../text/time";
import { Choice } from "../ui/layout";
import { TimeField } from "../ui/time-field";
import type { Period } from "./model";

const hourMs = 3_600_000;
const spans = [
  ["1h", "1 h", hourMs],
  ["24h", "24 h", 24 * hourMs],
  ["7d", "7 days", 7 * 24 * hourMs],
  ["all", "All time", null],
  ["custom", "Custom", null],
] as const;
const bounds = [
  ["from", "Submitted from"],
  ["to", "Submitted before"],
] as const;

const spanOf = (params: URLSearchParams) => spans.find(([name]) => name === params.get("period")) ?? spans[1];

/** Says why the address names no period, if it does not. */
export function periodFault(params: URLSearchParams): string | null {
  if (spanOf(params)[0] !== "custom") return null;
  const faults = bounds.map(([name, title]) => (params.has(name) ? timeFault(title, params.get(name) ?? "") : null));
  const { createdFrom, createdTo } = periodOf(params);
  if (!params.has("to") && orderFault(createdFrom, createdTo)) return "“Submitted from” is in the future.";
  return faults.find(Boolean) ?? orderFault(createdFrom, createdTo);
}

/** A period that has no end of its own ends now, at a whole second. */
export function periodOf(params: URLSearchParams): Period {
  const [name, , lengthMs] = spanOf(params);
  const end = Math.floor(now() / 1000) * 1000;
  const given = (bound: string) => (name === "custom" ? parseTime(params.get(bound) ?? "") : null);
  return {
    createdFrom: lengthMs ? new Date(end - lengthMs).toISOString() : given("from"),
    createdTo: given("to") ?? new Date(end).toISOString(),
  };
}

export function PeriodChoice({ params }: { params: URLSearchParams }) {
  return (
    <Choice
      label="Period"
      options={spans.map(([name, words]) => [name, words] as const)}
      value={spanOf(params)[0]}
      onChange={(period) => go(withParams({ period, from: null, to: null }))}
    />
  );
}

export function CustomPeriod({ params }: { params: URLSearchParams }) {
  if (spanOf(params)[0] !== "custom") return null;
  return (
    <div class="card custom-period">
      {bounds.map(([name, title]) => (
        <TimeField
          key={name}
          title={title}
          value={params.get(name) ?? ""}
          onChange={(time) => go(withParams({ [name]: time }), "replaceState")}
        />
      ))}
    </div>
  );
}
