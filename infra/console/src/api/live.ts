// Keeps what a page shows up to date.
import { useEffect, useRef, useState } from "preact/hooks";
import { Store } from "../store";
import { ConnectionLost, messageOf, probe, request, type Operation } from "./client";

export interface Live<Data> {
  /** The last answer. It stays while later tries fail. */
  data?: Data;
  error?: string;
  lost?: boolean;
}

const defaultEveryMs = 2000;
const retryMs = 2000;
const suspectAfterMs = 4000;
// A page rests this many times as long as its query took, so that open consoles cannot crowd a busy node.
const restFactor = 3;
const maxRestMs = 30_000;

const nudges = new Store(0);

/** Asks again for all that is on the screen. */
export const refresh = () => nudges.set(nudges.value + 1);

document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);

/** Loads when the key changes, and again every so often while the page is visible. Infinity means once. */
export function useLoad<Data>(key: string, load: (signal: AbortSignal) => Promise<Data>, everyMs: number): Live<Data> {
  const [state, setState] = useState<Live<Data> & { key?: string }>({});
  const latest = useRef(load);
  latest.current = load;

  useEffect(() => {
    const ended = new AbortController();
    let timer: number | undefined;
    let [busy, settled] = [false, false];

    async function ask() {
      if (busy || settled) return;
      clearTimeout(timer);
      busy = true;
      const [began, nudge] = [performance.now(), nudges.value];
      const suspicion = setTimeout(() => void probe(), suspectAfterMs);
      let restMs = retryMs;
      let news: Live<Data>;
      try {
        news = { data: await latest.current(ended.signal) };
        settled = everyMs === Infinity;
        restMs = Math.max(everyMs, Math.min((performance.now() - began) * restFactor, maxRestMs));
      } catch (error) {
        news = { error: messageOf(error), lost: error instanceof ConnectionLost };
      }
      clearTimeout(suspicion);
      busy = false;
      if (ended.signal.aborted) return;
      setState((old) => ({ key, data: old.key === key ? old.data : undefined, ...news }));
      if (!settled) timer = window.setTimeout(askIfSeen, nudge === nudges.value ? restMs : 0);
    }
    function askIfSeen() {
      if (!document.hidden) void ask();
    }

    void ask();
    const stopListening = nudges.listen(askIfSeen);
    return () => {
      ended.abort();
      clearTimeout(timer);
      stopListening();
    };
  }, [key, everyMs]);

  return state.key === key ? state : {};
}

export function useLive<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  everyMs = defaultEveryMs,
): Live<Data> {
  const key = operation.text + JSON.stringify(variables);
  return useLoad(key, (signal) => request(operation, variables, { signal }), everyMs);
}
