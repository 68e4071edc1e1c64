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

export function decode(bytes: Uint8Array, truncated = false): Content {
  const wide =
    bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : bytes[0] === 0xfe && bytes[1] === 0xff && "utf-16be";
  if (wide) return { text: new TextDecoder(wide).decode(bytes), exact: false, truncated };
  if (bytes.some((byte) => byte < 7)) return { text: null, exact: false, truncated };
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: truncated });
    return { text, exact: !truncated, truncated };
  } catch {
    return { text: new TextDecoder("latin1").decode(bytes), exact: false, truncated };
  }
}

/** Reads no more than can be shown, however large the content is. */
export async function readContent(path: string, signal: AbortSignal): Promise<Content> {
  const reader = (await fetchContent(path, signal)).body?.getReader();
  const bytes = new Uint8Array(maxShownBytes);
  let size = 0;
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    bytes.set(piece.value.subarray(0, maxShownBytes - size), size);
    if ((size += piece.value.length) > maxShownBytes) {
      await reader?.cancel();
      return decode(bytes, true);
    }
  }
  return decode(bytes.subarray(0, size));
}
