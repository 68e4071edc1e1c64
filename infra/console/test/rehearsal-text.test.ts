import assert from "node:assert/strict";
import { test } from "node:test";
import { standingOf } from "../src/text/expectations";
import { comparable, resubmitCommand } from "../src/text/rehearsal";

test("a difference in white space alone is made visible", () => {
  assert.deepEqual(comparable('{"a": 1}', '{"a":1}'), { before: '{"a":·1}', after: '{"a":1}', layoutOnly: true });
  assert.deepEqual(comparable("a;b\r\n", "a;b\n"), { before: "a;b␍\n", after: "a;b\n", layoutOnly: true });
});

test("a document among other lines is spread over lines", () => {
  assert.equal(comparable('file: a\n{"n":1}', "file: b").before, 'file: a\n{\n  "n": 1\n}');
});

test("a queue's name stays one word of the command", () => {
  const command = resubmitCommand({ queuePrefix: "it's $HOME" });
  assert.equal(command, `jobledger resubmit --changed --with-later --queue-prefix 'it'\\''s $HOME' --dry-run`);
});

test("a deadline that has passed unchecked is a warning, not good news", () => {
  const at = (time: string) => `2030-01-31T${time}Z`;
  const rule = { type: "sap", cron: null, zone: null, everySeconds: 3600, missedSince: null, refusedCount: 0 };
  const stalled = { ...rule, lastArrival: at("08:30:00"), checkedAt: at("09:10:00"), nextDeadline: at("10:00:00") };
  const labels = ["09:59:00", "10:00:05", "10:05:00"].map((time) => standingOf(stalled, Date.parse(at(time))).label);
  assert.deepEqual(labels, ["Not overdue", "Due", "Not checked"]);
});
