import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../api/client";
import { download } from "../api/download";
import {
  CancelExport,
  OneExport,
  StartExport,
  type ExportFormat,
  type ExportRow,
  type JobFilter,
} from "../api/generated";
import { count, counted } from "../text/words";
import { Confirm, inBackground, openDialog } from "../ui/dialog";
import { Button, Choice } from "../ui/layout";

const pollMs = 500;
const formats = [
  ["XLSX", "Excel"],
  ["CSV", "CSV"],
] as const;

function progressOf({ state, progress, error }: ExportRow): string {
  if (state === "SUCCEEDED") return "Downloading…";
  if (state !== "RUNNING") return error ?? "Waiting for its turn. An export is a job, so a pause holds it too.";
  return `${count(progress?.done ?? 0)}${progress?.total ? ` of ${count(progress.total)}` : ""} rows written`;
}

function scopeOf(filter: JobFilter): string {
  if (filter.ids) return counted(filter.ids.length, "selected job");
  return Object.keys(filter).length > 0 ? "the matching jobs" : "all jobs";
}

function ExportDialog({ filter }: { filter: JobFilter }) {
  const [format, setFormat] = useState<ExportFormat>("XLSX");
  const [running, setRunning] = useState<ExportRow | null>(null);
  const closed = useRef(false);
  useEffect(() => () => void (closed.current = true), []);

  async function follow(started: ExportRow): Promise<string> {
    for (let job: ExportRow | null = started; job; job = (await request(OneExport, { id: job.id })).export) {
      setRunning(job);
      if (job.url) return download(job.url).then(() => "The export is in your downloads");
      if (["FAILED", "BLACKLISTED", "ARCHIVED"].includes(job.state))
        throw new Error(job.error ?? "The export was cancelled.");
      if (closed.current) {
        inBackground(request(CancelExport, { id: job.id }));
        return "Export cancelled";
      }
      await new Promise((resolve) => setTimeout(resolve, pollMs));
    }
    throw new Error("The export is gone.");
  }
  const act = async () =>
    follow((await request(StartExport, { filter, format })).exportJobs).finally(() => setRunning(null));

  return (
    <Confirm title={`Export ${scopeOf(filter)}`} verb="Export" act={act}>
      <p>The file has a row for each job, from all pages. Closing this window cancels the export.</p>
      <div>
        <Choice label="Format" options={formats} value={format} onChange={setFormat} />
      </div>
      {running && (
        <p class="muted" role="status">
          {progressOf(running)}
        </p>
      )}
    </Confirm>
  );
}

export function ExportButton({ filter }: { filter: JobFilter }) {
  return (
    <Button icon="download" onClick={() => openDialog(<ExportDialog filter={filter} />)}>
      {filter.ids ? "Export selected" : "Export"}
    </Button>
  );
}
