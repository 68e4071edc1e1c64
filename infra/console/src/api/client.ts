// Everything that the console sends goes through here.
import { Store } from "../store";
import { grant, renew } from "./grant";

export interface Operation<Data, Variables> {
  text: string;
  types?: (variables: Variables) => Data; // never set; it carries the types
}

/** Why the user has to sign in, or null while they need not. */
export const refusal = new Store<string | null>(null);
/** Since when the node has not answered. */
export const lostSince = new Store<number | null>(null);

/** The node gave no answer, so what was asked may or may not have been done. */
export class ConnectionLost extends Error {}

const queryTimeoutMs = 35_000; // the node gives up after 30 s, and says why
const probeTimeoutMs = 4000;
const trustedSkewMs = 2000;
let skewMs = 0;

/** The time by the node's clock, so that ages are right on a machine whose own is wrong. */
export const now = () => Date.now() + skewMs;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

function lost(): ConnectionLost {
  lostSince.set(lostSince.value ?? now());
  return new ConnectionLost("The node does not answer.");
}

interface Answer<Data> {
  data?: Data | null;
  errors?: { message: string }[];
  detail?: string;
}

async function complaint(response: Response): Promise<string> {
  const body = (await response.json().catch(() => null)) as Answer<never> | null;
  return body?.detail ?? body?.errors?.[0]?.message ?? `The node answered with status ${response.status}.`;
}

export interface Sending {
  body?: unknown;
  accept?: string;
  signal?: AbortSignal;
  /** A token to try, instead of the session's. */
  secret?: string;
}

let requests = new AbortController();

/** Ends all requests that are under way, with their streams and downloads. */
export function abortRequests(): void {
  requests.abort();
  requests = new AbortController();
}

async function sendOnce(path: string, { body, accept = "*/*", signal }: Sending, bearer?: string): Promise<Response> {
  const headers = new Headers({ Accept: accept });
  if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  if (body) headers.set("Content-Type", "application/json");
  let response: Response;
  try {
    response = await fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal });
  } catch (error) {
    throw error instanceof DOMException && error.name === "AbortError" ? error : lost();
  }
  // A proxy in front of a dead node answers in a page of its own.
  if (response.status >= 502 && !response.headers.get("Content-Type")?.includes("json")) throw lost();
  lostSince.set(null);
  const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  skewMs = Math.abs(skew) > trustedSkewMs ? skew : 0;
  return response;
}

export async function send(path: string, { secret, signal, ...rest }: Sending = {}): Promise<Response> {
  const sending = { ...rest, signal: AbortSignal.any([requests.signal, ...(signal ? [signal] : [])]) };
  let used = secret === undefined ? grant.value : { token: secret };
  let response = await sendOnce(path, sending, used?.token);
  if (response.status === 401 && used?.refreshToken) {
    await renew(used);
    // The node has done nothing for a refused request, so even a mutation can be sent again.
    if (grant.value && grant.value !== used) {
      used = grant.value;
      response = await sendOnce(path, sending, used.token);
    }
  }
  if (response.status !== 401) return response;
  const detail = await complaint(response);
  if (used === grant.value && refusal.value === null) refusal.set(used ? detail : "");
  throw new Error(detail);
}

/** Tells a slow query from a link that has gone silent. */
export async function probe(): Promise<void> {
  await fetch("healthz", { signal: AbortSignal.timeout(probeTimeoutMs) }).catch(lost);
}

export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  { signal, secret }: Sending = {},
): Promise<Data> {
  if (operation.text.startsWith("query")) {
    signal = AbortSignal.any([AbortSignal.timeout(queryTimeoutMs), ...(signal ? [signal] : [])]);
  }
  const body = { query: operation.text, variables };
  const response = await send("graphql", { body, accept: "application/json", signal, secret });
  if (!response.ok) throw new Error(await complaint(response));
  const { data, errors } = (await response.json()) as Answer<Data>;
  if (errors?.length || !data) throw new Error(errors?.[0]?.message ?? "The node gave an empty answer.");
  return data;
}

export async function fetchContent(path: string, signal?: AbortSignal): Promise<Response> {
  const response = await send(path, { signal });
  if (!response.ok) throw new Error(await complaint(response));
  return response;
}
