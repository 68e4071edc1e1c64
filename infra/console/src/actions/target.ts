import type { JobFilter } from "../api/generated";

/** The jobs that an action is for. */
export interface Target {
  ids?: string[];
  filter?: JobFilter;
}
