// Dialogs and toasts live outside the page, so that they outlast the row that opened them.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ConnectionLost, messageOf } from "../api/client";
import { refresh } from "../api/live";
import { Store, useStore } from "../store";
import { capital } from "../text/words";
import { Button, Notice } from "./layout";

const toastMs = 6000;
const dialog = new Store<ComponentChildren>(null);
const message = new Store<{ text: string; tone: "good" | "bad" } | null>(null);

export const openDialog = (content: VNode) => dialog.set(content);
export const closeDialog = () => dialog.set(null);

/** Bad news stays until it is dismissed. */
export function toast(text: string, tone: "good" | "bad" = "good"): void {
  const shown = { text: capital(text), tone };
  message.set(shown);
  setTimeout(() => {
    if (message.value === shown && tone === "good") message.set(null);
  }, toastMs);
}

/** Starts work that has no dialog to show its failure in. */
export function inBackground(work: Promise<unknown>): void {
  work.catch((error: unknown) => toast(messageOf(error), "bad"));
}

export function Overlays() {
  const shown = useStore(message);
  return (
    <>
      {useStore(dialog)}
      <div class="toast" role="status">
        {shown && (
          <Notice
            tone={shown.tone}
            title={shown.text}
            actions={<Button kind="quiet" icon="cancel" label="Dismiss" onClick={() => message.set(null)} />}
          />
        )}
      </div>
    </>
  );
}

export interface Question {
  title: string;
  verb: string;
  danger?: boolean;
  wide?: boolean;
  disabled?: boolean;
  /** It has changes that Escape must not throw away. */
  dirty?: boolean;
  reason?: "optional" | "required";
  /** Does it, and gives what to tell the operator. */
  act: (reason: string) => Promise<string>;
  children?: ComponentChildren;
}

/** Asks before acting. It stays open, with what was typed, if the action fails. */
export function Confirm(props: Question) {
  const element = useRef<HTMLDialogElement>(null);
  const [reason, setReason] = useState("");
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    return () => shown?.close();
  }, []);

  async function act() {
    setBusy(true);
    setError("");
    try {
      toast(await props.act(reason.trim()));
      element.current?.close();
    } catch (cause) {
      const doubt =
        cause instanceof ConnectionLost ? " This may or may not have been done: look before you repeat it." : "";
      const words = capital(messageOf(cause)) + doubt;
      if (element.current) setError(words);
      else toast(words, "bad");
    }
    setBusy(false);
    refresh();
  }

  const ready = !busy && !props.disabled && (props.reason !== "required" || reason.trim() !== "");
  return (
    <dialog
      ref={element}
      class={props.wide ? "wide" : undefined}
      aria-label={props.title}
      onClose={closeDialog}
      onCancel={(event) => {
        if (busy || props.dirty) event.preventDefault();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (ready) void act();
        }}
      >
        <h2>{props.title}</h2>
        {props.children}
        {props.reason && (
          <label class="field">
            <span>
              Reason <span class="muted">({props.reason}, kept in the history)</span>
            </span>
            <input value={reason} maxLength={500} onInput={(event) => setReason(event.currentTarget.value)} />
          </label>
        )}
        <div role="alert">{error && <Notice tone="bad" title={error} />}</div>
        <footer>
          <Button onClick={() => element.current?.close()}>Close</Button>
          <button type="submit" class={props.danger ? "danger" : "primary"} disabled={!ready} aria-busy={busy}>
            {busy ? "Working…" : props.verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export const confirm = (question: Question) => openDialog(<Confirm {...question} />);
