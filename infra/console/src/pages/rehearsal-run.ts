// What is being rehearsed, and how far that has come. It outlasts a look at a job's page.
// The text may hold secrets, so it lives only in this tab's memory, and only until its user signs out.
import { messageOf, request } from "../api/client";
import { JobCount, Rehearse, type ChangedJob, type JobFilter, type UnjudgedJob } from "../api/generated";
import { viewer } from "../session";
import { Store } from "../store";

/** How many changed jobs are kept to be shown, and how many unknown ones. The rest are only counted. */
export const maxListed = 200;
/** What the node's errors call the text. */
const textName = "the configuration";

export interface TableFile {
  table: string;
  fileName: string;
  base64: string;
}

export interface Draft {
  text: string;
  tables: TableFile[];
  filter: Partial<Record<"type" | "queuePrefix" | "createdFrom" | "createdTo", string>>;
}

export interface Run {
  of: Draft;
  state: "running" | "stopped" | "failed" | "done";
  error?: string;
  /** The cursor from which it goes on. */
  next: string | null;
  /** How many jobs the filter matches. A job and its copies are judged as one, so fewer may be judged. */
  matching?: number;
  judged: number;
  counts: { changed: number; failing: number; stillFailing: number; unknown: number };
  changed: ChangedJob[];
  unknown: UnjudgedJob[];
  notes: string[];
}

const blank: Draft = { text: "", tables: [], filter: {} };

export const draft = new Store(blank);
export const run = new Store<Run | null>(null);
let running = new AbortController();

export const revise = (changes: Partial<Draft>) => draft.set({ ...draft.value, ...changes });

export function forget(): void {
  running.abort();
  run.set(null);
  draft.set(blank);
}
viewer.listen(forget);

export const filterOf = ({ filter }: Draft): JobFilter =>
  Object.fromEntries(Object.entries(filter).filter(([, value]) => value));

/** Names the parts of a draft that are not as they were rehearsed. */
export function revisions(before: Draft, now: Draft): string[] {
  const sameTable = ({ table, base64 }: TableFile, i: number) =>
    table === now.tables[i]?.table && base64 === now.tables[i].base64;
  const keys = Object.keys({ ...before.filter, ...now.filter }) as (keyof Draft["filter"])[];
  return [
    before.text !== now.text && "the text",
    (before.tables.length !== now.tables.length || !before.tables.every(sameTable)) && "the table files",
    keys.some((key) => (before.filter[key] ?? "") !== (now.filter[key] ?? "")) && "the filter",
  ].filter((part) => part !== false);
}

/** The line of the text that an error names. */
export function lineOf(error: string): number | undefined {
  const line = new RegExp(`^${textName}\\W+line (\\d+)`).exec(error)?.[1];
  return line ? Number(line) : undefined;
}

async function withNextPage(sofar: Run, signal: AbortSignal): Promise<Run> {
  const tables = sofar.of.tables.map(({ table, base64 }) => ({ table, file: { base64 } }));
  const configuration = { name: textName, text: sofar.of.text, tables };
  const variables = { configuration, filter: filterOf(sofar.of), first: maxListed, after: sofar.next };
  const page = (await request(Rehearse, variables, { signal })).rehearse;
  return {
    ...sofar,
    state: page.next ? "running" : "done",
    next: page.next,
    judged: sofar.judged + page.jobs,
    counts: {
      changed: sofar.counts.changed + page.changed.length,
      failing: sofar.counts.failing + page.changed.filter((job) => job.fails).length,
      stillFailing: sofar.counts.stillFailing + page.stillFailing,
      unknown: sofar.counts.unknown + page.unknown.length,
    },
    changed: [...sofar.changed, ...page.changed].slice(0, maxListed),
    unknown: [...sofar.unknown, ...page.unknown].slice(0, maxListed),
    notes: [...new Set([...sofar.notes, ...page.notes])],
  };
}

/** Goes on from where a run has come to, until it ends, fails or is stopped. */
export async function resume(from: Run): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  let sofar: Run = { ...from, state: "running", error: undefined };
  function show(news: Run) {
    signal.throwIfAborted();
    sofar = news;
    run.set(news);
  }
  try {
    show(sofar);
    const { jobs } = await request(JobCount, { filter: filterOf(from.of) }, { signal });
    show({ ...sofar, matching: jobs.totalCount });
    while (sofar.state === "running") show(await withNextPage(sofar, signal));
  } catch (error) {
    if (!signal.aborted) run.set({ ...sofar, state: "failed", error: messageOf(error) });
  }
}

export function start(): Promise<void> {
  const counts = { changed: 0, failing: 0, stillFailing: 0, unknown: 0 };
  return resume({
    of: draft.value,
    state: "running",
    next: null,
    judged: 0,
    counts,
    changed: [],
    unknown: [],
    notes: [],
  });
}

export function stop(): void {
  running.abort();
  if (run.value?.state === "running") run.set({ ...run.value, state: "stopped" });
}
