import { LimitDialog } from "../actions/limit";
import { PauseButton } from "../actions/pause";
import { Resources, type ResourceRow } from "../api/generated";
import { useLive } from "../api/live";
import { canForAll } from "../session";
import { count, limitWords } from "../text/words";
import { Badge, Meter, Nothing } from "../ui/badges";
import { openDialog } from "../ui/dialog";
import { Button, Empty, Loaded, Page } from "../ui/layout";
import { Table, type Column } from "../ui/table";

function State(resource: ResourceRow) {
  const { paused, outage, contended, overridden } = resource;
  const free = !paused && !outage;
  return (
    <>
      <div class="row">
        {paused && <Badge tone="warn">Paused</Badge>}
        {outage && <Badge tone="bad">Unavailable</Badge>}
        {free && contended && <Badge tone="warn">Jobs are waiting</Badge>}
        {/* Only a job finds an outage, so nothing is known of a system that none has tried. */}
        {free && !contended && <Badge>No outage seen</Badge>}
        {overridden && <Badge tone="active">Limit changed</Badge>}
      </div>
      {outage && <p class="error-text">{outage}</p>}
      {overridden && (
        <p class="muted">
          From {limitWords(resource.configuredConcurrency, resource.configuredRate)} to{" "}
          {limitWords(resource.concurrency, resource.rate)}
        </p>
      )}
    </>
  );
}

function InUse({ inUse, concurrency, heldByDeadNodes }: ResourceRow) {
  return (
    <>
      {concurrency === null ? (
        `${count(inUse)}, no limit`
      ) : (
        <Meter label="In use" value={inUse} max={concurrency}>
          {count(inUse)} of {count(concurrency)}
        </Meter>
      )}
      {heldByDeadNodes > 0 && (
        <p class="muted">{count(heldByDeadNodes)} held by dead nodes until their jobs time out</p>
      )}
    </>
  );
}

const columns: Column<ResourceRow>[] = [
  { title: "Resource", kind: "lead", cell: ({ name }) => name },
  { title: "State", cell: (resource) => <State {...resource} /> },
  { title: "In use", cell: (resource) => <InUse {...resource} /> },
  { title: "Rate limit", kind: "name", cell: ({ rate }) => rate ?? <Nothing /> },
  { title: "Needed by", kind: "name", cell: ({ jobTypes }) => jobTypes.join(", ") || <Nothing /> },
];

const actions: Column<ResourceRow> = {
  title: "Actions",
  kind: "actions",
  cell: (resource) => (
    <div class="row">
      <Button icon="edit" onClick={() => openDialog(<LimitDialog resource={resource} />)}>
        Change limit
      </Button>
      <PauseButton what="RESOURCE" name={resource.name} paused={resource.paused} />
    </div>
  ),
};

export function ResourcesPage() {
  return (
    <Page title="Resources" about="Limits that hold across the cluster. A job that waits for one holds no worker.">
      <div class="card">
        <Loaded live={useLive(Resources, {})}>
          {({ resources }) => (
            <Table
              rows={resources}
              keyOf={(resource) => resource.name}
              columns={[...columns, canForAll("operate") && actions]}
              empty={
                <Empty icon="resources" title="No resources">
                  To protect a destination, add it under <code>resources</code> in the configuration.
                </Empty>
              }
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
