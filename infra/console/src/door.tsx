// Finds out who is there, and asks for a token if the node wants one.
import { useEffect, useState } from "preact/hooks";
import { messageOf, refusal, request } from "./api/client";
import { WhoAmI } from "./api/generated";
import { useLive } from "./api/live";
import logo from "./logo.svg";
import { can, signIn, signOut, viewer } from "./session";
import { Shell } from "./shell";
import { useStore } from "./store";
import { capital } from "./text/words";
import { closeDialog } from "./ui/dialog";
import { Loaded, Notice } from "./ui/layout";

refusal.listen((why) => {
  if (why === null) return;
  closeDialog();
  signOut();
});

function Knock() {
  const live = useLive(WhoAmI, {}, Infinity);
  useEffect(() => {
    if (live.data) viewer.set(live.data.viewer);
  }, [live.data]);
  return <Loaded live={live}>{() => null}</Loaded>;
}

function SignIn({ why }: { why: string }) {
  const [secret, setSecret] = useState("");
  const [keep, setKeep] = useState(false);
  const [error, setError] = useState(why);
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    document.title = "Sign in · Jobledger";
    document.getElementById("token")?.focus();
  }, []);

  async function enter(token: string) {
    setBusy(true);
    try {
      if (!/^[!-~]+$/.test(token)) throw new Error("a token has no spaces or accents. Copy it again");
      const { viewer: caller } = await request(WhoAmI, {}, { secret: token });
      if (!can("read", caller)) {
        throw new Error(`this token has the role ${caller.role}. The console needs viewer, auditor, operator or admin`);
      }
      signIn(token, caller, keep);
      refusal.set(null);
    } catch (cause) {
      setError(messageOf(cause));
    }
    setBusy(false);
  }

  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        void enter(secret.trim());
      }}
    >
      <h1 class="brand">
        <img src={logo} alt="" width={28} height={28} /> Sign in to Jobledger
      </h1>
      {error && (
        <div role="alert">
          <Notice tone="bad" title={capital(error)} />
        </div>
      )}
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
      <button type="submit" class="primary" disabled={busy}>
        Sign in
      </button>
      <p class="muted">
        No token yet? Make one on a node:
        <code class="command">jobledger token create NAME --role operator</code>
      </p>
    </form>
  );
}

export function Door() {
  const caller = useStore(viewer);
  const why = useStore(refusal);
  if (caller) return <Shell caller={caller} />;
  return <main class="door">{why === null ? <Knock /> : <SignIn why={why} />}</main>;
}
