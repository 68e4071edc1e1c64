// What an auditor asks of a queue: that nothing in it is deleted, and its history with proofs.
import { download, request } from "../api/client";
import { Hold, Release } from "../api/generated";
import { canForAll } from "../session";
import { confirm } from "../ui/dialog";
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

export function AuditExportButton({ name, path }: { name: string; path: string }) {
  if (!canForAll("readContent")) return null;
  const ask = () =>
    confirm({
      title: `Export ${name} for an audit`,
      verb: "Download",
      children: (
        <p>
          The bundle holds this queue's history and payloads, with proof that they are complete and unchanged. Check it
          offline with <code>jobledger audit verify --bundle FILE --public-key KEY</code>.
        </p>
      ),
      act: () => download(path.replace(/^\//, "")).then(() => "The bundle is in your downloads"),
    });
  return (
    <Button icon="download" onClick={ask}>
      Audit export
    </Button>
  );
}
