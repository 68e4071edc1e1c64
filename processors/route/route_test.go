package route_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/processors/route"
)

func when(t *testing.T, source string) *jq.Expression {
	expression, err := jq.Compile(source, jq.Options{Output: true})
	require.NoError(t, err)
	return expression
}

func payload(text string) processors.Payload { return processors.Payload{Data: []byte(text)} }

func input(message, output string) *jq.Input {
	return &jq.Input{Payload: payload(message), Output: func(context.Context) (processors.Payload, error) { return payload(output), nil }}
}

// running returns a job, and the types of the follow-ups that it has asked for.
func running(message string) (*processors.Job, *attempt.Record, *[]string) {
	made := new([]string)
	record := &attempt.Record{FollowUp: func(_ context.Context, jobType string, _ attempt.Payload, _ []string) error {
		*made = append(*made, jobType)
		return nil
	}}
	return attempt.Bind(&processors.Job{Type: "sap", Payload: payload(message)}, record), record, made
}

func TestEachRuleThatHoldsMakesAFollowUpInOrder(t *testing.T) {
	rules := route.Rules{
		{Type: "large", When: when(t, ".size > 9")},
		{Type: "small", When: when(t, ".size <= 9")},
		{Type: "reply", When: when(t, "$output.ok"), SendOutput: true},
		{Type: "always"},
	}
	followUps, err := rules.Decide(t.Context(), input(`{"size":10}`, `{"ok":true}`))
	require.NoError(t, err)
	assert.Equal(t, []processors.FollowUp{
		{Type: "large", Payload: payload(`{"size":10}`)},
		{Type: "reply", Payload: payload(`{"ok":true}`)},
		{Type: "always", Payload: payload(`{"size":10}`)},
	}, followUps)
}

func TestTheOutputIsAskedForOnlyByARuleThatNeedsIt(t *testing.T) {
	rules := route.Rules{{Type: "reply", When: when(t, ".urgent"), SendOutput: true}, {Type: "always"}}
	followUps, err := rules.Decide(t.Context(), &jq.Input{Payload: payload(`{"urgent":false}`)})
	require.NoError(t, err)
	assert.Len(t, followUps, 1)

	_, err = rules.Decide(t.Context(), input(`{"urgent":true}`, ""))
	assert.ErrorContains(t, err, "it has no output to send to reply")
	_, err = rules.Decide(t.Context(), &jq.Input{Payload: payload(`{"urgent":true}`)})
	assert.ErrorContains(t, err, "output is not known")
}

func TestAConditionThatFailsLeavesNoFollowUpAndIsNotIgnored(t *testing.T) {
	job, record, made := running(`{"size":"ten"}`)
	rules := route.Rules{{Type: "always"}, {Type: "large", When: when(t, ".size + 1 > 9")}}
	assert.ErrorContains(t, route.New(route.Options{Rules: rules, IgnoreUnmatched: true}).Process(t.Context(), job), "cannot add")
	assert.Empty(t, *made)
	assert.Empty(t, record.Ignored())
}

func TestAnUnmatchedMessageFailsForGoodOrIsIgnored(t *testing.T) {
	opts := route.Options{Rules: route.Rules{{Type: "never", When: when(t, "false")}}}
	job, record, _ := running(string(sampleidoc.Material("7", 1)))
	err := route.New(opts).Process(t.Context(), job)
	var verdict *attempt.Verdict
	require.ErrorAs(t, err, &verdict)
	assert.True(t, verdict.Permanent)
	assert.ErrorContains(t, err, `"MATMAS"`)
	assert.Contains(t, redact.Summary(err), "job_types.sap.then")
	assert.NotContains(t, redact.Summary(err), "MATMAS")

	opts.IgnoreUnmatched = true
	require.NoError(t, route.New(opts).Process(t.Context(), job))
	assert.NotEmpty(t, record.Ignored())
}

func TestATestIDocIsPassedNowhere(t *testing.T) {
	rules := route.Rules{{Type: "always"}}
	job, record, made := running(strings.Replace(string(sampleidoc.Material("7", 1)), "</EDI_DC40>", "<TEST>X</TEST></EDI_DC40>", 1))
	require.NoError(t, rules.Then(t.Context(), job))
	require.NoError(t, route.New(route.Options{Rules: rules}).Process(t.Context(), job))
	assert.Empty(t, *made)
	assert.Contains(t, record.Ignored(), "TEST flag")
}

func TestARouteWithoutAQueueSplitsIDocsAndTakesOtherPayloadsWhole(t *testing.T) {
	split := route.New(route.Options{}).(processors.Splitter).Split
	const one = "<IDOC><EDI_DC40><DOCNUM>1</DOCNUM></EDI_DC40></IDOC>"
	parts, err := split(payload("<P>" + one + one + "</P>"))
	require.NoError(t, err)
	require.Len(t, parts, 2)
	assert.NotEmpty(t, parts[0].Key)

	for _, other := range []string{`{"EDI_DC40":{}}`, "<Order/>", "\xff\x00", ""} {
		parts, err := split(payload(other))
		require.NoError(t, err)
		assert.Equal(t, []processors.Part{{Payload: payload(other)}}, parts)
	}
	_, err = split(payload("<P>" + one))
	assert.ErrorContains(t, err, "malformed XML")
}
