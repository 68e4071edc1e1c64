import type { Freshness } from "../api/generated";
import { age, capital } from "../text/words";
import { Notice } from "./layout";

const noticeableSeconds = 5;

/** Warns if an answer of the read models is old. */
export function Staleness({ asOf: { lagSeconds, stopped } }: { asOf: Freshness }) {
  if (!stopped && lagSeconds < noticeableSeconds) return null;
  return (
    <Notice tone={stopped ? "bad" : "warn"} title={`This is ${age(lagSeconds * 1000)} out of date`}>
      {stopped ? `The read models have stopped. ${capital(stopped)}` : "The read models are catching up."}
    </Notice>
  );
}
