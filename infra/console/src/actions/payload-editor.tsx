import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/client";
import type { Content } from "../api/content";
import type { PayloadInput } from "../api/generated";
import { indent } from "../text/format";
import { bytes, capital } from "../text/words";
import { Button, Notice } from "../ui/layout";

/** What the operator has typed or chosen in place of a payload. */
export type Draft = string | File | null;

const byteOrderMark = "\uFEFF";
const unixLines = (text: string) => text.replace(/\r\n?/g, "\n");
const editable = (original: Content) => unixLines(original.text ?? "").replace(/^\uFEFF/, "");

export const isChanged = (original: Content | undefined, draft: Draft) =>
  original !== undefined && draft !== null && draft !== editable(original);

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^data:.*?(,|$)/, ""));
    reader.onerror = () => reject(new Error(`The file ${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

export async function payloadOf(
  original: Content,
  draft: string | File,
  contentType: string | null,
): Promise<PayloadInput> {
  // The node sees whether a file still has the charset of the payload that it replaces.
  if (draft instanceof File) return { base64: await base64Of(draft), contentType: null };
  // A text area knows only \n, but whoever reads the payload may need it as it was.
  const text = original.text?.includes("\r\n") ? draft.replaceAll("\n", "\r\n") : draft;
  return { text: (original.text?.startsWith(byteOrderMark) ? byteOrderMark : "") + text, contentType };
}

/** Selects the value that the error quotes, if the payload holds it just once. It takes no focus from a reason being typed. */
function pointAtCulprit(area: HTMLTextAreaElement, error: string) {
  if (document.activeElement?.matches("input:not([type])")) return;
  const quoted = Array.from(error.matchAll(/"([^"]+)"/g), ([, value = ""]) => value);
  const [culprit = "", ...others] = quoted.filter((value) => area.value.split(value).length === 2);
  const [from, length] = others.length > 0 ? [0, 0] : [area.value.indexOf(culprit), culprit.length];
  area.setSelectionRange(from, from + length);
  area.focus();
}

export function PayloadEditor(props: {
  original: Content;
  /** What went wrong with it. */
  error: string | null;
  draft: Draft;
  onChange: (draft: Draft) => void;
  download: () => Promise<void>;
}) {
  const { original, error, draft, onChange } = props;
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (area.current) pointAtCulprit(area.current, error ?? "");
  }, [error]);
  const [resets, setResets] = useState(0);
  // A toast would lie behind the dialog.
  const [failure, setFailure] = useState("");
  function download() {
    setFailure("");
    props.download().catch((cause: unknown) => setFailure(capital(messageOf(cause))));
  }
  const text = typeof draft === "string" ? draft : editable(original);
  const typing = original.exact && !(draft instanceof File);
  return (
    <>
      {typing && (
        <textarea
          ref={area}
          aria-label="Payload"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
      {draft instanceof File && (
        <Notice tone="active" icon="edit" title={`${draft.name} (${bytes(draft.size)}) replaces the payload`} />
      )}
      {!original.exact && !draft && (
        <Notice
          tone="active"
          icon="edit"
          title={original.truncated ? "This payload is too large to edit here" : "This payload is not UTF-8 text"}
        >
          Download it, change it, and choose the file below.
        </Notice>
      )}
      <div class="row">
        {typing && <Button onClick={() => onChange(indent(text))}>Format</Button>}
        <Button
          disabled={draft === null}
          onClick={() => {
            onChange(null);
            setResets(resets + 1);
          }}
        >
          Undo changes
        </Button>
        <Button icon="download" onClick={download}>
          Download
        </Button>
        <label class="button">
          Replace with a file
          <input
            key={resets}
            class="unseen"
            type="file"
            onChange={(event) => onChange(event.currentTarget.files?.[0] ?? null)}
          />
        </label>
      </div>
      <div role="alert">{failure && <Notice tone="bad" title={failure} />}</div>
    </>
  );
}
