package projections_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

func TestAFlowIsOpenUntilAllFollowUpsExistAndAMessageIsJudgedByItsLatestCopy(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start()
	root := r.submit("in", "in")
	made := &domain.FollowUps{First: uuid.Must(uuid.NewV7()), Count: 2, List: ledger.DescribePayload("", nil)}
	r.record(root, &domain.JobStarted{Attempt: 1}, &domain.JobSucceeded{Attempt: 1, FollowUps: made})
	names := map[uuid.UUID]string{root.ID: "root"}
	create := func(name string, id, copyOf uuid.UUID) *domain.Job {
		job, created := creation(domain.JobCreated{Type: "mail", Queues: []string{"out"}, Parent: root.ID, Origin: root.ID, Depth: 1, CopyOf: copyOf}, name)
		job.ID, created.Events[0].Job, names[id] = id, id, name
		r.append(created)
		return job
	}
	flow := func() (lines []string) {
		head := r.settle()
		asOf, err := r.EachInFlows(r.ctx, []uuid.UUID{root.ID}, func(j query.FlowJob) {
			lines = append(lines, fmt.Sprintf("%s of=%s awaits=%t copied=%t %s", names[j.ID], names[j.Original], j.Awaits, j.Copied, j.Ignored))
		})
		require.NoError(t, err)
		require.Equal(t, head, asOf)
		return lines
	}
	open := func() []ledger.Ref {
		successes, _, err := r.OpenParents(r.ctx)
		require.NoError(t, err)
		return successes
	}

	second := create("second", made.ID(1), uuid.Nil)
	r.record(second, &domain.JobStarted{Attempt: 1}, &domain.JobSucceeded{Attempt: 1, Ignored: "a test"})
	copied := create("copy", uuid.New(), second.ID)
	create("copy2", uuid.New(), copied.ID)
	assert.Equal(t, []string{
		"root of= awaits=true copied=false ", "second of= awaits=false copied=true a test",
		"copy of=second awaits=false copied=true ", "copy2 of=second awaits=false copied=false ",
	}, flow())
	assert.Equal(t, []ledger.Ref{{Stream: root.Stream(), Position: r.shown(root).EndedAt()}}, open())
	assert.Equal(t, query.Links{Parent: root.ID, Origin: root.ID, Depth: 1, CopyOf: second.ID, Original: second.ID}, r.shown(copied).Links)

	create("first", made.ID(0), uuid.Nil)
	r.append(entry(domain.PurgeStream, domain.Event{Actor: "tester", Fact: &domain.JobsPurged{Forgotten: []uuid.UUID{copied.ID}}}))
	assert.Equal(t, []string{
		"root of= awaits=false copied=false ", "second of= awaits=false copied=false a test",
		"copy2 of=copy awaits=false copied=false ", "first of= awaits=false copied=false ",
	}, flow())
	assert.Empty(t, open())
}
