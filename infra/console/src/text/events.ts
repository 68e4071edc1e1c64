// Events in an operator's words.
import type { EventRow } from "../api/generated";
import type { Tone } from "./tone";
import { bytes, capital, counted, limitWords, moment } from "./words";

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

export function listOf(data: unknown, key: string): unknown[] {
  const value = member(data, key);
  return Array.isArray(value) ? value : [];
}

const spaced = (name: string) => name.replace(/\B[A-Z]/g, " $&").toLowerCase();

function tellCreation(data: unknown): string {
  if (textOf(data, "copyOf")) return "Resubmitted";
  if (textOf(data, "parentType")) return `Made as a follow-up of ${textOf(data, "parentType")}`;
  return member(data, "manual") ? "Submitted by hand" : "Submitted";
}

function tellSuccess(data: unknown): Told {
  const [attempt, ignored] = [textOf(data, "attempt"), textOf(data, "ignored")];
  if (ignored) return { title: `Attempt ${attempt} ignored the message`, detail: ignored };
  const followUps = Number(textOf(member(data, "followUps"), "count"));
  const detail = followUps > 0 ? `with ${counted(followUps, "follow-up")}` : "";
  return { title: `Attempt ${attempt} succeeded`, tone: "good", detail };
}

function tellLimit(data: unknown): Told {
  const words = (key: string) => {
    const limit = member(data, key);
    return limit ? limitWords(Number(textOf(limit, "concurrency")), textOf(limit, "rate")) : "";
  };
  // The first release recorded neither the former limit nor the configured one.
  const present = words("limit") || words("configured");
  return {
    title: member(data, "limit") ? "Limit changed" : "Limit returned to the configured one",
    detail: [words("former") && `from ${words("former")}`, present && `to ${present}`].filter(Boolean).join(" "),
  };
}

/** Words for the events that are about no job and no queue. */
function tellOfSystem({ type, data }: EventRow): Told | undefined {
  const get = (key: string) => textOf(data, key);
  switch (type) {
    case "ResourceLimited":
      return tellLimit(data);
    case "ConfigurationChanged":
      return {
        title: `Configuration version ${get("version")} recorded`,
        tone: "active",
        detail: get("author") && `said to be by ${get("author")}`,
      };
    case "NodeStarted":
      return { title: `The node ${get("node")} started`, detail: `with configuration version ${get("version")}` };
    case "TokenCreated": {
      const types = listOf(data, "types").join(", ");
      return { title: "Token created", detail: `role ${get("role")}${types && `, only for ${types}`}` };
    }
    case "TokenRevoked":
      return { title: "Token revoked", tone: "warn" };
    case "ContentRead": {
      const kinds = new Set(listOf(data, "contents").map((contents) => spaced(textOf(contents, "kind"))));
      return { title: "Contents read", detail: [...kinds].join(", ") };
    }
    case "RefusedMessageDiscarded":
      return { title: "Refused message discarded", tone: "warn", detail: `${get("jobType")} from ${get("sender")}` };
    case "RebuildRequested":
      return { title: `Rebuild of ${get("projection")} requested` };
    case "AuditKeyRotated":
      return { title: "Audit key replaced", detail: member(data, "lost") ? "the former one was lost" : "" };
    case "LedgerRestored":
      return { title: "Restore from a backup recorded", tone: "warn" };
  }
  return undefined;
}

export function tell(event: EventRow): Told {
  const { type, data } = event;
  const get = (key: string) => textOf(data, key);
  const attempt = `Attempt ${get("attempt")}`;
  const size = bytes(Number(textOf(member(data, "payload"), "size")));
  switch (type) {
    case "JobCreated":
      return { title: tellCreation(data), detail: size };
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
      return tellSuccess(data);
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
      return {
        title: member(data, "automatic") ? "Restarted automatically" : "Restarted",
        tone: "active",
        detail: member(data, "again") ? "although its agent had reported success" : "",
      };
    case "JobArchiveRequested":
      return { title: "Flagged to be archived", tone: "warn" };
    case "JobCancelRequested":
      return { title: `Asked to end attempt ${get("attempt")}`, tone: "warn" };
    case "JobAccompanied":
      return { title: `${attempt} no longer runs alone on its node` };
    case "JobReindexed":
      return {
        title: "Attributes found anew",
        detail: Object.keys(member(member(data, "index"), "attributes") ?? {}).join(", ") || "none",
      };
    case "JobEdited":
      return { title: `Edited: version ${get("version")}`, tone: "active", detail: size };
    case "QueueHeld":
      return { title: "Put under a legal hold", tone: "active" };
    case "QueueReleased":
      return { title: "Legal hold released" };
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
    default:
      return tellOfSystem(event) ?? { title: capital(spaced(type.replace(/^Job(?!s)/, ""))), error: get("error") };
  }
}
