// Whether anything is stuck. The green answer needs a fresh reply in which nothing speaks against it.
import { useEffect, useState } from "preact/hooks";
import { lostSince } from "../api/client";
import { Standstill, type StandstillData } from "../api/generated";
import { useLive } from "../api/live";
import { viewer } from "../session";
import { useStore } from "../store";
import { age, capital, counted } from "../text/words";
import { Loaded, Notice } from "../ui/layout";
import { Causes } from "./overview-stuck";
import { lagging } from "./projections";

const freshMs = 15_000;

/** Whether no newer answer has come for a while, as when a query hangs or the tab was hidden. */
function useAged(answer: unknown): boolean {
  const [aged, setAged] = useState<unknown>(null);
  useEffect(() => {
    const timer = setTimeout(() => setAged(answer), freshMs);
    return () => clearTimeout(timer);
  }, [answer]);
  return aged === answer;
}

/** What holds work up although no queue counts as stalled. */
function* troubles({ agents, channels, resources }: StandstillData): Generator<string> {
  if (channels.some(({ kind, health }) => kind === "follow-ups" && health === "FAILING")) {
    yield "Follow-ups cannot be made, so some flows stand still.";
  }
  for (const { name, connected, jobs } of agents) {
    if (!connected && jobs > 0) yield `The agent ${name} holds ${counted(jobs, "job")}, and nothing is heard of them.`;
  }
  for (const { name, outage } of resources) {
    if (outage) yield `The system behind the resource ${name} is unavailable.`;
  }
}

/** Why the tables that list the queues cannot be believed. */
function doubtOf({ projections }: StandstillData): string | undefined {
  const queues = projections.find(({ name }) => name === "queues");
  if (queues?.stopped) return "The projection of the queues has stopped.";
  if (queues && lagging(queues)) return `The projection of the queues is ${age(queues.lagSeconds * 1000)} behind.`;
  return undefined;
}

function Unstalled({ answer, stale }: { answer: StandstillData; stale: boolean }) {
  const doubt = stale ? "The node's last answer is out of date." : doubtOf(answer);
  if (doubt) {
    return (
      <Notice tone="warn" title="It is not known whether a queue is stuck">
        {doubt}
      </Notice>
    );
  }
  const found = [...troubles(answer)];
  if (found.length > 0) {
    return (
      <Notice tone="bad" title="Work is held up">
        {found.join(" ")}
      </Notice>
    );
  }
  const types = viewer.value?.types ?? [];
  const scope = types.length > 0 ? `of those with jobs of ${types.join(", ")}, ` : "";
  return (
    <Notice tone="good" title={scope ? "No queue that you see is stuck" : "No queue is stuck"}>
      {capital(`${scope}none is held by a failed job, an outage, a pause, a silent agent or workers that stand still.`)}
    </Notice>
  );
}

export function Verdict() {
  const live = useLive(Standstill, {});
  const aged = useAged(live.data);
  const lost = useStore(lostSince) !== null;
  return (
    <Loaded live={live}>
      {(answer) =>
        answer.stalls.length > 0 ? (
          <Causes stalls={answer.stalls} />
        ) : (
          <div class="verdict" role="status">
            <Unstalled answer={answer} stale={aged || lost || live.error !== undefined} />
          </div>
        )
      }
    </Loaded>
  );
}
