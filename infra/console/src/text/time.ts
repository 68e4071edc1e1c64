// Times as people write them.

/** The browser's zone, such as Europe/Rome. */
export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// A + that is typed into an address arrives as a space.
const written = /^([1-9]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+ ]\d\d:\d\d)?)?$/;

/** Reads a time for the API, or returns null. A date alone means the start of that day, and no offset the browser's zone. */
export function parseTime(text: string): string | null {
  const [, date, clock = "00:00", offset] = written.exec(text) ?? [];
  if (!date) return null;
  const time = new Date(`${date}T${clock}${offset?.replace(" ", "+") ?? ""}`);
  // A browser takes 30 February for a day in March.
  if (Number.isNaN(time.getTime()) || !new Date(date).toISOString().startsWith(date)) return null;
  return time.toISOString();
}

/** The value of a time field that is only partly filled in. */
export const incomplete = "incomplete";

/** Says why the text of a field or a parameter is no time, if it is none. */
export function timeFault(title: string, text: string): string | null {
  if (parseTime(text)) return null;
  if (text === incomplete)
    return `“${title}” is only partly filled in. It needs a whole date, and a whole time of day or none.`;
  return `“${title}” is “${text}”, which is not a time such as 2030-01-31 or 2030-01-31T14:00.`;
}

/** The two ends of the period in which jobs were submitted, with the titles of their fields. */
export const periodEnds = [
  ["createdFrom", "Submitted from"],
  ["createdTo", "Submitted before"],
] as const;

/** Says why a period between two times of the API holds nothing, if it does not. */
export function orderFault(from?: string | null, to?: string | null): string | null {
  if (!from || !to || from < to) return null;
  return "“Submitted before” is not later than “Submitted from”. For one whole day, choose the day after it.";
}
