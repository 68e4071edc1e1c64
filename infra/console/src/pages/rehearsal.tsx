// Tries a configuration on recorded jobs.
import { useRef, useState } from "preact/hooks";
import { ResubmitChangedDialog } from "../actions/resubmit-changed";
import { JobTypes } from "../api/generated";
import { useLive } from "../api/live";
import { href } from "../route";
import { can, canForAll } from "../session";
import { useStore } from "../store";
import "../styles/rehearsal.css";
import { resubmitCommand } from "../text/rehearsal";
import { orderFault, periodEnds, timeFault, zone } from "../text/time";
import { capital } from "../text/words";
import { openDialog } from "../ui/dialog";
import { Button, Card, Empty, Notice, Page } from "../ui/layout";
import { TimeField } from "../ui/time-field";
import { addTable, FileButton, openConfiguration, TableFiles } from "./rehearsal-files";
import { Result } from "./rehearsal-result";
import {
  draft,
  filterOf,
  forget,
  lineOf,
  revise,
  revisions,
  run,
  start,
  stop,
  type Draft,
  type Run,
} from "./rehearsal-run";

/** Why a filter cannot be used. Dropping a part of it would widen a resubmission. */
function faultOf(filter: Draft["filter"]): string | null {
  const faults = periodEnds.map(([name, title]) => filter[name] && timeFault(title, filter[name]));
  return faults.find(Boolean) ?? orderFault(filter.createdFrom, filter.createdTo);
}

/** A run that failed before it judged anything has an error in place of a result. */
const neverBegan = ({ state, judged }: Run) => state === "failed" && judged === 0;

function Filter({ filter }: Pick<Draft, "filter">) {
  const types = useLive(JobTypes, {}, Infinity).data?.jobTypes ?? [];
  const change = (changes: Draft["filter"]) => revise({ filter: { ...draft.value.filter, ...changes } });
  return (
    <fieldset>
      <legend>On these recorded jobs</legend>
      <label class="field">
        Type
        <select value={filter.type ?? ""} onChange={(event) => change({ type: event.currentTarget.value })}>
          <option value="">Any</option>
          {types.map((type) => (
            <option key={type} value={type}>
              {type}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        Queue begins with
        <input
          placeholder="Any"
          value={filter.queuePrefix ?? ""}
          onInput={(event) => change({ queuePrefix: event.currentTarget.value })}
        />
      </label>
      {periodEnds.map(([name, title]) => (
        <TimeField key={name} title={title} value={filter[name] ?? ""} onChange={(time) => change({ [name]: time })} />
      ))}
      <p class="muted">A date without a time means the start of that day. Times are in {zone}.</p>
    </fieldset>
  );
}

function selectLine(area: HTMLTextAreaElement, line: number) {
  const lines = area.value.split("\n");
  const from = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(from, from + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

function Failure({ run: { error = "", of }, stale, goTo }: { run: Run; stale: boolean; goTo: (line: number) => void }) {
  const line = lineOf(error);
  return (
    <Notice
      tone={stale ? "plain" : "bad"}
      title={stale ? "The last try failed, before your latest changes" : "Nothing was rehearsed"}
      actions={line && <Button onClick={() => goTo(line)}>Go to line {line}</Button>}
    >
      <p>{capital(error)}</p>
      {line && <pre class="error-text muted">{`${line} │ ${of.text.split("\n")[line - 1] ?? ""}`}</pre>}
    </Notice>
  );
}

function Form({ now, last }: { now: Draft; last: Run | null }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const [fileFault, setFileFault] = useState("");
  const fault = faultOf(now.filter);
  const running = last?.state === "running";
  const ready = now.text.trim() !== "" && !fault;
  return (
    <form
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready && !running) void start();
      }}
    >
      <Card
        title="What to rehearse"
        about="It is sent to the node, and kept only in this tab's memory until you reload or sign out."
        actions={
          <>
            <FileButton words="Open a configuration" take={openConfiguration} onFault={setFileFault} />
            <FileButton words="Add table files" multiple take={addTable} onFault={setFileFault} />
            <Button kind="quiet" onClick={forget}>
              Clear
            </Button>
          </>
        }
      >
        <div class="inset stack proposal">
          <div role="alert">{fileFault && <Notice tone="bad" title={fileFault} />}</div>
          <textarea
            ref={area}
            aria-label="Configuration"
            placeholder="Paste the whole jobledger.yaml. Only job_types and tables are read."
            rows={14}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={now.text}
            onInput={(event) => revise({ text: event.currentTarget.value })}
          />
          <TableFiles tables={now.tables} />
          <Filter filter={now.filter} />
          <div role="alert">
            {fault && <Notice tone="warn" title={fault} />}
            {last && neverBegan(last) && (
              <Failure
                run={last}
                stale={revisions(last.of, now).length > 0}
                goTo={(line) => area.current && selectLine(area.current, line)}
              />
            )}
          </div>
        </div>
        <footer>
          <span class="muted">No job is run or changed. A rehearsal is recorded as a read of contents.</span>
          <div class="row">
            {running && <Button onClick={stop}>Stop</Button>}
            <button type="submit" class="primary" disabled={!ready} aria-disabled={running}>
              Rehearse
            </button>
          </div>
        </footer>
      </Card>
    </form>
  );
}

function NextSteps({ now }: { now: Draft }) {
  const usable = !faultOf(now.filter);
  const filter = filterOf(now);
  return (
    <Card title="How to go on">
      <ol class="steps">
        <li>
          <strong>Change the configuration.</strong> Give every node the new file and its tables, and restart them. This
          page does not do that. {canForAll("read") && <a href={href("configuration")}>See which version they run.</a>}
        </li>
        <li>
          <strong>Send again what has changed,</strong> among the jobs of the filter above. Look at the dry run, then
          give a <code>--reason</code> in place of <code>--dry-run</code>.
          {usable && <pre class="code">{resubmitCommand(filter)}</pre>}
          {can("operate") ? (
            <Button
              icon="copy"
              disabled={!usable}
              onClick={() => openDialog(<ResubmitChangedDialog filter={filter} />)}
            >
              Resubmit what has changed
            </Button>
          ) : (
            <p class="muted">That takes the role operator or admin.</p>
          )}
        </li>
        <li>
          <strong>Restart the jobs that have failed</strong> and would now go through. They are not copied.{" "}
          <a href={href("jobs", { states: "FAILED", type: filter.type })}>See failed jobs.</a>
        </li>
      </ol>
    </Card>
  );
}

function Stage() {
  const now = useStore(draft);
  const last = useStore(run);
  return (
    <>
      <Form now={now} last={last} />
      {last && !neverBegan(last) && <Result run={last} revised={revisions(last.of, now)} />}
      <NextSteps now={now} />
    </>
  );
}

export function RehearsalPage() {
  return (
    <Page
      title="Rehearsal"
      about="See what other conditions, mappings or tables would make of the recorded jobs, before any node runs them."
    >
      {can("readContent") ? (
        <Stage />
      ) : (
        <div class="card">
          <Empty icon="lock" title="Your role does not read payloads">
            A rehearsal shows what jobs have sent, so it takes the role auditor, operator or admin.
          </Empty>
        </div>
      )}
    </Page>
  );
}
