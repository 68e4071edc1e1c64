// Who has read a job's contents.
import { JobReads, type EventRow } from "../api/generated";
import { useLive } from "../api/live";
import { listOf, member, textOf } from "../text/events";
import { capital } from "../text/words";
import { Moment } from "../ui/badges";
import { Card, Empty, Loaded } from "../ui/layout";
import { usePager } from "../ui/table";

const readsAtOnce = 8;
const everyMs = 5000;

const kinds: Partial<Record<string, string>> = {
  sent: "what was sent",
  error: "whole error",
  bundle: "audit export",
};

/** One request may have read many jobs. This tells only what it read of one. */
function whatWasRead({ data }: EventRow, id: string): string {
  const parts = listOf(data, "contents").flatMap((contents) => {
    const kind = textOf(contents, "kind");
    const version = textOf(contents, "version");
    const what = `${kinds[kind] ?? kind}${Number(version) > 1 ? `, version ${version}` : ""}`;
    if (listOf(contents, "jobs").includes(id)) return [what];
    return member(contents, "scope") ? [`${what} of many jobs, which may include this one`] : [];
  });
  return capital([...new Set(parts)].join("; "));
}

export function Readers({ id }: { id: string }) {
  const pager = usePager("reads");
  const live = useLive(JobReads, { id, first: readsAtOnce, after: pager.after }, everyMs);
  return (
    <Card title="Read by" about="Opening this page reads the payload, which is recorded too.">
      <Loaded live={live}>
        {({ reads }) =>
          reads.nodes.length === 0 ? (
            <Empty title="No read is recorded" />
          ) : (
            <>
              <ol class="timeline">
                {reads.nodes.map((read) => (
                  <li key={read.position} class="plain">
                    <div class="spread">
                      <strong>{read.actor}</strong>
                      <Moment time={read.at} />
                    </div>
                    <p class="muted">{whatWasRead(read, id)}</p>
                  </li>
                ))}
              </ol>
              {pager.footer(reads.pageInfo)}
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
