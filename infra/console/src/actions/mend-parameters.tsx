// What a refused message asked for besides its payload, as fields.
import type { Priority, RefusedRow } from "../api/generated";
import { zone } from "../text/time";
import { incomplete } from "../text/time";
import { TimeField } from "../ui/time-field";

export interface MendParameters {
  queues: string;
  key: string;
  runAt: string;
  dependsOn: string;
  priority: Priority | "";
  /** Whether a parameter that could not be read may be left out. */
  dropMalformed: boolean;
}

const atOnce = "0001-01-01T00:00:00Z";

export const parametersOf = (message: RefusedRow): MendParameters => ({
  queues: message.queues.join("\n"),
  key: message.idempotencyKey ?? "",
  runAt: message.runAt ?? "",
  dependsOn: message.dependsOn.join("\n"),
  priority: "",
  dropMalformed: false,
});

/** The arguments that replace the message's own. Null keeps what it has. */
export function replacements(message: RefusedRow, typed: MendParameters) {
  const own = parametersOf(message);
  if (typed.runAt === incomplete) throw new Error("“Run at” is only partly filled in. Complete it or clear it.");
  if (own.key && !typed.key.trim()) throw new Error("The sender's key can be replaced, but not removed.");
  const givesDependencies =
    typed.dependsOn !== own.dependsOn || (typed.dropMalformed && message.malformed.includes("depends_on"));
  return {
    // A queue's name may hold a comma or a space.
    queues:
      typed.queues === own.queues
        ? null
        : typed.queues
            .split("\n")
            .map((name) => name.trim())
            .filter(Boolean),
    idempotencyKey: typed.key === own.key ? null : typed.key.trim(),
    runAt: typed.runAt !== own.runAt || typed.dropMalformed ? typed.runAt || atOnce : null,
    dependsOn: givesDependencies ? typed.dependsOn.split(/[\s,]+/).filter(Boolean) : null,
    priority: typed.priority || null,
  };
}

export function ParameterFields(props: {
  message: RefusedRow;
  value: MendParameters;
  onChange: (value: MendParameters) => void;
}) {
  const { message, value } = props;
  const set = (changes: Partial<MendParameters>) => props.onChange({ ...value, ...changes });
  const lines = (name: "queues" | "dependsOn", title: string, hint: string) => (
    <label class="field">
      {title}
      <textarea
        class="lines"
        rows={2}
        spellcheck={false}
        placeholder={hint}
        value={value[name]}
        onInput={(event) => set({ [name]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <>
      <div class="field-pairs">
        {lines("queues", "Queues", "One a line. Without any, the job type decides.")}
        {lines("dependsOn", "Depends on", "Ids of jobs, one a line")}
        <label class="field">
          Idempotency key
          <input placeholder="None" value={value.key} onInput={(event) => set({ key: event.currentTarget.value })} />
        </label>
        <TimeField
          title={`Run at (${zone}; at once if empty)`}
          value={value.runAt}
          onChange={(runAt) => set({ runAt })}
        />
        <label class="field">
          Priority
          <select
            value={value.priority}
            onChange={(event) => set({ priority: event.currentTarget.value as MendParameters["priority"] })}
          >
            <option value="">{message.malformed.includes("priority") ? "Unreadable: choose one" : "As it came"}</option>
            <option value="HIGH">High</option>
            <option value="NORMAL">Normal</option>
            <option value="LOW">Low</option>
          </select>
        </label>
      </div>
      {message.malformed.some((name) => name !== "priority") && (
        <label class="row tight">
          <input
            type="checkbox"
            checked={value.dropMalformed}
            onChange={() => set({ dropMalformed: !value.dropMalformed })}
          />
          <span>
            Drop the parameters that could not be read. <span class="muted">Or give above what the sender meant.</span>
          </span>
        </label>
      )}
    </>
  );
}
