import { diffArrays } from "diff";

export interface Line {
  number: number;
  text: string;
}

export type Row = { left?: Line; right?: Line; changed: boolean } | { skipped: number };

const contextLines = 3;
const maxChangedLines = 2000;

/** Lines two texts up side by side, and folds long stretches that are the same. Null if they differ too much. */
export function compare(before: string, after: string): Row[] | null {
  const parts = diffArrays(before.split(/\r?\n/), after.split(/\r?\n/), { maxEditLength: maxChangedLines });
  if (!parts) return null;
  const pairs: { left?: Line; right?: Line; changed: boolean }[] = [];
  let [left, right, unpaired] = [0, 0, 0];
  for (const { value, added, removed } of parts) {
    for (const text of value) {
      const open = pairs[unpaired];
      if (removed) {
        pairs.push({ left: { number: ++left, text }, changed: true });
      } else if (added && open) {
        open.right = { number: ++right, text };
        unpaired++;
      } else {
        unpaired = pairs.push({
          left: added ? undefined : { number: ++left, text },
          right: { number: ++right, text },
          changed: added,
        });
      }
    }
  }
  const rows: Row[] = [];
  pairs.forEach((pair, i) => {
    const last = rows.at(-1);
    if (pairs.slice(Math.max(0, i - contextLines), i + contextLines + 1).some((near) => near.changed)) rows.push(pair);
    else if (last && "skipped" in last) last.skipped++;
    else rows.push({ skipped: 1 });
  });
  return rows;
}
