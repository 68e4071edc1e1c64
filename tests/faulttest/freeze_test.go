//go:build unix

package faulttest_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// frozen is a node that was stopped inside a job's transaction, and whose processor tries to commit as soon as it wakes.
type frozen struct {
	*systemtest.Rig
	node, other *clustertest.Node
	run         string
	jobs        []uuid.UUID
}

const frozenLease = 2 * time.Second

func freezeInsideAJob(t *testing.T) *frozen {
	t.Parallel()
	f := &frozen{Rig: newRig(t, pgtest.URL(t))}
	c := clustertest.Start(t, clustertest.Options{Nodes: 2, Database: f.Options.URL, Config: "lease: " + frozenLease.String()})
	gate := t.TempDir()
	f.jobs = f.Submit(slices.Insert(slices.Concat(steps("q", 1, 1), steps("q", 3, 4)), 1, systemtest.Job("gated", gate+" 2", "q"))...)
	clustertest.Await(t, "the job to be inside its transaction", func() bool { return exists(filepath.Join(gate, "held")) })
	for _, e := range f.Events(domain.QueueStream("q"), f.jobs[1]) {
		if started, ok := e.Fact.(*domain.JobStarted); ok {
			i := slices.IndexFunc(c.Nodes, func(n *clustertest.Node) bool { return n.Name == started.Node })
			f.node, f.other, f.run = c.Nodes[i], c.Nodes[1-i], started.Run
		}
	}
	f.node.Freeze()
	require.NoError(t, os.WriteFile(filepath.Join(gate, "open"), nil, 0o600))
	return f
}

func (f *frozen) awaitRejoin() {
	clustertest.Await(f.T, "the node to learn that it was replaced", func() bool { return strings.Contains(f.node.Stderr(), "joining afresh") })
}

// check gives the run in which the job succeeded.
func (f *frozen) check() string {
	f.Await(domain.Succeeded, f.jobs...)
	requireEffects(f.Rig, map[string][]uuid.UUID{"q": f.jobs})
	starts := requireOneOutcomeEach(f.Rig, "q", f.jobs[1])
	return starts[len(starts)-1].Run
}

func TestANodeThatWakesPastItsLeaseBeforeAnyTakeoverHasOneOutcomePerAttempt(t *testing.T) {
	longtest.Mark(t)
	f := freezeInsideAJob(t)
	f.other.Freeze() // so nobody can take over
	time.Sleep(frozenLease * 3 / 2)
	f.node.Thaw()
	f.check()
	f.other.Thaw()
	f.jobs = append(f.jobs, f.Submit(steps("q", 5, 5)...)...)
	f.check()
}

func TestANodeThatWakesDuringTheTakeoverHasOneOutcomePerAttempt(t *testing.T) {
	longtest.Mark(t)
	f := freezeInsideAJob(t)
	// The lock stops the new owner after it has the slots and before it has fenced the attempt.
	release := hold(f.Rig, `LOCK jobledger.markers IN EXCLUSIVE MODE`)
	clustertest.Await(t, "the new owner to wait at the fence", func() bool {
		return value[bool](f.Rig, `
			SELECT EXISTS (SELECT FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%INSERT INTO jobledger.markers%')`)
	})
	f.node.Thaw()
	f.awaitRejoin()
	release()
	f.check()
}

func TestANodeThatWakesAfterTheTakeoverChangesNothing(t *testing.T) {
	longtest.Mark(t)
	f := freezeInsideAJob(t)
	assert.NotEqual(t, f.run, f.check())
	story := f.Story("q", f.jobs[1])
	f.node.Thaw()
	f.awaitRejoin()
	f.check()
	assert.Equal(t, story, f.Story("q", f.jobs[1]))
}
