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
