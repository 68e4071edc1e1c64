import { useState } from "preact/hooks";
import type { PageProps } from ".";
import { ExportButton } from "../actions/export";
import { RepairButton } from "../actions/repair";
import { JobCount, Jobs, type JobFilter, type JobRow } from "../api/generated";
import { useLive } from "../api/live";
import { can } from "../session";
import { count, counted, shortId } from "../text/words";
import { Button, Card, Empty, Loaded, Page } from "../ui/layout";
import { pageSize, Table, usePager, type Column } from "../ui/table";
import { jobColumns } from "./job-columns";
import { Warnings } from "./jobs-attributes";
import { Faults, filterOf, Filters } from "./jobs-filter";

const countEveryMs = 5000;

function List({ filter, ids, setIds }: { filter: JobFilter; ids: string[]; setIds: (ids: string[]) => void }) {
  const pager = usePager();
  const live = useLive(Jobs, { filter, first: pageSize, after: pager.after });
  // Counting is the slow part, so the rows do not wait for it.
  const total = useLive(JobCount, { filter }, countEveryMs).data?.jobs.totalCount;
  // The rows stand still while any is ticked, or the next click could hit another job.
  const [held, setHeld] = useState<{ after: string | null; data: typeof live.data } | null>(null);
  const data = (held?.after === pager.after ? held.data : undefined) ?? live.data;
  const rows = data?.jobs.nodes ?? [];
  const filtered = Object.keys(filter).length > 0;

  function select(chosen: string[]) {
    setIds(chosen);
    setHeld(chosen.length > 0 ? { after: pager.after, data } : null);
  }
  const others = (jobs: JobRow[]) => ids.filter((id) => !jobs.some((job) => job.id === id));
  const box = (jobs: JobRow[], label: string) => {
    const ticked = jobs.every((job) => ids.includes(job.id));
    const toggle = () => select([...others(jobs), ...(ticked ? [] : jobs.map((job) => job.id))]);
    return <input type="checkbox" aria-label={label} checked={ticked} onChange={toggle} />;
  };
  const boxes: Column<JobRow> = {
    title: "Select",
    kind: "check",
    header: box(rows, "Select this page"),
    cell: (job) => box([job], `Select job ${shortId(job.id)}`),
  };

  const picked = ids.length > 0;
  const bulk = { target: picked ? { ids } : { filter }, onDone: () => select([]) };
  const scope = picked ? "selected" : "all";
  const matching = total === undefined ? "Jobs" : counted(total, filtered ? "matching job" : "job");
  return (
    <Card
      title={picked ? `${count(ids.length)} selected` : matching}
      about={picked && "The list stands still while you choose."}
      actions={
        <>
          {picked && (
            <Button kind="quiet" onClick={() => select([])}>
              Select none
            </Button>
          )}
          {can("operate") && (picked || (filtered && rows.length > 0)) && (
            <>
              <RepairButton verb="restart" words={`Restart ${scope}`} {...bulk} />
              <RepairButton verb="archive" words={`Archive ${scope}`} {...bulk} />
              {rows.some((job) => job.state === "SUCCEEDED" || job.state === "ARCHIVED") && (
                <RepairButton verb="resubmit" words={`Resubmit ${scope}`} {...bulk} />
              )}
            </>
          )}
        </>
      }
    >
      <Loaded live={{ ...live, data }}>
        {({ jobs }) => (
          <>
            <Table
              rows={jobs.nodes}
              keyOf={(job) => job.id}
              marked={(job) => ids.includes(job.id)}
              columns={[boxes, ...Object.values(jobColumns)]}
              empty={pager.empty(
                filtered ? (
                  <Empty title="No job matches">Remove a filter, or search for something else.</Empty>
                ) : (
                  <Empty title="No jobs yet">
                    Send one with <code>jobledger submit TYPE FILE</code>.
                  </Empty>
                ),
              )}
            />
            {pager.footer(jobs.pageInfo)}
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function JobsPage({ params }: PageProps) {
  const { filter, faults } = filterOf(params);
  const usable = faults.length === 0;
  const key = JSON.stringify([filter, usable]);
  const [ticked, setTicked] = useState({ key, ids: [] as string[] });
  if (ticked.key !== key) setTicked({ key, ids: [] });
  const ids = ticked.key === key ? ticked.ids : [];
  return (
    <Page title="Jobs" actions={usable && <ExportButton filter={ids.length > 0 ? { ids } : filter} />}>
      <Filters filter={filter} params={params} />
      {usable && (filter.attributes ?? filter.search) && <Warnings filter={filter} />}
      {usable ? (
        <List key={key} filter={filter} ids={ids} setIds={(chosen) => setTicked({ key, ids: chosen })} />
      ) : (
        <Faults faults={faults} />
      )}
    </Page>
  );
}
