// The texts of a rehearsal, and the command that follows it.
import type { JobFilter } from "../api/generated";
import { indent, syntaxOf } from "./format";

/** A side is a document, or lines of which some may be documents. */
const spread = (text: string) =>
  syntaxOf(text) === "text" ? text.split(/\r?\n/).map(indent).join("\n") : indent(text);

const marks: Record<string, string> = { " ": "·", "\t": "⇥", "\r": "␍" };
const marked = (text: string) => text.replace(/[ \t\r]/g, (blank) => marks[blank] ?? blank);
const unixLines = (text: string) => text.replaceAll("\r\n", "\n");

/** Lays two texts out for a comparison by lines. Where that would hide their difference, their white space is made visible. */
export function comparable(before: string, after: string): { before: string; after: string; layoutOnly: boolean } {
  const [left, right] = [spread(before), spread(after)];
  if (before === after || unixLines(left) !== unixLines(right))
    return { before: left, after: right, layoutOnly: false };
  return { before: marked(before), after: marked(after), layoutOnly: true };
}

const quoted = (word: string) => (/^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** For a POSIX shell. */
export function resubmitCommand({ type, queuePrefix, createdFrom, createdTo }: JobFilter): string {
  const flags = Object.entries({
    type,
    "queue-prefix": queuePrefix,
    "created-from": createdFrom,
    "created-to": createdTo,
  });
  const given = flags.flatMap(([flag, value]) => (value ? [`--${flag} ${quoted(value)}`] : []));
  return ["jobledger resubmit --changed --with-later", ...given, "--dry-run"].join(" ");
}
