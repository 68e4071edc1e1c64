// What needs attention about a job type now. Only the refused messages are those of the period in view.
import type { FlowFiguresData, TypeBacklog, TypeFigures, WaitKind } from "../api/generated";
import { href } from "../route";
import { capital, count, counted, moment } from "../text/words";
import type { IconName } from "../ui/icon";

export interface Trouble {
  tone: "bad" | "warn";
  icon: IconName;
  title: string;
  detail: string;
  href: string;
}

type Expectation = FlowFiguresData["expectations"][number];

const obstacleTitles: Record<WaitKind, string> = {
  FAILED: "Waits for a failed job",
  OUTAGE: "Destination down",
  PAUSED: "Paused",
  NO_EXECUTOR: "No node can run it",
  SILENT_AGENT: "Agent silent",
  DELAYED: "Behind a delayed job",
  WORKERS: "No worker is free",
  LIMIT: "Held by a limit",
  HIDDEN: "Behind another type's job",
  TURN: "Waits its turn",
};

function* ofBacklog(figures: TypeFigures, backlog: TypeBacklog): Generator<Trouble> {
  const { type, failed, retrying, unfinished, obstacles } = backlog;
  if (failed > 0) {
    const outside = failed - figures.failed;
    yield {
      tone: "bad",
      icon: "alert",
      title: `${counted(failed, "failed job")}${outside > 0 ? " in all" : ""}`,
      detail: `A failed job blocks its queue.${outside > 0 ? ` ${count(outside)} of them came outside this period.` : ""}`,
      href: href("jobs", { type, outcome: "FAILED" }),
    };
  }
  for (const kind of new Set(obstacles.map((obstacle) => obstacle.kind))) {
    const alike = obstacles.filter((obstacle) => obstacle.kind === kind);
    yield {
      tone: kind === "PAUSED" || kind === "DELAYED" ? "warn" : "bad",
      icon: kind === "PAUSED" ? "pause" : kind === "OUTAGE" ? "cancel" : "alert",
      title: obstacleTitles[kind],
      detail: alike.map(({ cause, since }) => `${capital(cause)}, since ${moment(since)}.`).join(" "),
      href: unfinished > 0 ? href("jobs", { type, outcome: "OPEN" }) : href(""),
    };
  }
  if (retrying > 0) {
    yield {
      tone: "warn",
      icon: "restart",
      title: `${count(retrying)} retrying`,
      detail: "Each holds its queue until its next try.",
      href: href("jobs", { type, states: "RETRYING" }),
    };
  }
}

export function* troublesOf(figures: TypeFigures, backlog?: TypeBacklog, expected?: Expectation): Generator<Trouble> {
  if (backlog) yield* ofBacklog(figures, backlog);
  if (expected?.missedSince) {
    yield {
      tone: "bad",
      icon: "schedules",
      title: "Expected message missing",
      detail: `One was due by ${moment(expected.missedSince)}, and none has come since.`,
      href: href("jobs", { type: figures.type }),
    };
  }
  if (figures.refused > 0) {
    yield {
      tone: "warn",
      icon: "channels",
      title: counted(figures.refused, "refused message"),
      detail: "A refused message has made no job, and waits for an operator.",
      href: href("channels"),
    };
  }
}
