package jq_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors/jq"
)

func TestAnExpressionThatRunsAwayIsStopped(t *testing.T) {
	jq.SetTimeLimit(t, time.Hour)
	const (
		steps    = "more steps than the limit of 10 million"
		calls    = "call themselves more often than the limit of 100000"
		large    = "a value is larger than the limit of 64 MiB"
		deep     = "nested deeper than the limit of 500"
		digits   = "more digits than the limit of 1000"
		pattern  = "longer than the limit of 4 KiB"
		captures = "groups times the bytes of the text"
		// shared is small in memory, and has 2^99 leaves for whatever walks it.
		shared = `reduce range(99) as $i (0; [., .])`
	)
	for source, cause := range map[string]string{
		`try last(range(1e12)) catch 1`:               steps,
		`[repeat(1)]`:                                 steps,
		`def f: 1 + f; f`:                             calls,
		`def f: def g: [f]; g; f`:                     calls,
		`[range(1e4)] | . - map(-.)`:                  steps,
		`"x" * 1e9`:                                   large,
		`(1e9 * "x")?`:                                large,
		`{a: "x"} | .a *= infinite`:                   large,
		`"x" | def f: . + . | f; f`:                   large,
		`reduce range(99) as $i ("x"; "\(.)\(.)")`:    large,
		`("x" * 1e6) as $s | add(range(1e4) | $s)`:    large,
		`[range(1e4)] | join("x" * 1e6)`:              large,
		`[] | .[5e8] = 1`:                             large,
		`[] | setpath([5e8]; 1)`:                      large,
		`[] | pick(.[5e8])`:                           large,
		`[[range(1e4)], (range(1e4) | [])]|transpose`: large,
		shared:                                     large,
		shared + ` | . == .`:                       large,
		shared + ` | tojson`:                       large,
		`reduce range(501) as $i (0; [.])`:         deep,
		`reduce range(99) as $i (3; . * .)`:        digits,
		shared + ` | [.] | INDEX(.)`:               large,
		shared + ` as $s | delpaths([[$s], [$s]])`: large,
		`fromstream([[5e8], 1])`:                   large,
		`0 | strftime("%1000Y" * 1e7)`:             pattern,
		`"x" | test("(x)" * 1e6)`:                  pattern,
		`"x" | split("(x)" * 1e6; null)`:           pattern,
		`xpath("/a" * 1e6)`:                        pattern,
		`"x" * 2e5 | [match("()" * 2000; "g")]`:    captures,
		`"x" * 2e5 | [match(["()" * 2000, "g"])]`:  captures,
		`"x" * 2e5 | gsub("()" * 2000; "")`:        captures,
		`"1" * 1001 | tonumber`:                    digits,
		`"x" * 5e6 | explode`:                      "longer than the limit of 4 MiB",
		`"x" * 5e6 | . / ""`:                       "longer than the limit of 4 MiB",
		`"x" * 1e6 | gsub(""; "y")`:                "longer than the limit of 256 KiB",
		`("x" * 1e6) as $s | [range(40) | $s]`:     "output is larger than the limit of 32 MiB",
	} {
		_, err := mapped(t, source, input("null"))
		assert.ErrorContains(t, err, cause, source)
		assert.True(t, isPermanent(err), source)
	}
	_, err := mapped(t, `.`, input(strings.Repeat(" ", 33<<20)))
	assert.ErrorContains(t, err, "the payload is larger than 32 MiB")
}

func TestAnExpressionThatPilesUpMemoryIsStoppedAndMayBeTriedAgain(t *testing.T) {
	jq.SetTimeLimit(t, time.Hour)
	runtime.GC()
	_, err := mapped(t, `[range(1500) | "x" * 1e6] | length`, input(""))
	require.ErrorContains(t, err, "memory grew by more than the limit of 256 MiB")
	assert.False(t, isPermanent(err))
}

func TestMemoryIsWatchedHoweverRarelyGarbageIsCollected(t *testing.T) {
	jq.SetTimeLimit(t, time.Hour)
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_, err := mapped(t, `[range(600) | "x" * 1e6] | length`, input(""))
	require.ErrorContains(t, err, "memory grew")

	runtime.GC()
	_, err = mapped(t, `[range(600) | "x" * 1e6 | utf8bytelength] | length`, input(""))
	require.NoError(t, err, "garbage does not count")
}

// besideOtherWork is the context of a job beside which other work takes much memory, once.
type besideOtherWork struct {
	context.Context
	looks int
	taken []byte
}

func (c *besideOtherWork) Err() error {
	time.Sleep(5 * time.Millisecond) // so that the heap is measured at each look
	c.looks++
	if c.looks == 3 {
		c.taken = make([]byte, 320<<20)
	}
	return nil
}

func TestAConditionDoesNotFailForTheMemoryOfOtherWork(t *testing.T) {
	jq.SetTimeLimit(t, time.Hour)
	runtime.GC()
	ctx := &besideOtherWork{Context: t.Context()}
	holds, err := compile(t, `any(range(50); . == 49)`).Holds(ctx, input(""))
	require.NoError(t, err)
	assert.True(t, holds)
	assert.Equal(t, 320<<20, len(ctx.taken))
}

func TestAnExpressionWhoseCodeWouldBeHugeIsRefused(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("(", 60) + ".a" + strings.Repeat(" = 1)", 60),
		strings.Repeat("pick(", 60) + ".a" + strings.Repeat(")", 60),
	} {
		_, err := jq.Compile(source, options)
		assert.ErrorContains(t, err, "within each other's paths")
	}
	compile(t, strings.Repeat(".a.b += 1 | ", 5000)+".")
}

func TestAPatternWithManyGroupsMayFindItsFirstMatchInALongText(t *testing.T) {
	got, err := mapped(t, `"x" * 2e5 | capture("(x)(x)(x)(x)(x)(?<last>x)")`, input(""))
	require.NoError(t, err)
	assert.JSONEq(t, `{"last":"x"}`, got)
}

func TestAnExpressionThatRunsTooLongIsStoppedAndMayBeTriedAgain(t *testing.T) {
	jq.SetTimeLimit(t, time.Millisecond)
	_, err := mapped(t, `("x" * 1e6) as $s | last(range(1e4) | $s | ascii_upcase)`, input(""))
	require.ErrorContains(t, err, "runs for longer than the limit")
	assert.False(t, isPermanent(err))
}

func TestAnExpressionEndsWithItsJob(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := compile(t, `[range(1e12)]`).Map(ctx, input(""), nil)
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, isPermanent(err))
}

func TestALargeMappingStaysWithinTheLimits(t *testing.T) {
	jq.SetTimeLimit(t, time.Hour)
	lines := "[" + strings.Repeat(`{"sku":"0004711","unit":"EA","quantity":"2.500"},`, 50_000) + `{"sku":"1","unit":"EA","quantity":"1"}]`
	got, err := mapped(t, `map({sku: (.sku | ltrimstr("000")), unit: lookup("units"; .unit), n: (.quantity | tonumber * 2)}) | [length, .[0]]`, input(lines))
	require.NoError(t, err)
	assert.Equal(t, `[50001,{"n":5,"sku":"4711","unit":"piece"}]`, got)
}
