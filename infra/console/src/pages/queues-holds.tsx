// The legal holds in force. One on a mistyped name has no queue's page to show on.
import { HoldButton } from "../actions/custody";
import { Holds, type HoldRow } from "../api/generated";
import { useLive } from "../api/live";
import { Ago, Badge, QueueLinks } from "../ui/badges";
import { Card } from "../ui/layout";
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
          {hold.queue} <Badge tone="warn">No history</Badge>
        </div>
      ),
  },
  { title: "Since", cell: (hold) => <Ago time={hold.since} /> },
  { title: "By", cell: (hold) => hold.actor },
  { title: "Reason", kind: "prose", cell: (hold) => <p class="clamp">{hold.reason}</p> },
  { title: "Actions", kind: "actions", cell: (hold) => <HoldButton name={hold.queue} held /> },
];

export function LegalHolds() {
  const holds = useLive(Holds, {}).data?.holds ?? [];
  if (holds.length === 0) return null;
  return (
    <Card title="Legal holds">
      <Table rows={holds} columns={columns} keyOf={(hold) => hold.queue} />
    </Card>
  );
}
