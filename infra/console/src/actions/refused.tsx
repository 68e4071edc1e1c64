import { useState } from "preact/hooks";
import { request, save } from "../api/client";
import { decode, maxShownBytes } from "../api/content";
import { DiscardRefused, JobTypes, RefusedBytes, SubmitRefused, type RefusedRow } from "../api/generated";
import { useLive, useLoad } from "../api/live";
import { can } from "../session";
import { counted } from "../text/words";
import { Confirm, confirm, inBackground, openDialog } from "../ui/dialog";
import { Button, Loaded } from "../ui/layout";
import { isChanged, PayloadEditor, payloadOf, type Draft } from "./payload-editor";

async function bytesOf(id: string) {
  const { refusedMessage } = await request(RefusedBytes, { id });
  if (!refusedMessage) throw new Error("This message is no longer kept.");
  const binary = atob(refusedMessage.payloadBase64 ?? "");
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

const download = (id: string) => inBackground(bytesOf(id).then((all) => save(new Blob([all]), `refused-${id}`)));

function MendDialog({ message }: { message: RefusedRow }) {
  const { id } = message;
  const live = useLoad(
    id,
    () => bytesOf(id).then((all) => decode(all.subarray(0, maxShownBytes), all.length > maxShownBytes)),
    Infinity,
  );
  const known = useLive(JobTypes, {}, Infinity).data?.jobTypes ?? [];
  const [type, setType] = useState(message.type);
  const [draft, setDraft] = useState<Draft>(null);
  const changed = isChanged(live.data, draft);

  async function act(reason: string) {
    const payload =
      live.data && draft !== null && changed ? await payloadOf(live.data, draft, message.contentType) : null;
    const { jobs } = (await request(SubmitRefused, { id, type, payload, reason })).submitRefusedMessage;
    return `Submitted as ${counted(jobs.length, "job")}`;
  }

  return (
    <Confirm wide title="Mend and submit this message" verb="Submit" reason="optional" dirty={changed} act={act}>
      <p class="error-text clamp toned bad">{message.reason}</p>
      <Loaded live={live}>
        {(original) => (
          <PayloadEditor
            original={original}
            error={message.reason}
            draft={draft}
            onChange={setDraft}
            download={() => download(id)}
          />
        )}
      </Loaded>
      <label class="field">
        Job type
        <select value={type} onChange={(event) => setType(event.currentTarget.value)}>
          {[...new Set([message.type, ...known])].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </Confirm>
  );
}

export function askToDiscard(ids: string[]) {
  confirm({
    title: `Discard ${counted(ids.length, "refused message")}?`,
    verb: "Discard",
    danger: true,
    reason: "optional",
    children: <p>A discarded message is deleted and never becomes a job. This cannot be undone.</p>,
    act: async (reason) => {
      const { discardRefusedMessages: gone } = await request(DiscardRefused, { ids, reason });
      return `${counted(gone.length, "message")} discarded`;
    },
  });
}

export function RefusedActions({ message }: { message: RefusedRow }) {
  if (!can("operate")) {
    if (message.unread) return null;
    return (
      <Button icon="download" onClick={() => download(message.id)}>
        Download
      </Button>
    );
  }
  return (
    <div class="row">
      {!message.unread && (
        <Button icon="edit" onClick={() => openDialog(<MendDialog message={message} />)}>
          Mend
        </Button>
      )}
      <Button onClick={() => askToDiscard([message.id])}>Discard</Button>
    </div>
  );
}
