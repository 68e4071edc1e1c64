// Dialogs and toasts live outside the page, so that they outlast the row that opened them.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ConnectionLost, messageOf } from "../api/client";
import { refresh } from "../api/live";
import { guardPage } from "../route";
import { Store, useStore } from "../store";
import { capital, count } from "../text/words";
import { JobLink } from "./badges";
import { Button, Notice } from "./layout";

/** What to tell the operator, with the jobs that were made. */
export interface News {
  text: string;
  jobs: string[];
}

const toastMs = 6000;
const toastWithLinksMs = 30_000;
const linkedJobs = 3;
const dialog = new Store<ComponentChildren>(null);
const message = new Store<(News & { tone: "good" | "bad" }) | null>(null);

export const openDialog = (content: VNode) => dialog.set(content);
export const closeDialog = () => dialog.set(null);

/** Forgets the dialog and the toast, when their user leaves. */
export function clearOverlays(): void {
  dialog.set(null);
  message.set(null);
}

/** Bad news stays until it is dismissed. */
export function toast(news: string | News, tone: "good" | "bad" = "good"): void {
  const { text, jobs } = typeof news === "string" ? { text: news, jobs: [] } : news;
  const shown = { text: capital(text), jobs, tone };
  message.set(shown);
  setTimeout(
    () => {
      if (message.value === shown && tone === "good") message.set(null);
    },
    jobs.length > 0 ? toastWithLinksMs : toastMs,
  );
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
          >
            {shown.jobs.length > 0 && (
              <span class="list">
                Open
                {shown.jobs.slice(0, linkedJobs).map((id) => (
                  <JobLink key={id} id={id} />
                ))}
                {shown.jobs.length > linkedJobs && `and ${count(shown.jobs.length - linkedJobs)} more`}
              </span>
            )}
          </Notice>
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
  /** It has changes, so closing it or leaving the page asks first. */
  dirty?: boolean;
  /** It changes nothing, so a failure leaves no doubt about what was done. */
  onlyReads?: boolean;
  reason?: "optional" | "required";
  /** Does it, and gives what to tell the operator. */
  act: (reason: string) => Promise<string | News>;
  children?: ComponentChildren;
}

function Discard({ onKeep, onDiscard }: { onKeep: () => void; onDiscard: () => void }) {
  const keep = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    keep.current?.focus();
    return () => {
      if (before instanceof HTMLElement) before.focus();
    };
  }, []);
  return (
    <div role="alert">
      <Notice
        tone="warn"
        title="Discard your changes?"
        actions={
          <>
            <button ref={keep} type="button" onClick={onKeep}>
              Keep editing
            </button>
            <Button kind="danger" onClick={onDiscard}>
              Discard changes
            </Button>
          </>
        }
      >
        They have not been saved.
      </Notice>
    </div>
  );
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

  // While the operator is asked about their changes: what to do once those are discarded.
  const [leaving, setLeaving] = useState<{ leave?: () => void } | null>(null);
  useLayoutEffect(() => (props.dirty ? guardPage((leave) => setLeaving({ leave })) : undefined), [props.dirty]);
  const close = () => (props.dirty ? setLeaving({}) : closeDialog());

  async function act() {
    setLeaving(null);
    setBusy(true);
    setError("");
    try {
      toast(await props.act(reason.trim()));
      if (element.current) closeDialog();
    } catch (cause) {
      const doubt =
        cause instanceof ConnectionLost && !props.onlyReads
          ? " This may or may not have been done: look before you repeat it."
          : "";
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
      onCancel={(event) => {
        event.preventDefault();
        if (!busy) close();
      }}
      // A browser lets a page refuse Escape only once in a row.
      onClose={() => {
        if (!element.current) return;
        if (props.dirty) element.current.showModal();
        close();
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
        {leaving && props.dirty && (
          <Discard
            onKeep={() => setLeaving(null)}
            onDiscard={() => {
              closeDialog();
              leaving.leave?.();
            }}
          />
        )}
        <footer>
          <Button onClick={close}>Close</Button>
          <button type="submit" class={props.danger ? "danger" : "primary"} disabled={!ready} aria-busy={busy}>
            {busy ? "Working…" : props.verb}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export const confirm = (question: Question) => openDialog(<Confirm {...question} />);
