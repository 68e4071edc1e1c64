// Who is signed in. All tabs of a browser belong to one user, and their sessions end together.
import { abortRequests, refusal, request } from "./api/client";
import { dropGrant, grant, keepGrant, type Grant } from "./api/grant";
import { WhoAmI, type Caller } from "./api/generated";
import { refresh } from "./api/live";
import { go, href } from "./route";
import { forgetTab, recall, remember, Store } from "./store";

/** The user. After an expiry it is the one who may come back to their open dialog. */
export const viewer = new Store<Caller | null>(null);

/** Drafts are dropped when the viewer changes, so the same one again must not count as a change. */
export function updateViewer(caller: Caller): void {
  if (JSON.stringify(caller) !== JSON.stringify(viewer.value)) viewer.set(caller);
}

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

// The browser's "session" is the time of the last change of user, followed by the user's name if there is one.
// A tab compares it with the one that it has joined, so that it also learns of a change that it slept through.
let joined = recall("session");

const sessionUser = () => /^\d+ (.*)$/s.exec(recall("session") ?? "")?.[1];

/** Whether the last user has signed out, so that a provider must not let the next one in as them. */
export const wasSignedOut = () => recall("session") !== null && sessionUser() === undefined;

function changeUser(name?: string): void {
  joined = name === undefined ? `${Date.now()}` : `${Date.now()} ${name}`;
  remember("localStorage", "token", null);
  remember("localStorage", "session", joined);
}

/** Ends what the user has under way in this tab, and forgets all that it holds of them. */
function forgetUser(): void {
  abortRequests();
  dropGrant();
  forgetTab();
  viewer.set(null);
}

function leave(why: string): void {
  forgetUser();
  refusal.set(why);
  go(href(""), "replaceState");
}

/** Asks the node whose token this is, and lets them in. */
export async function signIn(given: Grant, keep = false): Promise<void> {
  const { viewer: caller } = await request(WhoAmI, {}, { secret: given.token });
  if (!can("read", caller)) {
    throw new Error(`${caller.name} has the role ${caller.role}. The console needs viewer, auditor, operator or admin`);
  }
  if (viewer.value?.name !== caller.name) forgetUser();
  if (sessionUser() !== caller.name) changeUser(caller.name);
  joined = recall("session");
  remember("sessionStorage", "joined", joined);
  keepGrant(given, keep);
  updateViewer(caller);
  refusal.set(null);
  refresh();
}

export function signOut(): void {
  changeUser();
  leave("");
}

function followOtherTabs(): void {
  if (joined === recall("session") || !(viewer.value ?? grant.value)) return;
  leave(wasSignedOut() ? "you were signed out in another tab" : "another user has signed in on this browser");
}

function onRefusal(why: string | null): void {
  if (why === null || !grant.value) return;
  // A provider's token, which has dots, runs out in the normal course. Jobledger's own ends only by being revoked.
  const expired = grant.value.token.includes(".");
  if (expired) {
    dropGrant();
    forgetTab();
  } else {
    if (joined === recall("session")) changeUser();
    forgetUser();
  }
}

/** Takes up the session that the tab had before it was loaded, if that has not ended meanwhile. */
export function resumeSession(): void {
  const earlier = recall("joined");
  if (earlier !== null && earlier !== joined) forgetTab();
  const token = recall("token");
  if (token !== null) {
    remember("sessionStorage", "joined", joined);
    grant.set({ token, refreshToken: recall("refreshToken") ?? undefined });
  }
  refusal.listen(onRefusal);
  addEventListener("storage", followOtherTabs);
  addEventListener("pageshow", followOtherTabs);
}
