// What can become of a job. Together these are all the jobs that were received.
import type { JobOutcome } from "../api/generated";
import type { Tone } from "./tone";

export const outcomes = [
  { outcome: "SUCCEEDED", key: "succeeded", words: "succeeded", tone: "good" },
  { outcome: "IGNORED", key: "ignored", words: "ignored", tone: "plain" },
  { outcome: "GIVEN_UP", key: "givenUp", words: "given up", tone: "warn" },
  { outcome: "FAILED", key: "failed", words: "failed", tone: "bad" },
  { outcome: "OPEN", key: "open", words: "open", tone: "active" },
] as const satisfies { outcome: JobOutcome; key: string; words: string; tone: Tone }[];
