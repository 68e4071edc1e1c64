import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "../src/text/compare";
import { colour, indent, syntaxOf } from "../src/text/format";
import { age, bytes, duration } from "../src/text/words";

test("JSON is indented without changing a token", () => {
  assert.equal(
    indent('{"a":12345678901234567890,"a":[1.0,{}],"b":"x, \\"{y}"}'),
    '{\n  "a": 12345678901234567890,\n  "a": [\n    1.0,\n    {}\n  ],\n  "b": "x, \\"{y}"\n}',
  );
});

test("XML is indented without changing a value", () => {
  assert.equal(
    indent('<?xml version="1.0"?><a k="1>2"><b> x </b><c> </c><d/><e><![CDATA[<f>]]></e></a>'),
    '<?xml version="1.0"?>\n<a k="1>2">\n  <b> x </b>\n  <c> </c>\n  <d/>\n  <e><![CDATA[<f>]]></e>\n</a>',
  );
});

test("broken and plain texts lose nothing", () => {
  for (const text of ['{"a": ', "EDI_DC40  200", "<a><b", '<a k="', "<a></b></c>x", "<!-- open", '["\\\\"]', "< 3"]) {
    const tokens = colour(text, syntaxOf(text));
    assert.equal(tokens.map((token) => token.text).join(""), text);
    assert.equal(indent(text).replace(/\s/g, ""), text.replace(/\s/g, ""));
  }
});

test("deep nesting does not make the text grow quadratically", () => {
  assert.ok(indent("<a>".repeat(20_000)).length < 2_000_000);
});

test("a changed line stands beside its successor, and distant ones are folded", () => {
  const rows = compare("1\n2\n3\n4\n5\nold\ngone\n8", "1\n2\n3\n4\n5\nnew\n8\nadded") ?? [];
  const drawn = rows.map((row) =>
    "skipped" in row ? row.skipped : `${row.left?.text ?? ""}|${row.right?.text ?? ""}`,
  );
  assert.deepEqual(drawn, [2, "3|3", "4|4", "5|5", "old|new", "gone|", "8|8", "|added"]);
});

test("times and sizes read well at their edges", () => {
  assert.deepEqual([-5, 59_999, 3_600_000, 90_000_000].map(age), ["0 s", "59 s", "1 h", "1 d 1 h"]);
  assert.deepEqual([0.4, 999.7, 1500].map(duration), ["0 ms", "1 s", "1.5 s"]);
  assert.deepEqual([0, 1023, 1536, 64 << 20].map(bytes), ["0 B", "1023 B", "1.5 KiB", "64 MiB"]);
});
