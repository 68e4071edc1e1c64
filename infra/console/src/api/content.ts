// Payloads, results and logs, as far as a page can hold them.
import { fetchContent } from "./client";

export const maxShownBytes = 1 << 20;

export interface Content {
  /** Null for bytes that are not text. */
  text: string | null;
  /** Whether the text is all of the bytes, in UTF-8. Only then may it be edited. */
  exact: boolean;
  truncated: boolean;
}

export const contentPath = (id: string, what: string) => `api/jobs/${encodeURIComponent(id)}/${what}`;

export const payloadPath = (id: string, version: number) => `${contentPath(id, "payload")}?version=${version}`;

/** The charset that the bytes are in: by their byte order mark, their content type or their XML declaration. */
function charsetOf(bytes: Uint8Array, contentType: string | null): string {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  if (head.startsWith("\xef\xbb\xbf")) return "utf-8";
  if (head.startsWith("\xff\xfe") || head.startsWith("<\0?\0")) return "utf-16le";
  if (head.startsWith("\xfe\xff") || head.startsWith("\0<\0?")) return "utf-16be";
  const named = /charset="?([\w.:-]+)/i.exec(contentType ?? "")?.[1];
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return named ?? /^<\?xml[^>]*encoding=["'](?!utf-16)([\w.:-]+)/i.exec(head)?.[1] ?? "utf-8";
}

export function decode(bytes: Uint8Array, contentType: string | null, truncated: boolean): Content {
  const read = (charset: string) => {
    try {
      return new TextDecoder(charset, { fatal: true, ignoreBOM: true }).decode(bytes, { stream: truncated });
    } catch {
      return null;
    }
  };
  const utf8 = read("utf-8");
  const text = read(charsetOf(bytes, contentType)) ?? utf8 ?? read("latin1") ?? "";
  // eslint-disable-next-line no-control-regex -- they are what tells bytes from text
  if (/[\0-\x06]/.test(text)) return { text: null, exact: false, truncated };
  return { text, exact: text === utf8 && !truncated, truncated };
}

/** Reads no more than can be shown, however large the content is. */
export async function readContent(path: string, signal: AbortSignal): Promise<Content> {
  const response = await fetchContent(path, signal);
  const contentType = response.headers.get("Jobledger-Content-Type");
  const reader = response.body?.getReader();
  const next = () =>
    reader?.read().catch(() => {
      throw new Error("It broke off: the connection was lost, or the node could not read the rest and has logged why.");
    });
  const bytes = new Uint8Array(maxShownBytes);
  let size = 0;
  for (let piece = await next(); piece?.value; piece = await next()) {
    bytes.set(piece.value.subarray(0, maxShownBytes - size), size);
    if ((size += piece.value.length) > maxShownBytes) {
      await reader?.cancel();
      return decode(bytes, contentType, true);
    }
  }
  return decode(bytes.subarray(0, size), contentType, false);
}
