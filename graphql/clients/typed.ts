import { type EventsSubscription, type JobsQuery, type JobsQueryVariables, JobState, type RestartMutation } from "./generated";

export const failed: JobsQueryVariables = { filter: { states: [JobState.Failed] } };
export const total = (data: JobsQuery): number => data.jobs.totalCount;
export const changed = (data: RestartMutation): number => data.restartJobs.changed;
export const position = (data: EventsSubscription): string => data.events.position;
// @ts-expect-error: an unfinished job has no such time
export const end = (data: JobsQuery): string => data.jobs.nodes[0].finishedAt;
