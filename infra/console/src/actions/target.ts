import type { JobFilter } from "../api/generated";

/** The jobs that an action is for. */
export interface Target {
  ids?: string[];
  filter?: JobFilter;
}

/** The most ids that the API takes at once. */
const maxIds = 10_000;

/** Narrows a target to some jobs, in as many parts as the API needs. A filter still has to hold for each of them. */
export function narrow({ filter }: Target, ids: string[]): Target[] {
  return Array.from({ length: Math.ceil(ids.length / maxIds) }, (_, i) => {
    const part = ids.slice(i * maxIds, (i + 1) * maxIds);
    return filter ? { filter: { ...filter, ids: part } } : { ids: part };
  });
}
