import { useLayoutEffect, useRef } from "preact/hooks";
import { incomplete, parseTime } from "../text/time";
import { localTime } from "../text/words";

/** A date with an optional time of day, in the browser's zone. Its value is a time for the API, `incomplete`, or empty. */
export function TimeField({
  title,
  value,
  onChange,
}: {
  title: string;
  value: string;
  onChange: (value: string) => void;
}) {
  const date = useRef<HTMLInputElement>(null);
  const clock = useRef<HTMLInputElement>(null);
  const given = useRef("");
  const reported = useRef("");

  function read(): string {
    if (date.current?.validity.badInput || clock.current?.validity.badInput) return incomplete;
    const parts = [date.current?.value, clock.current?.value].filter(Boolean);
    return parts.length === 0 ? "" : (parseTime(parts.join("T")) ?? incomplete);
  }
  function report() {
    const typed = read();
    if (typed === reported.current) return;
    reported.current = given.current = typed;
    onChange(typed);
  }
  // Only a value from outside is written to the fields, since writing wipes out what is half typed.
  useLayoutEffect(() => {
    if (value === given.current || !date.current || !clock.current) return;
    given.current = value;
    const time = parseTime(value);
    const local = time ? localTime(time) : "";
    date.current.value = local.slice(0, 10);
    clock.current.value = local.slice(11, 19).replace(/^00:00:00$|:00$/, "");
    // What cannot be shown stays in force until it is replaced.
    reported.current = read();
  }, [value]);

  // A field that goes from empty to half filled tells of no input.
  const events = { onInput: report, onKeyUp: report, onBlur: report };
  return (
    <div class="field time" role="group" aria-label={title}>
      {title}
      <div class="time-parts">
        <input
          ref={date}
          type="date"
          max="9999-12-31"
          aria-label="Date"
          aria-invalid={value === incomplete}
          {...events}
        />
        <input ref={clock} type="time" aria-label="Time of day" {...events} />
      </div>
    </div>
  );
}
