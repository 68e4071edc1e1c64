// What an auditor asks of a queue: that nothing in it is deleted, and its history with proofs.
import { useState } from "preact/hooks";
import { request } from "../api/client";
import { downloadBundle } from "../api/download";
import { Hold, Release } from "../api/generated";
import { canForAll } from "../session";
import { Confirm, confirm, openDialog } from "../ui/dialog";
import { Button } from "../ui/layout";

export function HoldButton({ name, held }: { name: string; held: boolean }) {
  if (!canForAll("administer")) return null;
  const ask = () =>
    confirm({
      title: held ? `Release the legal hold on ${name}?` : `Put ${name} under a legal hold?`,
      verb: held ? "Release" : "Hold",
      danger: held,
      reason: "required",
      children: (
        <p>
          {held
            ? "Housekeeping may then delete the jobs whose retention has ended."
            : "None of its jobs is deleted until the hold is released. They still run."}
        </p>
      ),
      act: async (reason) => {
        const { outcome } = await request(held ? Release : Hold, { name, reason });
        if (outcome.refused[0]) throw new Error(outcome.refused[0].reason);
        return held ? "The legal hold is released" : "The queue is under a legal hold";
      },
    });
  return (
    <Button icon="lock" onClick={ask}>
      {held ? "Release" : "Legal hold"}
    </Button>
  );
}

function AuditExportDialog({ name, path }: { name: string; path: string }) {
  const [related, setRelated] = useState(false);
  const act = () => downloadBundle(path, related).then(() => "The bundle is in your downloads");
  return (
    <Confirm title={`Export ${name} for an audit`} verb="Download" onlyReads act={act}>
      <p>
        The bundle holds this queue's history and payloads, with proof that they are complete and unchanged. Check it
        offline with <code>jobledger audit verify --bundle FILE --public-key KEY</code>.
      </p>
      <label class="row tight">
        <input type="checkbox" checked={related} onChange={() => setRelated(!related)} />
        <span>
          Include related queues.{" "}
          <span class="muted">Those are the others in which the flows of its jobs have a job.</span>
        </span>
      </label>
    </Confirm>
  );
}

export function AuditExportButton(props: { name: string; path: string }) {
  if (!canForAll("readContent")) return null;
  return (
    <Button icon="download" onClick={() => openDialog(<AuditExportDialog {...props} />)}>
      Audit export
    </Button>
  );
}
