package postgres_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// Leases last an hour here, and time passes by moving the rows into the past.
type cluster struct {
	*testing.T
	db *postgres.DB
}

func candidate(run string) lease.Holder {
	return lease.Holder{Run: run, Node: "node " + run, Roles: []lease.Role{lease.Orchestrator, lease.Executor}}
}

func (c cluster) renew(holder lease.Holder, first bool) *lease.View {
	c.Helper()
	view, err := c.db.Leases().Renew(testContext(c.T), holder, time.Hour, first)
	require.NoError(c, err)
	return &view
}

// pass lets time go by, in which these runs renew every 20 minutes.
func (c cluster) pass(minutes int, renewing ...string) (view *lease.View) {
	c.Helper()
	for range minutes / 20 {
		exec(c.T, c.db.Pool(), `
			UPDATE jobledger.leases SET renewed_at = renewed_at - interval '20 min', expires_at = expires_at - interval '20 min';
			UPDATE jobledger.election SET renewed_at = renewed_at - interval '20 min'`)
		for _, run := range renewing {
			view = c.renew(candidate(run), false)
		}
	}
	return view
}

func TestRacingNodesElectOneLeader(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	setDefault(t, url, "default_transaction_isolation = serializable")
	var nodes errgroup.Group
	views, stores := make([]lease.View, 5), []lease.Store{}
	for range views {
		stores = append(stores, open(t, url).Leases())
	}
	for i, store := range stores {
		nodes.Go(func() (err error) {
			views[i], err = store.Renew(t.Context(), candidate(strconv.Itoa(i)), time.Hour, true)
			return err
		})
	}
	require.NoError(t, nodes.Wait())
	require.NotEmpty(t, views[0].Leader)
	for _, view := range views {
		assert.Equal(t, views[0].Leader, view.Leader)
		assert.EqualValues(t, 1, view.Term)
	}
}

func TestOnlyAWillingOrchestratorLeadsUntilItLeaves(t *testing.T) {
	t.Parallel()
	c := cluster{t, open(t, pgtest.URL(t))}
	worker := lease.Holder{
		Run: "w", Node: "Größe", Roles: []lease.Role{lease.Executor}, Types: []string{"x"}, Capacity: 4,
		Progress: map[uuid.UUID]lease.Progress{uuid.New(): {Done: 1 << 60}},
	}
	view := c.renew(worker, true)
	assert.Empty(t, view.Leader)
	assert.Equal(t, worker, view.Leases[0].Holder)
	leaving := candidate("l")
	leaving.Leaving = true
	assert.Empty(t, c.renew(leaving, true).Leader)
	assert.Equal(t, "a", c.renew(candidate("a"), true).Leader)
	assert.Equal(t, "a", c.renew(candidate("b"), true).Leader)

	require.NoError(t, c.db.Leases().Release(t.Context(), "a"))
	seen, err := c.db.Leases().View(t.Context())
	require.NoError(t, err)
	assert.Empty(t, seen.Leader)
	assert.False(t, c.renew(candidate("a"), false).Alive("a"))
	view = c.renew(candidate("b"), false)
	assert.Equal(t, "b", view.Leader)
	assert.EqualValues(t, 2, view.Term)
}

func TestDeadRunStaysDead(t *testing.T) {
	t.Parallel()
	c := cluster{t, open(t, pgtest.URL(t))}
	c.renew(candidate("a"), true)
	c.renew(candidate("b"), true)
	assert.Equal(t, "a", c.pass(40, "b").Leader)
	view := c.pass(20, "b")
	assert.False(t, view.Alive("a"))
	assert.Equal(t, "b", view.Leader)
	assert.EqualValues(t, 2, view.Term)

	c.pass(200) // not even an outage's grace revives it
	for _, first := range []bool{false, true} {
		assert.False(t, c.renew(candidate("a"), first).Alive("a"))
	}
	again := candidate("a2")
	again.Node = "node a"
	view = c.renew(again, true)
	assert.True(t, view.Alive("a2"))
	assert.Len(t, view.Leases, 2)
	assert.False(t, c.renew(candidate("a"), false).Alive("a"))
}

func TestAfterAnOutageEveryoneGetsOneLease(t *testing.T) {
	t.Parallel()
	c := cluster{t, open(t, pgtest.URL(t))}
	c.renew(candidate("a"), true)
	c.renew(candidate("b"), true)
	c.pass(200)
	assert.Equal(t, "a", c.renew(candidate("b"), false).Leader)
	assert.True(t, c.pass(40, "b").Alive("a"))
	assert.False(t, c.pass(20, "b").Alive("a"))
}

func TestNodeFrozenInARenewalBlocksNoOther(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	proxy, through := pgtest.Proxy(t, url)
	c, frozen := cluster{t, open(t, url)}, open(t, through).Leases()
	defer proxy.Cut()
	stalled := proxy.Stall("node frozen", 5)
	go func() { _, _ = frozen.Renew(t.Context(), candidate("frozen"), time.Hour, true) }()
	<-stalled
	await(t, c.db.Pool(), `SELECT count(*) = 1 FROM jobledger.leases`)
	assert.True(t, c.renew(candidate("b"), true).Alive("b"))
}

func TestARenewalBringsTheHeadToTheViewAndToFollowers(t *testing.T) {
	t.Parallel()
	c := cluster{t, open(t, pgtest.URL(t))}
	assert.Zero(t, c.renew(candidate("a"), true).Head)
	log, err := c.db.OpenLog(t.Context())
	require.NoError(t, err)
	defer log.Close()
	followed := make(chan []ledger.Commit)
	go func() { followed <- followUntil(testContext(t), log, 7) }()

	exec(t, c.db.Pool(), `INSERT INTO jobledger.commits VALUES (7, now(), gen_random_uuid(), 0, false, 'control', '[]')`) // with no hint
	for {
		assert.EqualValues(t, 7, c.renew(candidate("a"), false).Head) // so often that no poll is ever due
		select {
		case commits := <-followed:
			require.Len(t, commits, 1)
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
}
