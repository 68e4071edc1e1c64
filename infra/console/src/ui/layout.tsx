// The frames that pages are made of, and the states that each can be in.
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { refresh, type Live } from "../api/live";
import { capital } from "../text/words";
import type { Tone } from "../text/tone";
import { Icon, type IconName } from "./icon";

interface Framed {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, about, badges, actions, children }: Framed & { badges?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} · Jobledger`;
  }, [title]);
  return (
    <>
      <header class="heading">
        <div>
          <div class="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {about && <p class="muted">{about}</p>}
        </div>
        <div class="row">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, about, actions, children }: Framed) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        <div class="row">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export function Notice({ tone, icon, title, actions, children }: Framed & { tone: Tone; icon?: IconName }) {
  return (
    <div class={`notice ${tone}`}>
      <Icon name={icon ?? (tone === "good" ? "good" : "alert")} />
      <div class="words">
        <strong>{title}</strong>
        {children && <div>{children}</div>}
      </div>
      <div class="row">{actions}</div>
    </div>
  );
}

export function Empty({ title, icon = "empty", children }: Framed & { icon?: IconName }) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Button(props: {
  icon?: IconName;
  kind?: "primary" | "danger" | "quiet";
  label?: string;
  disabled?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}) {
  return (
    <button type="button" class={props.kind} aria-label={props.label} disabled={props.disabled} onClick={props.onClick}>
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </button>
  );
}

export function Loading() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

/** Shows what has been loaded, or why nothing has. Old data stays in view under an error. */
export function Loaded<Data>({ live, children }: { live: Live<Data>; children: (data: Data) => ComponentChildren }) {
  const { data, error, lost } = live;
  return (
    <>
      {error && !lost && (
        <div role="alert" class="failure">
          <Notice
            tone="bad"
            title={data === undefined ? "This could not be loaded" : "This may be out of date"}
            actions={<Button onClick={refresh}>Try again</Button>}
          >
            {capital(error)}
          </Notice>
        </div>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && <Loading />}
      {data === undefined && lost && (
        <Empty icon="alert" title="No connection">
          This will load as soon as the node answers.
        </Empty>
      )}
    </>
  );
}

/** Names with their values. One without a value is left out. */
export function Facts({ facts }: { facts: [string, ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts.map(
        ([name, value], i) =>
          (value || value === 0) && (
            <div key={i}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** A choice of one among a few. */
export function Choice<T extends string>(props: {
  label: string;
  options: readonly (readonly [T, string])[];
  value: T;
  onChange: (value: T) => void;
}) {
  return (
    <div class="choice" role="group" aria-label={props.label}>
      {props.options.map(([value, words]) => (
        <button key={value} type="button" aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {words}
        </button>
      ))}
    </div>
  );
}
