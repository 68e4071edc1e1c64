import type { EventRow } from "../api/generated";
import { tell, textOf } from "../text/events";
import { duration } from "../text/words";
import { JobLink, Moment } from "./badges";

const endings = ["JobSucceeded", "JobFailed", "JobInterrupted"];

export function Timeline({ events, ofManyJobs }: { events: EventRow[]; ofManyJobs?: boolean }) {
  const attemptOf = (event: EventRow) => `${event.jobId ?? ""} ${textOf(event.data, "attempt")}`;
  const starts = new Map(events.filter((e) => e.type === "JobStarted").map((e) => [attemptOf(e), Date.parse(e.at)]));
  return (
    <ol class="timeline">
      {events.map((event) => {
        const { title, tone = "plain", detail, error } = tell(event);
        const start = endings.includes(event.type) ? starts.get(attemptOf(event)) : undefined;
        const took = start !== undefined && `after ${duration(Date.parse(event.at) - start)}`;
        return (
          <li key={event.position} class={tone}>
            <div class="spread">
              <span>
                <strong>{title}</strong> {ofManyJobs && event.jobId && <JobLink id={event.jobId} />}
              </span>
              <Moment time={event.at} />
            </div>
            <p class="muted">{[event.actor.replace(/^node:/, ""), took, detail].filter(Boolean).join(" · ")}</p>
            {event.reason && <q>{event.reason}</q>}
            {error && <p class="error-text clamp">{error}</p>}
          </li>
        );
      })}
    </ol>
  );
}
