// Expected messages in an operator's words.
import type { ExpectationRow } from "../api/generated";
import type { Tone } from "./tone";
import { counted, moment } from "./words";

/** How long after a deadline the nodes may take to judge it. */
const judgingMs = 30_000;

export interface Standing {
  tone: Tone;
  label: string;
  /** What to tell on the overview, if anything is amiss. */
  warning?: { title: string; detail: string };
}

export function standingOf(expectation: ExpectationRow, now: number): Standing {
  const { type, lastArrival, nextDeadline, missedSince, checkedAt, refusedCount } = expectation;
  if (missedSince) {
    const last = lastArrival ? `The last one came at ${moment(lastArrival)}.` : "No earlier one is known.";
    const refused =
      refusedCount > 0
        ? ` ${counted(refusedCount, "refused message waits", "refused messages wait")} for an operator.`
        : "";
    const detail = `It was due by ${moment(missedSince)}. ${last}${refused}`;
    return {
      tone: "warn",
      label: "Overdue",
      warning: { title: `An expected message of ${type} has not come`, detail },
    };
  }
  const deadline = Date.parse(nextDeadline);
  if (now > deadline + judgingMs && (!checkedAt || Date.parse(checkedAt) < deadline)) {
    const detail = `It was due by ${moment(deadline)}, and nothing has been checked since before then.`;
    return {
      tone: "warn",
      label: "Not checked",
      warning: { title: `It is unknown whether a message of ${type} has come`, detail },
    };
  }
  if (now > deadline) return { tone: "plain", label: "Due" };
  return lastArrival ? { tone: "good", label: "Not overdue" } : { tone: "plain", label: "Not due yet" };
}

/** A period with nothing rounded away, such as "1 min 30 s". */
export function period(seconds: number): string {
  const parts = [
    [Math.floor(seconds / 86_400), "d"],
    [Math.floor(seconds / 3600) % 24, "h"],
    [Math.floor(seconds / 60) % 60, "min"],
    [Number((seconds % 60).toFixed(3)), "s"],
  ] as const;
  return parts.flatMap(([n, unit]) => (n > 0 ? [`${n} ${unit}`] : [])).join(" ");
}
