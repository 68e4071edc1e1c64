// Why queues are stuck, and what to press.
import { useState } from "preact/hooks";
import { RepairButton } from "../actions/repair";
import { Queues, type StallRow } from "../api/generated";
import { useLive } from "../api/live";
import { href, queueHref } from "../route";
import { can } from "../session";
import { count, counted } from "../text/words";
import { Ago, QueueLinks } from "../ui/badges";
import { Button, Notice } from "../ui/layout";

const causesAtOnce = 5;
const examples = 3;
const examplesEveryMs = 10_000;

function Cause({ stall }: { stall: StallRow }) {
  const { cause } = stall;
  const first = Math.min(stall.queues, examples);
  const queues = useLive(Queues, { cause, first }, examplesEveryMs).data?.queues.nodes ?? [];
  const [example] = queues;
  const only = stall.queues === 1 ? example : undefined;
  return (
    <tr>
      <td class="prose">
        {/* One head's summary must not speak for the other queues, whose summaries may differ from it. */}
        <p class="error-text clamp" title={cause}>
          {(only?.blocked && only.head?.errorSummary) || cause}
        </p>
        <p class="muted">
          <QueueLinks names={queues.map((queue) => queue.name)} />
          {example && stall.queues > queues.length && ` and ${count(stall.queues - queues.length)} more like this`}
          &nbsp;
        </p>
      </td>
      <td class="number" data-title="Queues">
        {count(stall.queues)}
      </td>
      <td class="number" data-title="Jobs waiting">
        {count(stall.waiting)}
      </td>
      <td class="number" data-title="Stuck for">
        <Ago time={stall.since} bare />
      </td>
      <td class="actions">
        <div class="row">
          {example?.blocked && can("operate") && (
            <RepairButton verb="restart" target={{ filter: { cause } }} words={only ? "Restart" : "Restart all"} />
          )}
          <a class="button primary" href={only ? queueHref(only.name) : href("queues", { cause })}>
            Inspect
          </a>
        </div>
      </td>
    </tr>
  );
}

export function Causes({ stalls }: { stalls: StallRow[] }) {
  const [shown, setShown] = useState(causesAtOnce);
  const sum = (key: "queues" | "waiting") => stalls.reduce((total, stall) => total + stall[key], 0);
  return (
    <section class="card verdict stuck" aria-label="Stuck queues">
      <div role="status">
        <Notice tone="bad" title={`${counted(sum("queues"), "queue is", "queues are")} stuck`}>
          {counted(sum("waiting"), "job waits", "jobs wait")} in {sum("queues") === 1 ? "it" : "them"}, apart from any
          that failed or is being retried.{stalls.length > 1 && ` There are ${count(stalls.length)} different causes.`}
        </Notice>
      </div>
      <div class="scroll">
        <table class="rows">
          <thead>
            <tr>
              <th scope="col">Cause</th>
              {["Queues", "Jobs waiting", "Stuck for"].map((title) => (
                <th key={title} scope="col" class="number">
                  {title}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {stalls.slice(0, shown).map((stall) => (
              <Cause key={stall.cause} stall={stall} />
            ))}
          </tbody>
        </table>
      </div>
      {stalls.length > shown && (
        <footer>
          <span class="muted">{counted(stalls.length - shown, "more cause")}</span>
          <Button onClick={() => setShown(shown + causesAtOnce)}>Show more</Button>
        </footer>
      )}
    </section>
  );
}
