// The token that this tab calls the node with, and its renewal.
import { recall, remember, Store } from "../store";

export interface Grant {
  token: string;
  refreshToken?: string;
}

export const grant = new Store<Grant | null>(null);

/** Loads the client for the OpenID Connect provider, which those who paste a token never need. */
export function loadProvider() {
  return import("./provider").catch(() => {
    throw new Error("the script for signing in did not arrive. Reload the page once the node answers");
  });
}

/** Keeps a grant for the tab, or for the whole browser. */
export function keepGrant(given: Grant, inBrowser = false): void {
  remember(inBrowser ? "localStorage" : "sessionStorage", "token", given.token);
  remember("sessionStorage", "refreshToken", given.refreshToken ?? null);
  grant.set(given);
}

export function dropGrant(): void {
  const dropped = grant.value;
  grant.set(null);
  remember("sessionStorage", "token", null);
  remember("sessionStorage", "refreshToken", null);
  if (dropped?.token === recall("token")) remember("localStorage", "token", null);
  if (dropped?.refreshToken) revoke(dropped.refreshToken);
}

function revoke(refreshToken: string): void {
  // The tab has forgotten the token, whether or not the provider can be told.
  loadProvider()
    .then((provider) => provider.revoke(refreshToken))
    .catch(() => undefined);
}

// A refresh token may be good for one use only, so all requests that were refused together share one renewal.
const renewals = new WeakMap<Grant, Promise<void>>();

/** Replaces a grant that the node has refused, if the provider agrees. It fails while the provider is away. */
export function renew(refused: Grant): Promise<void> {
  const renewal = renewals.get(refused) ?? replace(refused).finally(() => renewals.delete(refused));
  renewals.set(refused, renewal);
  return renewal;
}

async function replace(refused: Grant): Promise<void> {
  if (!refused.refreshToken || grant.value !== refused) return;
  const provider = await loadProvider();
  const renewed = await provider.renew(refused.refreshToken);
  if (renewed && grant.value === refused) keepGrant(renewed);
  else if (renewed?.refreshToken) revoke(renewed.refreshToken); // the user has signed out meanwhile
}
