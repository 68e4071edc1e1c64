import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Paging } from "../api/generated";
import { go, route, withParams } from "../route";
import { Button, Empty } from "./layout";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** A lead names its row, and prose takes the room that is left. At phone width each has a line of its own. */
  kind?: "lead" | "name" | "prose" | "number" | "actions" | "check";
  header?: ComponentChildren;
}

export function Table<Row>(props: {
  rows: Row[];
  columns: (Column<Row> | false)[];
  keyOf: (row: Row) => string;
  marked?: (row: Row) => boolean;
  empty?: ComponentChildren;
}) {
  const columns = props.columns.filter((column) => column !== false);
  if (props.rows.length === 0) return <>{props.empty}</>;
  return (
    <div class="scroll">
      <table class="rows">
        <thead>
          <tr>
            {columns.map(({ title, kind, header }) => (
              <th key={title} scope="col" class={kind}>
                {header ?? <span class={kind === "actions" ? "unseen" : undefined}>{title}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row) => (
            <tr key={props.keyOf(row)} class={props.marked?.(row) ? "marked" : undefined}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} class={kind} data-title={title}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const pageSize = 50;

/** Steps through pages, whose cursor is a parameter of the address. */
export function usePager(param = "after") {
  // The API pages only forwards, so the way back is remembered. After a reload it leads to the first page.
  const earlier = useRef(new Map<string, string | null>()).current;
  const after = route.value.params.get(param);
  const turnTo = (cursor: string | null | undefined) => go(withParams({ [param]: cursor }));

  function footer({ hasNextPage, endCursor }: Paging, summary?: ComponentChildren) {
    const paged = hasNextPage || after !== null;
    if (!paged && !summary) return null;
    const next = () => {
      earlier.set(endCursor ?? "", after);
      turnTo(endCursor);
    };
    return (
      <footer>
        <span class="muted">{summary}</span>
        {paged && (
          <nav class="row" aria-label="Pages">
            <Button disabled={!after} onClick={() => turnTo(earlier.get(after ?? ""))}>
              {after && !earlier.has(after) ? "First page" : "Previous"}
            </Button>
            <Button disabled={!hasNextPage} onClick={next}>
              Next
            </Button>
          </nav>
        )}
      </footer>
    );
  }

  /** A later page that has run empty says nothing about the whole list. */
  function empty(ofList: ComponentChildren) {
    if (after === null) return ofList;
    return (
      <Empty title="Nothing is left on this page">
        <a href={withParams({ [param]: null })}>Go to the first page</a>
      </Empty>
    );
  }
  return { after, footer, empty };
}
