// The page and its filters live in the address's fragment, so any view can be bookmarked or sent on.
import { Store } from "./store";

export interface Route {
  page: string;
  params: URLSearchParams;
}

export type Params = Record<string, string | null | undefined>;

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
  if (!guard) return route.set(current());
  // The browser has moved already. With the old address put on top, one step back leads to where it went.
  history.pushState(null, "", oldURL);
  guard(() => {
    guard = null;
    history.back();
  });
});

export function href(page: string, params: Params = {}): string {
  const query = new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return `#/${page}${query.size > 0 ? "?" : ""}${query.toString()}`;
}

export const jobHref = (id: string) => href("job", { id });
export const queueHref = (name: string) => href("queue", { name });

/** The address of this page with some parameters changed. */
export function withParams(changes: Params): string {
  return href(route.value.page, { ...Object.fromEntries(route.value.params), ...changes });
}

export function go(address: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", address);
  route.set(current());
}
