// The frame around every page: navigation, the account, the theme and the state of the connection.
import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { lostSince, messageOf } from "./api/client";
import type { Caller } from "./api/generated";
import { grant } from "./api/grant";
import { refresh } from "./api/live";
import { Find } from "./find";
import logo from "./logo.svg";
import { pages, sections } from "./pages";
import { href, route } from "./route";
import { signOut } from "./session";
import { recall, remember, Store, useStore } from "./store";
import { clock } from "./text/words";
import { closeDialog } from "./ui/dialog";
import { Icon } from "./ui/icon";
import { Button, Choice, Empty, Notice, Page } from "./ui/layout";

const themes = [
  ["auto", "Auto"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;
const theme = new Store(recall("theme") ?? "auto");
document.documentElement.dataset.theme = theme.value;
theme.listen((chosen) => {
  document.documentElement.dataset.theme = chosen;
  remember("localStorage", "theme", chosen);
});

function Account({ caller }: { caller: Caller }) {
  return (
    <div class="account">
      <div class="spread">
        <div>
          <strong>{caller.name}</strong>
          <p class="muted">{[caller.role, ...caller.types].join(" · ")}</p>
        </div>
        {grant.value && (
          <Button kind="quiet" onClick={signOut}>
            Sign out
          </Button>
        )}
      </div>
      <Choice label="Theme" options={themes} value={useStore(theme)} onChange={(chosen) => theme.set(chosen)} />
    </div>
  );
}

function ConnectionLost() {
  const since = useStore(lostSince);
  if (since === null) return null;
  return (
    <div class="lost" role="alert">
      <Notice tone="warn" title="Connection lost" actions={<Button onClick={refresh}>Try now</Button>}>
        This node has not answered since {clock(since)}, so what you see may be out of date. The console keeps trying.
      </Notice>
    </div>
  );
}

function Guard({ children }: { children: ComponentChildren }) {
  const fault: unknown = useErrorBoundary()[0];
  if (!fault) return <>{children}</>;
  return (
    <Notice tone="bad" title="This page broke" actions={<Button onClick={() => location.reload()}>Reload</Button>}>
      {messageOf(fault)}
    </Notice>
  );
}

function NotFound() {
  return (
    <Page title="Not found">
      <Empty title="The console has no such page">
        <a href={href("")}>Go to the overview</a>
      </Empty>
    </Page>
  );
}

export function Shell({ caller }: { caller: Caller }) {
  const { page, params } = useStore(route);
  const [open, setOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const Shown = pages.get(page) ?? NotFound;
  const subject = [page, params.get("id"), params.get("name")].join("\n");
  const arrivedAt = useRef(subject);
  useEffect(() => {
    if (arrivedAt.current === subject) return;
    arrivedAt.current = subject;
    closeDialog();
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [subject]);

  return (
    <div class="shell">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <header class={open ? "side open" : "side"}>
        <div>
          <div class="top">
            <a class="brand" href={href("")}>
              <img src={logo} alt="" width={24} height={24} /> Jobledger
            </a>
            <button type="button" class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
              <Icon name="menu" /> Menu
            </button>
          </div>
          <Find />
          <nav aria-label="Sections" onClick={() => setOpen(false)}>
            {sections.map(({ path, title, icon }) => (
              <a key={path} href={href(path)} aria-current={path === page || path === `${page}s` ? "page" : undefined}>
                <Icon name={icon} /> {title}
              </a>
            ))}
          </nav>
          <Account caller={caller} />
        </div>
      </header>
      <main ref={main} class="stack" tabIndex={-1}>
        <ConnectionLost />
        <Guard key={subject}>
          <Shown params={params} />
        </Guard>
      </main>
    </div>
  );
}
