// A name under which no job is on record, and the queues that may have been meant.
import { NearQueues } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { canForAll } from "../session";
import { QueueLinks } from "../ui/badges";
import { Empty, Loaded, Notice } from "../ui/layout";

const materialDigits = 18;
const offered = 8;

function NearMatches({ name }: { name: string }) {
  const [upper, lower] = [name.trim().toUpperCase(), name.trim().toLowerCase()];
  const bare = upper.replace(/^0+(?=.)/, "");
  return (
    <Loaded live={useLive(NearQueues, { upper, lower, bare, padded: bare.padStart(materialDigits, "0") }, Infinity)}>
      {({ jobs, ...spellings }) => {
        const respelled = Object.values(spellings).flatMap((queue) => (queue ? [queue.name] : []));
        const longer = jobs.nodes.flatMap((job) => job.queues).filter((queue) => queue.toUpperCase().includes(bare));
        const names = [...new Set([...respelled, ...longer])].slice(0, offered);
        return (
          names.length > 0 && (
            <Notice
              tone="active"
              icon="queues"
              title={`Did you mean ${names.length > 1 ? "one of these" : "this queue"}?`}
            >
              <QueueLinks names={names} />
            </Notice>
          )
        );
      }}
    </Loaded>
  );
}

export function UnknownQueue({ name }: { name: string }) {
  return (
    <>
      {name.trim() && <NearMatches name={name} />}
      <div class="card">
        <Empty title="No job is on record under this name">
          The name may be mistyped, or its jobs may have been forgotten after their retention
          {!canForAll("read") && ", or be of job types that your token does not see"}.{" "}
          <a href={href("jobs", { search: name })}>Search the jobs for it</a>
        </Empty>
      </div>
    </>
  );
}
