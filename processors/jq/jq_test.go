package jq_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/itchyny/gojq"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/jq"
)

var options = jq.Options{
	Name: "job_types.a.map", File: "/etc/jobledger.yaml", Line: 12, Output: true,
	Tables: map[string]map[string]string{"units": {"EA": "piece", "1000": "Hamburg", "1.5": "half", "2.0": "two", "": "blank"}},
}

func input(payload string) *jq.Input {
	return &jq.Input{
		Payload: processors.Payload{Data: []byte(payload)},
		ID:      uuid.MustParse("00000000-0000-0000-0000-000000000007"), Type: "a", Queue: "q", Attributes: map[string]string{"plant": "1000"},
	}
}

func compile(t testing.TB, source string) *jq.Expression {
	t.Helper()
	e, err := jq.Compile(source, options)
	require.NoError(t, err)
	return e
}

func mapped(t *testing.T, source string, in *jq.Input) (string, error) {
	t.Helper()
	sent, err := compile(t, source).Map(t.Context(), in, nil)
	return string(sent.Data), err
}

func isPermanent(err error) bool {
	verdict, ok := errors.AsType[*attempt.Verdict](err)
	return ok && verdict.Permanent
}

func TestAMapGivesJSON(t *testing.T) {
	const order = `<o:Order xmlns:o="urn:o"><o:ID> 7 </o:ID><Line><ID>8</ID></Line></o:Order>`
	for _, c := range []struct{ source, payload, want string }{
		{`.`, `{"n":12345678901234567890123,"d":0.10000000000000000001,"p":1.50,"e":1E400}`, `{"d":0.10000000000000000001,"e":1E400,"n":12345678901234567890123,"p":1.50}`},
		{`[.n + 1, .n == 9007199254740992, "\(.p)"]`, `{"n":9007199254740993,"p":1.50}`, `[9007199254740994,false,"1.50"]`},
		{`map(tonumber)`, `["0012.500", "-012345678901234567.8910", "000000000000004711", "100000000000000000.00"]`, `[12.5,-12345678901234567.891,4711,100000000000000000]`},
		{`fromjson`, `"[0.10000000000000000001]"`, `[0.10000000000000000001]`},
		{`.a`, "\uFEFF" + `{"a":"<ä>","a":"<ä>"}`, `"<ä>"`},
		{`$job`, "no JSON", `{"attributes":{"plant":"1000"},"id":"00000000-0000-0000-0000-000000000007","queue":"q","type":"a"}`},
		{`{$job} | .job.queue`, "", `"q"`},
		{`{ids: xpath("//ID"), none: xpath("//No"), n: xpath("count(//ID)")[0]}`, order, `{"ids":["7","8"],"n":"2","none":[]}`},
		{`def id: xpath("//ID")[0]; "\(id)-\(id | tonumber + 1)"`, order, `"7-8"`},
		{`[any(xpath("//ID")[]; . == "8"), first(xpath("//ID")[]), if $job.type == "b" then .a else 1 end]`, order, `[true,"7",1]`},
		{`map(lookup("units"; .))`, `["EA", 1000, 1000.0, 1.50, 2.0, ""]`, `["piece","Hamburg","Hamburg","half","two","blank"]`},
		{`[lookup("units"; .a; "other"), lookup("units"; .absent; null), (try lookup("units"; "x") catch 1)]`, `{"a":"ea"}`, `["other",null,1]`},
		{`def now: 1; def f(env): env; f(now)`, "", `1`},
	} {
		got, err := mapped(t, c.source, input(c.payload))
		if assert.NoError(t, err, c.source) {
			assert.Equal(t, c.want, got, c.source)
		}
	}
}

// The syntax tree is rewritten before the library sees it, which must change no result.
func TestAnExpressionMeansWhatItDoesInTheLibrary(t *testing.T) {
	const payload = `{"a":[1,2,{"b":"x,y"}],"c":{"d":3},"i":1,"s":"Abc"}`
	document := map[string]any{"a": []any{1, 2, map[string]any{"b": "x,y"}}, "c": map[string]any{"d": 3}, "i": 1, "s": "Abc"}
	for _, source := range []string{
		`(1,2) + (10,20)`, `(1,2) * (3,4) - .i / 2`, `.a[.i]`, `.a[.i + 1].b / ","`, `.a[1:]`, `.s[]?`, `.s.x?`, `.a[].b?`, `..`, `-.i`, `-1`,
		`.c.d += (1,2)`, `.a[0,1] *= .i + 1`, `.c.e //= .s`, `.c.d %= 2`, `.a[4] = .i`, `.a[] |= empty`, `(.a, .c) |= length`, `.c -= 1`,
		`path(.a[.i + 1].b)`, `del(.a[] | select(. == 1 + 1))`, `pick(.c.d, .a[1])`, `paths`, `path(first(.a[]))`, `setpath(["x", 1]; .i)`,
		`{s, "i", "\("c")"}`, `.s as $k | {$k}, {$k: 1}`, `. as {a: [$x], c: {$d}} | $x + $d`, `.a[] as {$b} ?// $b | $b`,
		`"\(.i, .s)-\(.c)"`, `@base64 "<\(.s)>"`, `@json`, `.a[:2] | @csv, join("-", "+")`, `add(.a[0, 1])`, `if .i > 1 then 0 end`,
		`reduce .a[:2][] as $n (.i; . + $n)`, `foreach (1, 2) as $n (0; . + $n; [$n, .])`, `label $out | .a[] | ., break $out`,
		`def f($n; g): $n + g; f(.i; .c.d) + 1`, `def f: .i; f + f`, `def f(p): p = 1; f(.s)`, `try error({a: .i}) catch .a`, `.x // .s`,
		`.c * {d: {e: 1}} == .c`, `.a - [1]`, `.a | sort_by(tostring), group_by(type)`, `.i | IN(1, 2), IN(.; 3)`, `limit(2; repeat(.i))`,
		`.s as $s | .s | test($s), gsub("(?<x>b)"; .x + .x), split("b"; null)`, `with_entries(.key += "x")`, `walk(numbers += 1)`,
	} {
		source = "[try (" + source + ") catch .]"
		query, err := gojq.Parse(source)
		require.NoError(t, err, source)
		value, _ := query.Run(document).Next()
		want, err := gojq.Marshal(value)
		require.NoError(t, err)
		got, err := mapped(t, source, input(payload))
		assert.NoError(t, err, source)
		assert.Equal(t, string(want), got, source)
	}
}

func TestWhatCannotWorkIsRefusedWhenCompiling(t *testing.T) {
	before := options
	before.Output = false
	for source, cause := range map[string]string{
		"{a: 1,\n b: }":            `unexpected token "}" at line 2, column 5 of the expression`,
		`nothing`:                  "function not defined: nothing/0",
		`lookup("unit"; .a)`:       `there is no table "unit". The tables are units`,
		`[lookup("unit"; .a; 1)]`:  `there is no table "unit"`,
		`xpath("//[")`:             `"//[" is not valid XPath`,
		`$output.a`:                "$output exists only in then and succeeds",
		`"at \(now)"`:              "now cannot be used, since it uses the clock",
		`(def now: 1; now), now`:   "the clock",
		`0 | localtime`:            "the time zone",
		`0 | strflocaltime("%H")`:  "the time zone",
		`env.HOME`:                 "the environment",
		`{$ENV}`:                   "the environment",
		`. as {($ENV.A): $a} | $a`: "the environment",
		`[inputs]`:                 "further input",
		`input_filename`:           "a file",
		`debug("a")`:               "standard error",
		`halt_error`:               "the process",
		`import "a" as a; 1`:       "modules cannot be used",
		`_multiply("x"; 1e9)`:      "_multiply is not defined",
		strings.Repeat(" ", 1<<17): "longer than the limit of 64 KiB",
	} {
		_, err := jq.Compile(source, before)
		assert.ErrorContains(t, err, cause)
		assert.ErrorContains(t, err, "/etc/jobledger.yaml, line 12: job_types.a.map: `")
	}
}

func TestAnErrorNamesTheExpressionTheValueAndTheLineAndItsSummaryNoValue(t *testing.T) {
	const secret = `{"a":"SECRET"}`
	for _, c := range []struct{ source, payload, cause string }{
		{`.a + 1`, secret, `cannot add: string ("SECRET") and number (1)`},
		{`.a | tonumber`, secret, `"SECRET"`},
		{`error("no plant " + .a)`, secret, "it raised an error: no plant SECRET"},
		{`error`, secret, `{"a":"SECRET"}`},
		{`lookup("units"; .a)`, secret, `the table "units" lacks a key: "SECRET"`},
		{`lookup("units"; .b)`, secret, `the table "units" lacks a key: null`},
		{`lookup("units"; [.a]; 1)`, secret, `must be a text or a number: it is ["SECRET"]`},
		{`lookup(.a; 1; 1)?`, secret, `there is no table "SECRET"`},
		{`.a, .a`, secret, `exactly one value: it gave "SECRET", and then "SECRET"`},
		{`empty`, secret, "exactly one value: it gave none"},
		{`[nan]`, secret, "a number that cannot be written: NaN"},
		{`.[0] * 10`, `[1e308]`, "a number that cannot be written: +Inf"},
		{`"/w==" | @base64d`, secret, "not UTF-8"},
		{`try .a catch 1`, `<SECRET/>`, `the document <SECRET> has no IDOC element. Read other XML with xpath`},
		{`. == null`, "SECRET", "line 1, column 1"},
		{`.a?`, "", "it is empty"},
		{`.a`, secret + "\n{}", "more follows after the document's end"},
		{`.a`, `{"a":"SECRET"`, "unexpected EOF"},
		{`.a`, `{"SECRET":1,"SECRET":2}`, `the key "SECRET" is repeated with different values`},
		{`.a`, strings.Repeat("[", 501), "deeper than the limit of 500"},
		{`.`, strings.Repeat("1", 1001), "more digits than the limit of 1000"},
		{`xpath("//a")?`, secret, "cannot be read as XML"},
		{`$output`, secret, "the job's output is not known"},
	} {
		_, err := mapped(t, c.source, input(c.payload))
		require.ErrorContains(t, err, c.cause, c.source)
		assert.ErrorContains(t, err, "/etc/jobledger.yaml, line 12: job_types.a.map: `"+c.source+"`: ")
		assert.True(t, isPermanent(err), c.source)
		assert.Contains(t, redact.Summary(err), "job_types.a.map (jobledger.yaml, line 12) failed: ")
		assert.NotContains(t, redact.Summary(err), "SECRET")
	}
}

func TestRunsOfOneExpressionShareNothing(t *testing.T) {
	e := compile(t, `[.n, (.pattern as $p | "7" | test($p)), $job.queue] | tojson`)
	fixed := compile(t, `.n`)
	var runs sync.WaitGroup
	for n := range 8 {
		runs.Go(func() {
			for range 20 {
				in := input(fmt.Sprintf(`{"n":%d,"pattern":"%[1]d"}`, n))
				sent, err := e.Map(t.Context(), in, nil)
				assert.NoError(t, err)
				assert.Equal(t, fmt.Sprintf(`"[%d,%t,\"q\"]"`, n, n == 7), string(sent.Data))
				sent, err = fixed.Map(t.Context(), input(fmt.Sprintf(`{"n":%d}`, n)), nil)
				assert.NoError(t, err)
				assert.Equal(t, fmt.Sprint(n), string(sent.Data))
				_, err = fixed.Map(t.Context(), input("broken"), nil)
				assert.Error(t, err)
			}
		})
	}
	runs.Wait()
}

func TestAConditionGivesExactlyOneBoolean(t *testing.T) {
	in := input(`{"list":[1,2],"text":"false"}`)
	for source, want := range map[string]bool{`any(.list[]; . == 2)`: true, `.absent == true`: false} {
		got, err := compile(t, source).Holds(t.Context(), in)
		require.NoError(t, err)
		assert.Equal(t, want, got, source)
	}
	for source, cause := range map[string]string{
		`.list[] == 2`: "it gave false, and then true", `.absent[]? == 2`: "it gave none", `.absent`: "it gave null", `.text`: `it gave "false"`,
	} {
		_, err := compile(t, source).Holds(t.Context(), in)
		assert.ErrorContains(t, err, "a condition must give exactly one value, true or false: "+cause)
		assert.True(t, isPermanent(err))
	}
}

func TestTheOutputIsAskedForOnceAndOnlyIfItIsUsed(t *testing.T) {
	in, calls := input("{}"), 0
	in.Output = func(context.Context) (processors.Payload, error) {
		calls++
		return processors.Payload{Data: []byte(`{"type":"FERT"}`)}, nil
	}
	_, err := mapped(t, `false and $output.type`, in)
	require.NoError(t, err)
	assert.Zero(t, calls)
	for range 2 {
		got, err := mapped(t, `[$output.type, {$output}]`, in)
		require.NoError(t, err)
		assert.Equal(t, `["FERT",{"output":{"type":"FERT"}}]`, got)
	}
	assert.Equal(t, 1, calls)
}

func TestAnOutputIsJSONOrTextOrNull(t *testing.T) {
	with := func(contentType, data string, err error) (string, error) {
		in := input("")
		in.Output = func(context.Context) (processors.Payload, error) {
			return processors.Payload{ContentType: contentType, Data: []byte(data)}, err
		}
		return mapped(t, `try $output catch "caught"`, in)
	}
	for data, want := range map[string]string{"": "null", "<title>ok</title>": `"<title>ok</title>"`, "[1.0]\n": "[1.0]"} {
		got, err := with("text/plain", data, nil)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := with("application/json", `{"status":"err`, nil)
	assert.ErrorContains(t, err, "$output cannot be read")

	away := errors.New("the database is away")
	_, err = with("", "", away)
	assert.ErrorIs(t, err, away)
	assert.False(t, isPermanent(err))
}
