// Numbers, sizes and times in words.

export const count = (n: number) => n.toLocaleString("en-US");

export const counted = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

export const compact = (n: number) =>
  n.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: n < 10 ? 2 : 3 });

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const idPattern = "[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}";

/** The end of an id tells it apart; its start is a time that neighbours share. */
export const shortId = (id: string) => id.slice(-8);

export function bytes(n: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(n, 1)) / 10));
  return `${Number((n / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][power] ?? ""}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(Math.max(ms, 0))} ms`;
  if (ms < 10_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return age(ms);
}

export function age(ms: number): string {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [minutes, hours, days] = [Math.floor(seconds / 60), Math.floor(seconds / 3600), Math.floor(seconds / 86_400)];
  if (days > 0) return `${days} d${days < 10 && hours % 24 > 0 ? ` ${hours % 24} h` : ""}`;
  if (hours > 0) return `${hours} h${minutes % 60 > 0 ? ` ${minutes % 60} min` : ""}`;
  return minutes > 0 ? `${minutes} min` : `${seconds} s`;
}

/** As 2025-03-03T14:05:09.120, in the browser's zone. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
}

export const moment = (time: string | number) => localTime(time).slice(0, 19).replace("T", " ");

/** As 2025-03-03 02:00 Europe/Rome. A zone that the browser does not know gives way to UTC. */
export function momentIn(time: string, zone: string): string {
  try {
    const words = new Date(time).toLocaleString("sv-SE", { timeZone: zone });
    return `${words.replace(/:00$/, "")} ${zone}`;
  } catch {
    return momentIn(time, "UTC");
  }
}

/** As "4 at once, 100/s". */
export function limitWords(concurrency: number | null, rate: string | null): string {
  return [concurrency && `${count(concurrency)} at once`, rate].filter(Boolean).join(", ") || "no limit";
}

export const clock = (time: string | number) => localTime(time).slice(11, 19);
