import { useState } from "preact/hooks";
import { request } from "../api/client";
import { decode, maxShownBytes } from "../api/content";
import { save } from "../api/download";
import { DiscardRefused, JobTypes, RefusedBytes, SubmitRefused, type RefusedRow } from "../api/generated";
import { useLive, useLoad } from "../api/live";
import { can } from "../session";
import { counted, shortId } from "../text/words";
import { Confirm, confirm, inBackground, openDialog } from "../ui/dialog";
import { Button, Loaded } from "../ui/layout";
import { ParameterFields, parametersOf, replacements } from "./mend-parameters";
import { isChanged, PayloadEditor, payloadOf, type Draft } from "./payload-editor";

async function bytesOf(id: string) {
  const { refusedMessage } = await request(RefusedBytes, { id });
  if (!refusedMessage) throw new Error("This message is no longer kept.");
  const binary = atob(refusedMessage.payloadBase64 ?? "");
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

async function download({ id, type, contentType }: RefusedRow) {
  const ending = /xml|json|csv/.exec(contentType ?? "")?.[0] ?? (contentType?.startsWith("text/") ? "txt" : "bin");
  const name = `refused-${type.replace(/[^\p{L}\d-]+/gu, "_").slice(0, 50)}-${shortId(id)}.${ending}`;
  save(new Blob([await bytesOf(id)]), name);
}

function outcomeOf(jobs: { duplicate: boolean }[]): string {
  const made = jobs.filter((job) => !job.duplicate).length;
  if (made === 0) return "No job was made: the message had come before";
  const rest = made < jobs.length ? `; ${counted(jobs.length - made, "job")} existed already` : "";
  return `Submitted as ${counted(made, "job")}${rest}`;
}

function MendDialog({ message }: { message: RefusedRow }) {
  const { id } = message;
  const live = useLoad(
    id,
    () =>
      bytesOf(id).then((all) =>
        decode(all.subarray(0, maxShownBytes), message.contentType, all.length > maxShownBytes),
      ),
    Infinity,
  );
  const known = useLive(JobTypes, {}, Infinity).data?.jobTypes ?? [];
  const [type, setType] = useState(message.type);
  const [draft, setDraft] = useState<Draft>(null);
  const [allowStale, setAllowStale] = useState(false);
  const [parameters, setParameters] = useState(parametersOf(message));
  const changed = isChanged(live.data, draft);
  const dirty =
    changed || type !== message.type || JSON.stringify(parameters) !== JSON.stringify(parametersOf(message));

  async function act(reason: string) {
    const payload =
      live.data && draft !== null && changed ? await payloadOf(live.data, draft, message.contentType) : null;
    const given = replacements(message, parameters);
    const submitted = await request(SubmitRefused, { id, type, payload, ...given, allowStale, reason });
    const { jobs } = submitted.submitRefusedMessage;
    return { text: outcomeOf(jobs), jobs: jobs.map((job) => job.id) };
  }

  return (
    <Confirm wide title="Mend and submit this message" verb="Submit" reason="optional" dirty={dirty} act={act}>
      <p class="error-text clamp toned bad">{message.reason}</p>
      <Loaded live={live}>
        {(original) => (
          <PayloadEditor
            original={original}
            error={message.reason}
            draft={draft}
            onChange={setDraft}
            download={() => download(message)}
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
      <ParameterFields message={message} value={parameters} onChange={setParameters} />
      <label class="row tight">
        <input type="checkbox" checked={allowStale} onChange={() => setAllowStale(!allowStale)} />
        <span>
          Submit it even if it is superseded. <span class="muted">It may then undo later messages of its queue.</span>
        </span>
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
      <Button icon="download" onClick={() => inBackground(download(message))}>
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
