// The files of a rehearsal: the configuration, which goes into the box, and those of its tables.
import { base64Of } from "../actions/payload-editor";
import { messageOf } from "../api/client";
import { decode } from "../api/content";
import { bytes } from "../text/words";
import { Button } from "../ui/layout";
import { draft, revise, type TableFile } from "./rehearsal-run";

// The API's limits.
const maxTextBytes = 1 << 20;
const maxTableBytes = 16 << 20;

function checkSize(file: File, limit: number, what: string) {
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${bytes(limit)} for ${what}.`);
}

export async function openConfiguration(file: File): Promise<void> {
  checkSize(file, maxTextBytes, "a configuration");
  const { text } = decode(new Uint8Array(await file.arrayBuffer()), null, false);
  if (text === null) throw new Error(`${file.name} is not text. Choose the YAML file.`);
  revise({ text: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") });
}

/** A file takes the place of an earlier one of its name. It is sent as bytes, so that the node reads it as it would from disk. */
export async function addTable(file: File): Promise<void> {
  checkSize(file, maxTableBytes, "a table");
  const base64 = await base64Of(file);
  const { tables } = draft.value;
  const earlier = tables.find(({ fileName }) => fileName === file.name);
  const added = { table: earlier?.table ?? file.name.replace(/\.[^.]*$/, ""), fileName: file.name, base64 };
  revise({ tables: earlier ? tables.map((table) => (table === earlier ? added : table)) : [...tables, added] });
}

export function FileButton(props: {
  words: string;
  multiple?: boolean;
  take: (file: File) => Promise<void>;
  onFault: (fault: string) => void;
}) {
  async function takeAll(input: HTMLInputElement) {
    const faults: string[] = [];
    for (const file of [...(input.files ?? [])])
      await props.take(file).catch((error: unknown) => faults.push(messageOf(error)));
    input.value = ""; // so that the same file can be chosen again, once it has been mended
    props.onFault(faults.join(" "));
  }
  return (
    <label class="button">
      {props.words}
      <input
        class="unseen"
        type="file"
        multiple={props.multiple}
        onChange={(event) => void takeAll(event.currentTarget)}
      />
    </label>
  );
}

export function TableFiles({ tables }: { tables: TableFile[] }) {
  const rename = (file: TableFile, table: string) =>
    revise({ tables: tables.map((other) => (other === file ? { ...file, table } : other)) });
  return (
    <>
      {tables.map((file) => (
        <div key={file.fileName} class="row table-file">
          <label class="row">
            <span>
              <code>{file.fileName}</code> is the table
            </span>
            <input required value={file.table} onInput={(event) => rename(file, event.currentTarget.value)} />
          </label>
          <Button
            kind="quiet"
            icon="cancel"
            label={`Remove ${file.fileName}`}
            onClick={() => revise({ tables: tables.filter((other) => other !== file) })}
          />
        </div>
      ))}
    </>
  );
}
