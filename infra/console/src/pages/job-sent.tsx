// What a job's map made for the receiver, beside the payload from which it made that.
import { useRef } from "preact/hooks";
import { contentPath, payloadPath } from "../api/content";
import { download } from "../api/download";
import { request } from "../api/client";
import { LatestEvents, type JobDetail, type LatestEventsData } from "../api/generated";
import { useLoad } from "../api/live";
import { member, textOf } from "../text/events";
import { moment } from "../text/words";
import { inBackground } from "../ui/dialog";
import { Button, Card, Loaded } from "../ui/layout";
import { Shown } from "./job-contents";

function Comparison({ id, job }: { id: string; job: NonNullable<LatestEventsData["job"]> }) {
  const newestFirst = job.events.nodes;
  const ending = newestFirst.find((event) => member(event.data, "sent"));
  if (!ending) return null;
  const editsSince = newestFirst.slice(0, newestFirst.indexOf(ending)).filter(({ type }) => type === "JobEdited");
  const version = job.payloadVersion - editsSince.length;
  const result = ending.type === "JobSucceeded" ? "succeeded" : "failed, so the receiver may not have it";
  const path = contentPath(id, "sent");
  return (
    <Card
      title="What came and what was sent"
      about={`Made by attempt ${textOf(ending.data, "attempt")} at ${moment(ending.at)}, which ${result}.`}
      actions={<Button icon="download" label="Download what was sent" onClick={() => inBackground(download(path))} />}
    >
      <div class="came-and-sent">
        <div>
          <h3>{version > 1 ? `Payload, as edited in version ${version}` : "Payload"}</h3>
          <Shown path={payloadPath(id, version)} label="Mapped payload" edition="fixed" raw={false} />
        </div>
        <div>
          <h3>Sent</h3>
          <Shown path={path} label="Sent message" edition={ending.position} raw={false} />
        </div>
      </div>
    </Card>
  );
}

/** Shows nothing for a job that maps nothing. Each read of a content is recorded, so none is read twice. */
export function Sent({ job, latestEvent }: { job: JobDetail; latestEvent?: string }) {
  const { id } = job;
  const key = [id, job.state, job.attempts, latestEvent].join();
  const live = useLoad(key, (signal) => request(LatestEvents, { id }, { signal }), Infinity);
  const last = useRef(live.data);
  last.current = live.data ?? last.current;
  if (!last.current && !live.error) return null;
  return (
    <Loaded live={{ ...live, data: last.current }}>
      {(data) => data.job && <Comparison id={id} job={data.job} />}
    </Loaded>
  );
}
