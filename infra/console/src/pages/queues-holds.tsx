// The legal holds in force. One on a mistyped name has no queue's page to show on.
import { HoldButton } from "../actions/custody";
import { Holds, type HoldRow } from "../api/generated";
import { useLive } from "../api/live";
import { Ago, Badge, QueueLinks } from "../ui/badges";
import { Empty, Loaded } from "../ui/layout";
import { Table, type Column } from "../ui/table";

const columns: Column<HoldRow>[] = [
  {
    title: "Queue",
    kind: "lead",
    cell: (hold) =>
      hold.hasHistory ? (
        <QueueLinks names={[hold.queue]} />
      ) : (
        <div class="row">
          {hold.queue} <Badge tone="warn">No job on record</Badge>
        </div>
      ),
  },
  { title: "Since", cell: (hold) => <Ago time={hold.since} /> },
  { title: "By", cell: (hold) => hold.actor },
  { title: "Reason", kind: "prose", cell: (hold) => <p class="clamp">{hold.reason}</p> },
  { title: "Actions", kind: "actions", cell: (hold) => <HoldButton name={hold.queue} held /> },
];

export function LegalHolds() {
  return (
    <Loaded live={useLive(Holds, {})}>
      {({ holds }) => (
        <Table
          rows={holds}
          columns={columns}
          keyOf={(hold) => hold.queue}
          empty={
            <Empty icon="lock" title="No legal hold is in force">
              An admin places one on the page of a queue.
            </Empty>
          }
        />
      )}
    </Loaded>
  );
}
