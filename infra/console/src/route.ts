// The page and its filters live in the address's fragment, so any view can be bookmarked or sent on.
import { Store } from "./store";

export interface Route {
  page: string;
  params: URLSearchParams;
}

/** A list repeats its parameter. */
export type Params = Record<string, string | string[] | null | undefined>;

function current(): Route {
  const [, page = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page, params: new URLSearchParams(query) };
}

export const route = new Store(current());

let guard: ((leave: () => void) => void) | null = null;

/** Keeps the page from being left, and calls `ask` instead, with the way to leave after all. Returns what ends that. */
export function guardPage(ask: (leave: () => void) => void): () => void {
  const warn = (event: BeforeUnloadEvent) => event.preventDefault();
  const end = () => {
    if (guard === ask) guard = null;
    removeEventListener("beforeunload", warn);
  };
  guard = ask;
  addEventListener("beforeunload", warn);
  return end;
}

addEventListener("hashchange", ({ oldURL }) => {
  if (!guard) {
    route.set(current());
    return;
  }
  // The browser has moved already. With the old address put on top, one step back leads to where it went.
  history.pushState(null, "", oldURL);
  guard(() => {
    guard = null;
    history.back();
  });
});

export function href(page: string, params: Params = {}): string {
  const pairs = Object.entries(params).flatMap(([key, values]) =>
    [values].flat().flatMap((value) => (value ? [[key, value]] : [])),
  );
  const query = new URLSearchParams(pairs);
  return `#/${page}${query.size > 0 ? "?" : ""}${query.toString()}`;
}

export const jobHref = (id: string) => href("job", { id });
export const queueHref = (name: string) => href("queue", { name });

/** The address of this page with some parameters changed. */
export function withParams(changes: Params): string {
  const { page, params } = route.value;
  const present = Object.fromEntries([...params.keys()].map((key) => [key, params.getAll(key)]));
  return href(page, { ...present, ...changes });
}

export function go(address: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", address);
  route.set(current());
}
