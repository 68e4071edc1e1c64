// Events in an operator's words.
import type { EventRow } from "../api/generated";
import type { Tone } from "./tone";
import { bytes, capital, moment } from "./words";

/** A member of a JSON object, or undefined. */
export function member(data: unknown, key: string): unknown {
  return typeof data === "object" && data !== null ? (data as Record<string, unknown>)[key] : undefined;
}

export function textOf(data: unknown, key: string): string {
  const value = member(data, key);
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export interface Told {
  title: string;
  tone?: Tone;
  detail?: string;
  error?: string;
}

export function tell({ type, data }: EventRow): Told {
  const get = (key: string) => textOf(data, key);
  const attempt = `Attempt ${get("attempt")}`;
  const size = bytes(Number(textOf(member(data, "payload"), "size")));
  switch (type) {
    case "JobCreated":
      return { title: get("copyOf") ? "Resubmitted" : "Submitted", detail: size };
    case "JobQueued":
      return { title: "Queued" };
    case "JobReachedHead":
      return { title: `Reached the head of ${get("queue")}` };
    case "JobDependencyFinished":
      return { title: "A job that it depends on finished", detail: get("dependency") };
    case "JobDispatched":
      return { title: "Dispatched" };
    case "JobStarted":
      return { title: `${attempt} started`, tone: "active", detail: member(data, "alone") ? "alone on its node" : "" };
    case "JobSucceeded":
      return { title: `${attempt} succeeded`, tone: "good" };
    case "JobFailed":
      return {
        title: `${attempt} ${member(data, "cancelled") ? "was cancelled" : "failed"}`,
        tone: get("retryAt") ? "warn" : "bad",
        detail: get("retryAt") && `next try at ${moment(get("retryAt"))}`,
        error: get("error"),
      };
    case "JobInterrupted":
      return { title: `${attempt} was interrupted`, tone: "warn", detail: get("cause") };
    case "JobCleared":
      return { title: "Its node came back", detail: "that death does not count" };
    case "JobBlacklisted":
      return { title: "Blacklisted", tone: "bad", error: get("error") };
    case "JobRestarted":
      return { title: member(data, "automatic") ? "Restarted automatically" : "Restarted", tone: "active" };
    case "JobEdited":
      return { title: `Edited: version ${get("version")}`, tone: "active", detail: size };
    case "QueueHeld":
      return { title: "Put under a legal hold", tone: "active" };
    case "QueueReleased":
      return { title: "Legal hold released" };
    case "ResourceLimited":
      return { title: "Limit changed" };
    case "JobsColdStored":
      return { title: "Finished jobs copied to cold storage" };
    case "JobsPurged":
      return { title: "Finished jobs deleted from the live ledger" };
    case "JobHandedOver":
      return { title: `Handed to the agent ${get("agent")}` };
    case "JobReturned":
      return { title: "Returned by its agent" };
    case "JobTakenBack":
      return { title: "Taken back from its agent", tone: "warn", error: get("error") };
    case "JobReportedLate":
      return { title: `Late report: attempt ${get("attempt")} ${get("what")}`, tone: "warn", error: get("error") };
    case "Paused":
      return { title: "Paused", tone: "warn" };
    default: {
      const words = type.replace(/^Job(?!s)/, "").replace(/\B[A-Z]/g, " $&");
      return { title: capital(words.toLowerCase()), error: get("error") };
    }
  }
}
