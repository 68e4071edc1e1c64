import { token } from "./api/client";
import type { Caller } from "./api/generated";
import { remember, Store } from "./store";

export const viewer = new Store<Caller | null>(null);

// The API enforces the roles. This table only keeps buttons away from those whom it would refuse.
const holders = {
  read: ["viewer", "auditor", "operator", "admin"],
  readContent: ["auditor", "operator", "admin"],
  operate: ["operator", "admin"],
  administer: ["admin"],
};

export function can(permission: keyof typeof holders, caller = viewer.value): boolean {
  return holders[permission].includes(caller?.role ?? "");
}

/** For what touches all job types, which a token that is limited to some may not do. */
export function canForAll(permission: keyof typeof holders): boolean {
  return can(permission) && viewer.value?.types.length === 0;
}

export function signIn(secret: string, caller: Caller, keep: boolean): void {
  signOut();
  remember(keep ? "localStorage" : "sessionStorage", "token", secret);
  token.set(secret);
  viewer.set(caller);
}

export function signOut(): void {
  remember("localStorage", "token", null);
  remember("sessionStorage", "token", null);
  token.set(null);
  viewer.set(null);
}
