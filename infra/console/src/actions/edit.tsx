import { useState } from "preact/hooks";
import { messageOf, request } from "../api/client";
import { payloadPath, readContent } from "../api/content";
import { download } from "../api/download";
import { Edit, Restart, type JobDetail } from "../api/generated";
import { useLoad } from "../api/live";
import { shortId } from "../text/words";
import { Confirm, openDialog } from "../ui/dialog";
import { Button, Loaded } from "../ui/layout";
import { isChanged, PayloadEditor, payloadOf, type Draft } from "./payload-editor";

function EditDialog({ job }: { job: JobDetail }) {
  const path = payloadPath(job.id, job.payloadVersion);
  const live = useLoad(path, (signal) => readContent(path, signal), Infinity);
  const [draft, setDraft] = useState<Draft>(null);
  const [restart, setRestart] = useState(true);
  const [saved, setSaved] = useState<Draft>(null);
  const [version, setVersion] = useState(job.payloadVersion);
  const changed = isChanged(live.data, draft);

  async function act(reason: string) {
    if (live.data && draft !== null && draft !== saved) {
      const payload = await payloadOf(live.data, draft, job.contentType);
      const { outcome } = await request(Edit, { id: job.id, payload, expectedVersion: version, reason });
      if (outcome.refused[0]) throw new Error(outcome.refused[0].reason);
      setSaved(draft);
      setVersion(version + outcome.changed);
    }
    if (!restart) return "Saved. The job waits to be restarted";
    try {
      const { outcome } = await request(Restart, { ids: [job.id], reason });
      if (outcome.refused[0]) throw new Error(outcome.refused[0].reason);
    } catch (error) {
      throw new Error(`The edit is saved, but the restart failed: ${messageOf(error)}`);
    }
    return "Saved and restarted";
  }

  return (
    <Confirm
      wide
      title={`Edit the payload of job ${shortId(job.id)}`}
      verb={restart ? "Save and restart" : "Save"}
      reason="required"
      disabled={!changed}
      dirty={changed && draft !== saved}
      act={act}
    >
      {job.error && <p class="error-text clamp toned bad">{job.error}</p>}
      <Loaded live={live}>
        {(original) => (
          <PayloadEditor
            original={original}
            error={job.error}
            draft={draft}
            onChange={setDraft}
            download={() => download(path)}
          />
        )}
      </Loaded>
      <label class="row tight">
        <input type="checkbox" checked={restart} onChange={() => setRestart(!restart)} />
        <span>
          Restart the job afterwards. <span class="muted">Its earlier payloads are kept either way.</span>
        </span>
      </label>
    </Confirm>
  );
}

export function EditButton({ job }: { job: JobDetail }) {
  return (
    <Button icon="edit" onClick={() => openDialog(<EditDialog job={job} />)}>
      Edit
    </Button>
  );
}
