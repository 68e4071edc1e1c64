// Finds out who is there, and asks them to sign in if the node wants that.
import { useEffect, useState } from "preact/hooks";
import { messageOf, refusal } from "./api/client";
import { WhoAmI } from "./api/generated";
import { grant } from "./api/grant";
import { useLive } from "./api/live";
import { providerSettings } from "./api/provider-settings";
import logo from "./logo.svg";
import { hasOpenDialog } from "./overlays";
import { signIn, signOut, updateViewer, viewer } from "./session";
import { Shell } from "./shell";
import { leaveForProvider, returnFromProvider, signInInWindow } from "./sign-in";
import { useStore } from "./store";
import { capital } from "./text/words";
import { Button, Loaded, Loading, Notice } from "./ui/layout";

// A page that asks the node for nothing else must also learn that its token has ended.
const checkEveryMs = 5000;

function Inside() {
  const caller = useStore(viewer);
  const live = useLive(WhoAmI, {}, checkEveryMs);
  useEffect(() => {
    if (live.data && refusal.value === null) updateViewer(live.data.viewer);
  }, [live.data]);
  if (caller) return <Shell caller={caller} />;
  return (
    <main class="door">
      <Loaded live={live}>{() => null}</Loaded>
    </main>
  );
}

function TokenForm({ onError }: { onError: (error: unknown) => void }) {
  const [secret, setSecret] = useState("");
  const [keep, setKeep] = useState(false);
  const [busy, setBusy] = useState(false);

  async function enter(token: string) {
    setBusy(true);
    try {
      if (!/^[!-~]+$/.test(token)) throw new Error("a token has no spaces or accents. Copy it again");
      await signIn({ token }, keep);
    } catch (cause) {
      onError(cause);
    }
    setBusy(false);
  }

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void enter(secret.trim());
      }}
    >
      <label class="field">
        Token
        <input
          id="token"
          type="password"
          autocomplete="current-password"
          required
          value={secret}
          onInput={(event) => setSecret(event.currentTarget.value)}
        />
      </label>
      <label class="row">
        <input type="checkbox" checked={keep} onChange={() => setKeep(!keep)} /> Stay signed in on this browser
      </label>
      <button type="submit" class={providerSettings ? undefined : "primary"} disabled={busy}>
        Sign in
      </button>
      <p class="muted">
        No token yet? Make one on a node:
        <code class="command">jobledger token create NAME --role operator</code>
      </p>
    </form>
  );
}

function SignIn({ why }: { why: string }) {
  const [failure, setFailure] = useState("");
  const expired = useStore(viewer);
  const holdsDialog = expired !== null && hasOpenDialog();
  const error = failure || why;
  const fail = (cause: unknown) => setFailure(messageOf(cause));
  useEffect(() => {
    document.title = "Sign in · Jobledger";
    document.querySelector<HTMLElement>(providerSettings ? ".door .primary" : "#token")?.focus();
  }, []);

  return (
    <div class="card stack">
      <h1 class="brand">
        <img src={logo} alt="" width={28} height={28} /> Sign in to Jobledger
      </h1>
      {error && (
        <div role="alert">
          <Notice tone={expired && !failure ? "warn" : "bad"} title={capital(error)} />
        </div>
      )}
      {holdsDialog && (
        <p>
          Sign in again as <strong>{expired.name}</strong> to go on with the dialog that you had open.
        </p>
      )}
      {providerSettings && (
        <>
          <Button kind="primary" onClick={() => void (expired ? signInInWindow() : leaveForProvider()).catch(fail)}>
            Sign in with {new URL(providerSettings.issuer).hostname}
          </Button>
          <p class="or muted">or paste a token</p>
        </>
      )}
      <TokenForm onError={fail} />
      {expired && (
        <Button kind="quiet" onClick={signOut}>
          {holdsDialog ? "Discard the dialog and sign out" : "Sign out"}
        </Button>
      )}
    </div>
  );
}

/** The answer is the provider's, if the user has just come back from there. */
export function Door({ answer }: { answer: URLSearchParams | null }) {
  const why = useStore(refusal);
  const [returning, setReturning] = useState(answer !== null && providerSettings !== null);
  useEffect(() => {
    if (!answer || !providerSettings) return;
    returnFromProvider(answer)
      .catch((error: unknown) => {
        // A stray link must not end a session that is under way.
        if (!grant.value) refusal.set(messageOf(error));
      })
      .finally(() => setReturning(false));
  }, [answer]);
  if (!returning && why === null) return <Inside />;
  return <main class="door">{returning ? <Loading /> : <SignIn why={why ?? ""} />}</main>;
}
