import { request } from "../api/client";
import { Pause, Resume, type Pausable, type PauseRow } from "../api/generated";
import { can, canForAll } from "../session";
import { capital } from "../text/words";
import { Ago } from "../ui/badges";
import { confirm } from "../ui/dialog";
import { Button, Notice } from "../ui/layout";

export interface Switch {
  what: Pausable;
  name: string | null;
}

export const pauseEffects: Record<Pausable, string> = {
  ORCHESTRATOR: "New jobs are accepted, but stay Created.",
  POLLER: "Dispatched jobs are not taken in.",
  EXECUTOR: "Dispatched jobs are not started.",
  QUEUE: "No job of this queue starts.",
  TYPE: "No job of this type starts, and the jobs behind them wait.",
  RESOURCE: "No job that needs this resource starts.",
};

export function nameOf({ what, name }: Switch): string {
  if (what === "QUEUE" || what === "RESOURCE") return `the ${what.toLowerCase()} ${name ?? ""}`;
  if (what === "TYPE") return `the job type ${name ?? ""}`;
  return `the ${what.toLowerCase()} on ${name ?? "every node"}`;
}

/** The parts of the engine, each of which is paused on one node or on all. */
export const engineParts: Pausable[] = ["ORCHESTRATOR", "POLLER", "EXECUTOR"];

export const findPause = (pauses: PauseRow[], { what, name }: Switch) =>
  pauses.find((pause) => pause.what === what && pause.name === name);

const mayThrow = ({ what }: Switch) => (what === "TYPE" ? can("operate") : canForAll("operate"));

function ask({ what, name }: Switch, paused: boolean) {
  const [verb, subject] = [paused ? "Resume" : "Pause", nameOf({ what, name })];
  const drains = name && engineParts.includes(what);
  const effect = drains ? "The node hands its queues to the others, if there are any." : pauseEffects[what];
  confirm({
    title: `${verb} ${subject}?`,
    verb,
    reason: "optional",
    children: <p>{paused ? "The jobs that it holds go on, in order." : `${effect} Running jobs finish.`}</p>,
    act: async (reason) => {
      const { outcome } = await request(paused ? Resume : Pause, { what, name, reason });
      return outcome.refused[0]?.reason ?? `${verb}d ${subject}`;
    },
  });
}

export function PauseButton({ paused, ...which }: Switch & { paused: boolean }) {
  if (!mayThrow(which)) return null;
  const verb = paused ? "Resume" : "Pause";
  return (
    <Button icon={paused ? "play" : "pause"} label={`${verb} ${nameOf(which)}`} onClick={() => ask(which, paused)}>
      {verb}
    </Button>
  );
}

/** Whether a pause on every node holds what the switch of one node, or of a job type, would let go on. */
function heldEverywhere(pauses: PauseRow[], { what, name }: Switch): boolean {
  return name !== null && pauses.some((pause) => pause.name === null && (what === "TYPE" || pause.what === what));
}

/** On means that work goes on. */
export function PauseSwitch({ pauses, ...which }: Switch & { pauses: PauseRow[] }) {
  const paused = findPause(pauses, which) !== undefined;
  const held = heldEverywhere(pauses, which);
  return (
    <button
      type="button"
      role="switch"
      aria-checked={!paused && !held}
      title={held ? "A pause on every node holds it" : undefined}
      aria-label={capital(nameOf(which))}
      disabled={!mayThrow(which)}
      onClick={() => ask(which, paused)}
    >
      {paused ? "Paused" : held ? "Held" : "On"}
    </button>
  );
}

export function PauseNotice({ pause }: { pause: PauseRow }) {
  return (
    <Notice
      tone="warn"
      icon="pause"
      title={`${capital(nameOf(pause))} is paused`}
      actions={<PauseButton what={pause.what} name={pause.name} paused />}
    >
      By {pause.actor}, <Ago time={pause.since} />
      {pause.reason && `: ${pause.reason}`}
    </Notice>
  );
}
