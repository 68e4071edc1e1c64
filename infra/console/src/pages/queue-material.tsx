import { useRef } from "preact/hooks";
import { request } from "../api/client";
import { MaterialChanges, OneMaterial, type ChangeRow, type MaterialRow } from "../api/generated";
import { useLive, useLoad } from "../api/live";
import { can, canForAll } from "../session";
import { count, counted } from "../text/words";
import { Badge, JobLink, Moment, Nothing } from "../ui/badges";
import { Card, Empty, Facts, Loaded } from "../ui/layout";
import { Table, usePager, type Column } from "../ui/table";

const changesAtOnce = 20;
const fieldNames: Record<string, string> = {
  type: "Material type",
  baseUnit: "Base unit",
  markedForDeletion: "Marked for deletion",
};
const fieldName = (field: string) => fieldNames[field] ?? field.replace(/^description\.(.*)/, "Description ($1)");

function Differences({ differences, warning, edited, forgotten }: ChangeRow) {
  return (
    <>
      {differences.length === 0 && (
        <span class="muted">{warning ? "Nothing" : "Nothing: it repeated what was known"}</span>
      )}
      <dl class="change">
        {differences.map(({ field, old, new: present }) => (
          <>
            <dt class="muted">{fieldName(field)}</dt>
            <dd>
              {old && <del>{old}</del>} {old && <span class="muted">→</span>}{" "}
              {present ? <ins>{present}</ins> : <em class="muted">removed</em>}
            </dd>
          </>
        ))}
      </dl>
      {edited && <p class="muted">An operator changed this message. These may not be the sender's values.</p>}
      {warning && <p class="toned warn">{warning}</p>}
      {forgotten > 0 && (
        <p class="toned warn">
          Old values may be wrong: {counted(forgotten, "earlier message was", "earlier messages were")} forgotten.
        </p>
      )}
    </>
  );
}

const columns: Column<ChangeRow>[] = [
  {
    title: "Message",
    kind: "lead",
    cell: ({ revision, idoc, sender, edited }) => (
      <>
        Revision {count(revision)} {edited && <Badge tone="warn">Edited</Badge>}
        {idoc && (
          <p class="muted" title={sender ? `From ${sender}` : undefined}>
            IDoc {idoc}
          </p>
        )}
      </>
    ),
  },
  { title: "What it changed", kind: "prose", cell: (change) => <Differences {...change} /> },
  { title: "Job", cell: ({ jobId }) => (jobId ? <JobLink id={jobId} /> : <Nothing />) },
  { title: "Applied", kind: "number", cell: ({ at }) => <Moment time={at} /> },
];

function Changes({ material: { number, revision } }: { material: MaterialRow }) {
  const { after, footer } = usePager("changes");
  const variables = { number, first: changesAtOnce, after };
  // Replaying is costly, and only a new revision can change its outcome.
  const live = useLoad(
    JSON.stringify([variables, revision]),
    (signal) => request(MaterialChanges, variables, { signal }),
    Infinity,
  );
  const shown = useRef(live.data);
  shown.current = live.data ?? shown.current;
  return (
    <Loaded live={{ ...live, data: shown.current }}>
      {({ material }) => (
        <>
          <Table
            rows={material?.changes.nodes ?? []}
            columns={columns}
            keyOf={(change) => change.position}
            empty={<Empty title="None of its messages is kept" />}
          />
          {material && footer(material.changes.pageInfo)}
        </>
      )}
    </Loaded>
  );
}

/** Shows nothing for a queue that is not a material's. */
export function Material({ number }: { number: string }) {
  const live = useLive(OneMaterial, { number });
  // A token that is limited to other job types is refused any material, which is no fault of this page.
  if (!live.data && (!live.error || live.lost || !canForAll("read"))) return null;
  return (
    <Loaded live={live}>
      {({ material }) =>
        material && (
          <div class="material">
            <Card
              title="Material"
              actions={material.markedForDeletion && <Badge tone="bad">Marked for deletion</Badge>}
            >
              <Facts
                facts={[
                  ...material.descriptions.map(({ language, text }): [string, string] => [
                    `Description (${language})`,
                    text,
                  ]),
                  ["Material type", material.type],
                  ["Base unit", material.baseUnit],
                  ["Revision", count(material.revision)],
                ]}
              />
              {can("readContent") && <Changes material={material} />}
            </Card>
          </div>
        )
      }
    </Loaded>
  );
}
