import { request } from "../api/client";
import { Projections, Rebuild, type ProjectionRow } from "../api/generated";
import { useLive } from "../api/live";
import { canForAll } from "../session";
import { duration } from "../text/words";
import { Badge, Meter } from "../ui/badges";
import { confirm } from "../ui/dialog";
import { Button, Empty, Loaded, Page } from "../ui/layout";
import { Table } from "../ui/table";

const tolerableLagSeconds = 5;

export const lagging = ({ lagSeconds }: { lagSeconds: number }) => lagSeconds > tolerableLagSeconds;

function askToRebuild(name: string) {
  confirm({
    title: `Rebuild ${name}?`,
    verb: "Rebuild",
    children: (
      <p>It is built anew from the whole history, beside the present one, and then swapped in. No job runs again.</p>
    ),
    act: () => request(Rebuild, { name }).then(() => `Rebuilding ${name}`),
  });
}

function State({ projection }: { projection: ProjectionRow }) {
  const { stopped, error, rebuilding, rebuildProgress } = projection;
  return (
    <>
      <div class="row">
        {stopped && <Badge tone="bad">Stopped</Badge>}
        {!stopped && (lagging(projection) ? <Badge tone="warn">Behind</Badge> : <Badge tone="good">Up to date</Badge>)}
        {error && !stopped && <Badge tone="bad">Rebuild failed</Badge>}
        {rebuilding && (stopped || !error) && (
          <Meter label="Rebuild" value={rebuildProgress} max={1}>
            Rebuilding: {Math.floor(rebuildProgress * 100)}%
          </Meter>
        )}
      </div>
      {error && <p class="error-text">{error}</p>}
    </>
  );
}

export function ProjectionsPage() {
  return (
    <Page title="Projections" about="The tables that queries read. Each follows the ledger and can be rebuilt from it.">
      <div class="card">
        <Loaded live={useLive(Projections, {})}>
          {({ projections }) => (
            <Table
              rows={projections}
              keyOf={(projection) => projection.name}
              empty={<Empty title="No projections yet" />}
              columns={[
                { title: "Projection", kind: "lead", cell: ({ name }) => name },
                { title: "State", kind: "prose", cell: (projection) => <State projection={projection} /> },
                { title: "Lag", kind: "number", cell: ({ lagSeconds }) => duration(lagSeconds * 1000) },
                { title: "Generation", kind: "number", cell: ({ generation }) => generation },
                canForAll("administer") && {
                  title: "Actions",
                  kind: "actions",
                  cell: ({ name, rebuilding, error }) => (
                    <Button icon="restart" disabled={rebuilding && !error} onClick={() => askToRebuild(name)}>
                      Rebuild
                    </Button>
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
