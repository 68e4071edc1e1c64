import { useState } from "preact/hooks";
import { maxShownBytes, payloadPath } from "../api/content";
import type { VersionRow } from "../api/generated";
import { useLoad } from "../api/live";
import { can } from "../session";
import { bytes, moment } from "../text/words";
import { SideBySide } from "../ui/code";
import { Card, Empty, Loaded } from "../ui/layout";
import { useReads } from "./shared-reads";

function Differences({ id, left, right }: { id: string; left: number; right: number }) {
  const reads = useReads();
  const paths = [left, right].map((version) => payloadPath(id, version));
  const live = useLoad(paths.join(), () => Promise.all(paths.map((path) => reads.read(path))), Infinity);
  return (
    <Loaded live={live}>
      {(contents) => {
        const [before, after] = contents.map(({ text }) => text?.replace(/^\uFEFF/, ""));
        if (before === undefined || after === undefined)
          return <Empty title="Only text can be compared">Download each version below.</Empty>;
        return <SideBySide before={before} after={after} titles={[`Version ${left}`, `Version ${right}`]} />;
      }}
    </Loaded>
  );
}

export function Versions({ id, versions }: { id: string; versions: VersionRow[] }) {
  const [left, setLeft] = useState(versions.length - 1);
  const [right, setRight] = useState(versions.length);
  const edit = versions.find(({ version }) => version === right);
  const picker = (label: string, value: number, set: (version: number) => void) => (
    <select aria-label={label} value={value} onChange={(event) => set(Number(event.currentTarget.value))}>
      {versions.map(({ version }) => (
        <option key={version} value={version}>
          Version {version}
        </option>
      ))}
    </select>
  );
  return (
    <Card
      title="Payload versions"
      about={edit && `Version ${right} is by ${edit.actor}, ${moment(edit.at)}${edit.reason ? `: ${edit.reason}` : ""}`}
      actions={versions.length > 2 && [picker("Left side", left, setLeft), picker("Right side", right, setRight)]}
    >
      {!can("readContent") ? (
        <Empty icon="lock" title="Your role does not read payloads" />
      ) : versions.some(({ version, size }) => (version === left || version === right) && size > maxShownBytes) ? (
        <Empty title={`Payloads over ${bytes(maxShownBytes)} are not compared here`}>
          Download each version below.
        </Empty>
      ) : (
        <Differences id={id} left={left} right={right} />
      )}
    </Card>
  );
}
