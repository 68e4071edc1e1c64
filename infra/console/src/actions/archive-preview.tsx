import { ArchivePreview as Preview } from "../api/generated";
import { useLive } from "../api/live";
import { capital, count, counted, shortId } from "../text/words";
import { Loading, Notice } from "../ui/layout";
import type { Target } from "./target";

const shownJobs = 4;

/** What an archive would set in motion. */
export function ArchivePreview({ target }: { target: Target }) {
  const { data, error } = useLive(Preview, target, Infinity);
  if (error)
    return (
      <Notice tone="warn" title="What this releases is not known">
        {capital(error)}
      </Notice>
    );
  if (!data) return <Loading />;
  const { archived, flagged, released, releasedCount, complete } = data.archivePreview;
  const jobs = releasedCount > 0 || !complete ? counted(releasedCount, "waiting job") : "no waiting job";
  return (
    <Notice tone="active" icon="play" title={`This releases ${complete ? "" : "at least "}${jobs}`}>
      {flagged > 0 && (
        <p>
          Archived at once: {count(archived)}. Only flagged, and holding their places: {count(flagged)}.
        </p>
      )}
      <ul>
        {released.slice(0, shownJobs).map(({ id, type, queues }) => (
          <li key={id}>
            <code>{shortId(id)}</code> {type} in {queues.join(", ")}
          </li>
        ))}
        {releasedCount > shownJobs && <li>and {count(releasedCount - shownJobs)} more</li>}
      </ul>
    </Notice>
  );
}
