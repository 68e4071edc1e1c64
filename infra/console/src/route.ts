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
addEventListener("hashchange", () => route.set(current()));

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
