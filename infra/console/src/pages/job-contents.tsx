import { useState } from "preact/hooks";
import { contentPath, maxShownBytes, payloadPath } from "../api/content";
import { download } from "../api/download";
import { Submission, type EventRow, type JobDetail } from "../api/generated";
import { useLive, useLoad } from "../api/live";
import { can } from "../session";
import { member } from "../text/events";
import { bytes } from "../text/words";
import { Badge } from "../ui/badges";
import { Code } from "../ui/code";
import { inBackground } from "../ui/dialog";
import { Button, Choice, Empty, Loaded } from "../ui/layout";
import { useReads } from "./shared-reads";

export function Shown({ path, label, edition, raw }: { path: string; label: string; edition: string; raw: boolean }) {
  const reads = useReads();
  return (
    <Loaded live={useLoad(path + edition, () => reads.read(path, edition), Infinity)}>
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

type Tab = "payload" | "packet" | "result" | "log";
const labels: Record<Tab, string> = { payload: "Payload", packet: "Packet", result: "Result", log: "Log" };
const absent: Partial<Record<Tab, string>> = {
  result: "A job has a result once it has succeeded and returned something.",
  log: "A log is kept when an attempt ends that has written one.",
};

/** Says which version of an edited payload is in view, and offers the others. */
function VersionBar(props: {
  latest: number;
  shown: number;
  inheritsEdit: boolean;
  onChange: (version: number) => void;
}) {
  const { latest, shown, inheritsEdit } = props;
  const versions = Array.from({ length: latest }, (_, i) => String(i + 1));
  const first = inheritsEdit ? "Version 1" : "As sent";
  return (
    <div class="row version-bar">
      {latest > 1 && (
        <Choice
          label="Version"
          options={versions.map((version) => [version, version === "1" ? first : `Version ${version}`] as const)}
          value={String(shown)}
          onChange={(version) => props.onChange(Number(version))}
        />
      )}
      {(shown > 1 || inheritsEdit) && <Badge tone="warn">Edited</Badge>}
      <span class="muted">
        {shown > 1
          ? "An operator wrote this version."
          : inheritsEdit
            ? "An operator had changed the message before it became this job."
            : "Version 1, before any edit."}
      </span>
    </div>
  );
}

export function Contents({ job, events, paged }: { job: JobDetail; events: EventRow[]; paged: boolean }) {
  const [tab, setTab] = useState<Tab>("payload");
  const [layout, setLayout] = useState<"formatted" | "raw">("formatted");
  const [chosenVersion, setVersion] = useState<number | null>(null);
  const submission = useLive(Submission, { id: job.id }, Infinity).data?.job;
  const hasPacket = member(submission?.events.nodes[0]?.data, "packet") !== undefined;
  const tabs = (Object.entries(labels) as [Tab, string][]).filter(([name]) => name !== "packet" || hasPacket);
  const version = chosenVersion ?? job.payloadVersion;
  const edited = job.payloadVersion > 1 || submission?.inheritsEdit;
  const asSent = (tab === "payload" || tab === "packet") && edited === false;
  const layouts = [
    ["formatted", "Formatted"],
    ["raw", asSent ? "As sent" : "Unformatted"],
  ] as const;
  const path = tab === "payload" ? payloadPath(job.id, version) : contentPath(job.id, tab);
  // It changes whenever the content may have. The events in view do not tell, if the timeline has several pages.
  const written = events.findLast((event) => member(event.data, tab))?.position;
  const unknown = paged && (tab === "log" || job.state === "SUCCEEDED");
  const edition = tab === "payload" || tab === "packet" ? "fixed" : unknown ? `${job.state} ${job.attempts}` : written;
  return (
    <section class="card" aria-label="Contents">
      <header>
        <Choice label="Content" options={tabs} value={tab} onChange={setTab} />
        {can("readContent") && edition && (
          <div class="row">
            {tab !== "log" && <Choice label="Layout" options={layouts} value={layout} onChange={setLayout} />}
            <Button icon="download" label={`Download the ${tab}`} onClick={() => inBackground(download(path))} />
          </div>
        )}
      </header>
      {can("readContent") && tab === "payload" && edited && submission && (
        <VersionBar
          latest={job.payloadVersion}
          shown={version}
          inheritsEdit={submission.inheritsEdit}
          onChange={setVersion}
        />
      )}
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
