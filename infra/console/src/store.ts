import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside any component, which components can follow. */
export class Store<T> {
  #listeners = new Set<(value: T) => void>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set(value: T): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener(value);
  }

  /** Gives the function that ends the listening. */
  listen(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, show] = useState(store.value);
  useLayoutEffect(() => {
    show(store.value);
    return store.listen(show);
  }, [store]);
  return store.value;
}

// A proxy may serve several installations under the paths of one origin, and none may get another's token.
export const storagePrefix = `jobledger${location.pathname === "/" ? "" : `:${location.pathname}:`}.`;

/** Remembers text in the browser. A browser that forbids this only forgets. */
export function remember(where: "localStorage" | "sessionStorage", key: string, value: string | null): void {
  try {
    if (value === null) window[where].removeItem(storagePrefix + key);
    else window[where].setItem(storagePrefix + key, value);
  } catch {
    return;
  }
}

export function recall(key: string): string | null {
  try {
    return sessionStorage.getItem(storagePrefix + key) ?? localStorage.getItem(storagePrefix + key);
  } catch {
    return null;
  }
}

/** Forgets all that this tab has remembered for itself. */
export function forgetTab(): void {
  try {
    for (const key of Object.keys(sessionStorage)) {
      if (key.startsWith(storagePrefix)) sessionStorage.removeItem(key);
    }
  } catch {
    return;
  }
}
