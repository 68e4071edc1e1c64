// The way to the OpenID Connect provider and back: in this tab, or in a window of its own if the tab must stay as it is.
import { loadProvider } from "./api/grant";
import type { Attempt } from "./api/provider";
import { go } from "./route";
import { signIn, wasSignedOut } from "./session";
import { recall, remember, storagePrefix } from "./store";

const windowState = "window.";
const answers = new BroadcastChannel(`${storagePrefix}sign-in`);

// Someone whom the node has turned away needs the chance to be someone else at the provider.
let turnedAway = false;

/** Returns the provider's answer if the address has one, and takes it out of the address. */
export function takeAnswer(): URLSearchParams | null {
  const answer = new URLSearchParams(location.search);
  if (!answer.has("code") && !answer.has("error")) return null;
  go(location.origin + location.pathname, "replaceState");
  return answer;
}

/** Passes on an answer that another tab waits for, and reports whether it was one. */
export function handOver(answer: URLSearchParams): boolean {
  if (!answer.get("state")?.startsWith(windowState)) return false;
  answers.postMessage(answer.toString());
  return true;
}

async function finish(attempt: Attempt, answer: URLSearchParams): Promise<void> {
  const provider = await loadProvider();
  const granted = await provider.finish(attempt, answer);
  await signIn(granted).catch((error: unknown) => {
    turnedAway = true;
    throw error;
  });
}

export async function leaveForProvider(): Promise<void> {
  const provider = await loadProvider();
  const { address, attempt } = await provider.begin("", turnedAway || wasSignedOut());
  remember("sessionStorage", "attempt", JSON.stringify({ attempt, page: location.hash }));
  location.assign(address);
}

export async function returnFromProvider(answer: URLSearchParams): Promise<void> {
  const begun = JSON.parse(recall("attempt") ?? "null") as { attempt: Attempt; page: string } | null;
  remember("sessionStorage", "attempt", null);
  if (begun?.attempt.state !== answer.get("state")) {
    throw new Error("this answer belongs to no sign-in that was begun in this tab. Sign in again");
  }
  // Only the fragment is kept, so the way back cannot lead out of the console.
  go(Object.assign(new URL(location.href), { hash: begun.page }).href, "replaceState");
  await finish(begun.attempt, answer);
}

/** It never settles if the user closes the window, which a provider's page can keep this tab from seeing. */
export async function signInInWindow(): Promise<void> {
  const opened = open("", "_blank", "popup,width=520,height=680");
  if (!opened) throw new Error("the browser has blocked the window for signing in. Allow pop-ups for this site");
  const { address, attempt } = await loadProvider()
    .then((provider) => provider.begin(windowState, turnedAway))
    .catch((error: unknown) => {
      opened.close();
      throw error;
    });
  opened.location.assign(address);
  const answer = await new Promise<URLSearchParams>((resolve) => {
    answers.onmessage = ({ data }: MessageEvent<string>) => {
      const heard = new URLSearchParams(data);
      if (heard.get("state") === attempt.state) resolve(heard);
    };
  });
  await finish(attempt, answer);
}
