package commands_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// parts runs a node whose type "part" takes payloads of the form "QUEUE TEXT". The text "bad" fails,
// and "hang" waits to be cancelled. It gives a function that lists the payloads which have succeeded.
func parts(rig *systemtest.Rig, change ...func(*processors.Type)) (applied func() []string) {
	var mu sync.Mutex
	var seen []string
	rig.Handle("part", func(ctx context.Context, job *processors.Job) error {
		switch _, text, _ := strings.Cut(string(job.Payload.Data), " "); text {
		case "bad":
			return processors.Permanent(errors.New("cancelled by the supplier"))
		case "hang":
			<-ctx.Done()
			return ctx.Err()
		}
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, string(job.Payload.Data))
		return nil
	}, append(change, func(t *processors.Type) {
		t.Queue = func(p processors.Payload) (string, error) {
			if queue, _, found := strings.Cut(string(p.Data), " "); found {
				return queue, nil
			}
			return "", errors.New("there is no space in it")
		}
	})...)
	rig.StartCluster("a")
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return append([]string{}, seen...)
	}
}

func part(payload string) intake.Submission { return systemtest.Job("part", payload) }

func edit(rig *systemtest.Rig, id uuid.UUID, payload string, version int) commands.Outcome {
	outcome, err := rig.Client().Commands.Edit(rig.T.Context(), commands.Edit{
		Request: systemtest.Operator, Job: id, Payload: processors.Payload{Data: []byte(payload)}, ExpectedVersion: version,
	})
	assert.NoError(rig.T, err)
	return outcome
}

func requireRefusal(t *testing.T, outcome commands.Outcome, why string) {
	t.Helper()
	require.Zero(t, outcome.Changed)
	require.Len(t, outcome.Refused, 1)
	require.Contains(t, outcome.Refused[0].Reason, why)
}

func TestAnEditedJobRunsItsLatestPayloadAndKeepsEveryVersion(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		applied := parts(rig)
		ids := rig.Submit(part("q bad"), part("q next"))
		rig.Await(domain.Failed, ids[0])
		requireRefusal(t, edit(rig, ids[0], "other good", 0), `belongs in the queue "other"`)
		requireRefusal(t, edit(rig, ids[0], "garbage", 0), "there is no space in it")
		requireRefusal(t, edit(rig, ids[1], "q good", 0), "only FAILED or BLACKLISTED jobs can be edited. Wait until it fails")
		requireRefusal(t, edit(rig, uuid.New(), "q good", 0), "there is no job")

		var operators sync.WaitGroup
		outcomes := make([]commands.Outcome, 4)
		for i := range outcomes {
			operators.Go(func() { outcomes[i] = edit(rig, ids[0], "q better", 1) })
		}
		operators.Wait()
		assert.EqualValues(t, 1, outcomes[0].Changed+outcomes[1].Changed+outcomes[2].Changed+outcomes[3].Changed)

		large := "q " + strings.Repeat("x", 100_000)
		require.EqualValues(t, 1, edit(rig, ids[0], large, 2).Changed)
		rig.Order((*commands.Commands).Restart, ids[0])
		job := rig.Await(domain.Succeeded, ids...)[0]
		assert.Equal(t, []string{large, "q next"}, applied())
		requireRefusal(t, edit(rig, ids[0], "q late", 0), "Submit the corrected message anew")
		for i, want := range []string{"q bad", "q better", large} {
			content, err := rig.Client().Reads.Payload(t.Context(), job, i+1)
			require.NoError(t, err)
			reader, err := content.Open(t.Context())
			require.NoError(t, err)
			data, err := io.ReadAll(reader)
			require.NoError(t, err)
			assert.Equal(t, []string{"text/plain", want}, []string{content.Type, string(data)})
		}
	})
}

func TestCopiesRunInTheOriginalOrder(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		applied := parts(rig)
		var submissions []intake.Submission
		for i := range 520 {
			submissions = append(submissions, part(fmt.Sprint("q ", i)))
			submissions[i].Key = fmt.Sprint(i)
		}
		ids := rig.Submit(submissions...)
		rig.Await(domain.Succeeded, ids...)
		resubmit := func(selection domain.Selection) commands.Outcome {
			outcome, err := rig.Client().Commands.Resubmit(t.Context(), commands.Order{Request: systemtest.Operator, Selection: selection})
			require.NoError(t, err)
			return outcome
		}
		first := applied()
		all := resubmit(domain.Selection{Filter: domain.JobFilter{Queue: "q"}})
		assert.EqualValues(t, len(ids), all.Changed)
		assert.Empty(t, all.Warnings)
		failed := rig.Submit(part("q bad"))
		rig.Await(domain.Failed, failed...)
		assert.Equal(t, append(first, first...), applied())
		requireRefusal(t, resubmit(domain.Selection{IDs: failed}), "only SUCCEEDED or ARCHIVED")
	})
}

func TestAJobAtTheLimitsOfQueuesAndAttributesCanBeResubmitted(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	parts(rig)
	full := part("q full")
	full.Attributes = map[string]string{"blank": "", "last": "x"}
	for i := range 31 {
		full.Queues, full.Attributes[fmt.Sprint(i)] = append(full.Queues, fmt.Sprint(i)), "x"
	}
	ids := rig.Submit(full)
	require.Len(t, rig.Await(domain.Succeeded, ids...)[0].Queues, 32)
	rig.Order((*commands.Commands).Resubmit, ids...)

	full.Queues = append(full.Queues, "q", "one more", "two more")
	_, err := rig.Client().Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{full})
	assert.ErrorContains(t, err, "34 queues; the limit is 32")
}

func runRestartTask(t *testing.T, rig *systemtest.Rig, wantReport string) {
	t.Helper()
	report, err := rig.Client().Reads.Result(t.Context(), rig.Await(domain.Succeeded, rig.RunTask("restart"))[0])
	require.NoError(t, err)
	require.JSONEq(t, wantReport, report.Text)
}

func above(size int64) func(*processors.Type) {
	return func(t *processors.Type) { t.BlacklistAbove = size }
}

func TestTheRestartTaskKeepsToItsLimitAndSparesCancelledJobs(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Options.AutomaticRestart.Max = 2
		parts(rig, above(10))
		ids := rig.Submit(part("a bad"), part("b hang"), part("c far too large"))
		rig.Await(domain.Running, ids[1])
		rig.Order((*commands.Commands).Cancel, ids[1])
		rig.Await(domain.Blacklisted, ids[2])
		const once = `{"restarted": 1, "exhausted": 0, "cancelled": 1, "blacklisted": 1}`
		for _, report := range []string{once, once, `{"restarted": 0, "exhausted": 1, "cancelled": 1, "blacklisted": 1}`} {
			rig.Await(domain.Failed, ids[:2]...)
			runRestartTask(t, rig, report)
		}
		assert.Equal(t, 3, rig.Await(domain.Failed, ids[0])[0].Attempt)
		rig.Order((*commands.Commands).Restart, ids[0])
		rig.Await(domain.Failed, ids[0])
		runRestartTask(t, rig, once)
	})
}

func TestAnOversizedPayloadIsBlacklistedUntilAnOperatorActs(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Options.AutomaticRestart.Blacklisted = true
		applied := parts(rig, above(6))
		ids := rig.Submit(part("q 12345"), part("q next"), part("r 12345"), part("s 1234"))
		for _, job := range rig.Await(domain.Blacklisted, ids[0], ids[2]) {
			assert.Zero(t, job.Attempt)
			assert.Contains(t, job.Error, "has 7 bytes")
		}
		rig.Await(domain.Succeeded, ids[3])

		require.EqualValues(t, 1, edit(rig, ids[2], "r 1", 0).Changed)
		runRestartTask(t, rig, `{"restarted": 2, "exhausted": 0, "cancelled": 0, "blacklisted": 0}`)
		rig.Await(domain.Succeeded, ids[2])
		rig.Await(domain.Blacklisted, ids[0])
		rig.Order((*commands.Commands).Restart, ids[0])
		rig.Await(domain.Succeeded, ids...)
		assert.Equal(t, []string{"s 1234", "r 1", "q 12345", "q next"}, applied())
	})
}
