package site

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

func TestANewHandOverWaitsUntilTheSuccessOfTheOldOneIsReported(t *testing.T) {
	disk, err := spool.Open(t.TempDir(), "plant")
	require.NoError(t, err)
	defer disk.Close()
	done := &job{Job: wire.Job{ID: uuid.New(), HandedAt: 1}}
	s := &Site{spool: disk, jobs: jobs{done.ID: done}}
	success := done.report(agents.Succeeded)
	require.NoError(t, disk.Change(func(tx spool.Tx) error { return done.end(tx, success) }))

	behind := uuid.New()
	again := wire.Work{Digest: "again", Jobs: []wire.Job{{ID: done.ID, HandedAt: 5, Ready: true}, {ID: behind, HandedAt: 5, After: done.ID}}}
	require.NoError(t, s.takeIn(again, true, nil, nil))
	assert.True(t, s.jobs[done.ID].Over, "the list is older than the report")
	assert.False(t, s.jobs[behind].Ready)
	assert.Empty(t, s.work.Digest)

	again.Jobs[0].Recalled = true
	require.NoError(t, s.takeIn(again, true, nil, []agents.Report{success}))
	due, recalled, _ := s.due()
	assert.Empty(t, due)
	require.Len(t, recalled, 1)
	assert.EqualValues(t, 5, recalled[0].HandedAt)
}
