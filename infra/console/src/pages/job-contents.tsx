import { useState } from "preact/hooks";
import { download } from "../api/client";
import { contentPath, maxShownBytes, readContent } from "../api/content";
import type { EventRow, JobDetail } from "../api/generated";
import { useLoad } from "../api/live";
import { can } from "../session";
import { member } from "../text/events";
import { bytes } from "../text/words";
import { Code } from "../ui/code";
import { inBackground } from "../ui/dialog";
import { Button, Choice, Empty, Loaded } from "../ui/layout";

const layouts = [
  ["formatted", "Formatted"],
  ["raw", "As sent"],
] as const;

function Shown({ path, label, edition, raw }: { path: string; label: string; edition: string; raw: boolean }) {
  return (
    <Loaded live={useLoad(path + edition, (signal) => readContent(path, signal), Infinity)}>
      {({ text, truncated }) => (
        <>
          {text === null && <Empty title="This is not text">Download it to look at it.</Empty>}
          {text === "" && <Empty title={`The ${label.toLowerCase()} is empty`} />}
          {text && <Code text={text} label={label} raw={raw} />}
          {text && truncated && (
            <footer class="muted">This is the first {bytes(maxShownBytes)}. Download the rest.</footer>
          )}
        </>
      )}
    </Loaded>
  );
}

type Tab = "payload" | "result" | "log";
const labels: Record<Tab, string> = { payload: "Payload", result: "Result", log: "Log" };
const absent: Record<Tab, string> = {
  payload: "",
  result: "A job has a result once it has succeeded and returned something.",
  log: "A log is kept when an attempt ends that has written one.",
};

export function Contents({ job, events, paged }: { job: JobDetail; events: EventRow[]; paged: boolean }) {
  const [tab, setTab] = useState<Tab>("payload");
  const [layout, setLayout] = useState<"formatted" | "raw">("formatted");
  const path = contentPath(job.id, tab);
  // It changes whenever the content may have. The events in view do not tell, if the timeline has several pages.
  const written = events.findLast((event) => member(event.data, tab))?.position;
  const unknown = paged && (tab === "log" || job.state === "SUCCEEDED");
  const edition =
    tab === "payload" ? `version ${job.payloadVersion}` : unknown ? `${job.state} ${job.attempts}` : written;
  return (
    <section class="card" aria-label="Contents">
      <header>
        <Choice label="Content" options={Object.entries(labels) as [Tab, string][]} value={tab} onChange={setTab} />
        {can("readContent") && edition && (
          <div class="row">
            {tab !== "log" && <Choice label="Layout" options={layouts} value={layout} onChange={setLayout} />}
            <Button icon="download" label={`Download the ${tab}`} onClick={() => inBackground(download(path))} />
          </div>
        )}
      </header>
      {!can("readContent") ? (
        <Empty icon="lock" title="Your role does not read payloads, results or logs" />
      ) : edition ? (
        <Shown path={path} label={labels[tab]} edition={edition} raw={layout === "raw" || tab === "log"} />
      ) : (
        <Empty title={`No ${tab}`}>{absent[tab]}</Empty>
      )}
    </section>
  );
}
