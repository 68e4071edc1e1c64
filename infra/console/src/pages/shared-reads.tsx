// Each read of a content is recorded, so the cards of a job's page share theirs.
import { createContext, type ComponentChildren } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { readContent, type Content } from "../api/content";

class Reads {
  readonly ended = new AbortController();
  readonly #byPath = new Map<string, { edition: string; content: Promise<Content> }>();

  /** Reads a path again only if its edition has changed, or the last try failed. */
  read(path: string, edition = "fixed"): Promise<Content> {
    const known = this.#byPath.get(path);
    if (known?.edition === edition) return known.content;
    const content = readContent(path, this.ended.signal);
    this.#byPath.set(path, { edition, content });
    content.catch(() => {
      if (this.#byPath.get(path)?.content === content) this.#byPath.delete(path);
    });
    return content;
  }
}

const shared = createContext<Reads | null>(null);

/** Keeps what its children have read for as long as it is shown. */
export function SharedReads({ children }: { children: ComponentChildren }) {
  const [reads] = useState(() => new Reads());
  useEffect(() => () => reads.ended.abort(), [reads]);
  return <shared.Provider value={reads}>{children}</shared.Provider>;
}

export function useReads(): Reads {
  const reads = useContext(shared);
  if (!reads) throw new Error("Contents are read only inside SharedReads.");
  return reads;
}
