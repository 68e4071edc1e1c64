//go:build unix

package faulttest_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

var chaosLosses = flag.Int("chaos.losses", 2, "how many failovers of the asynchronous chaos run lose jobs")

func TestAsynchronousFailoversNeverReorderOrLoseInSilence(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	c := startChaos(t, pgtest.Asynchronous)
	var plan []fault
	for _, other := range c.deal(faults, *chaosLosses) {
		plan = append(plan, other, fault{"failover to a standby that lags", (*chaos).loseJobs})
	}
	c.run(plan)
	assert.Positive(t, c.lost)
	report := c.verify().OK(t)
	assert.Equal(t, *chaosLosses, strings.Count(report, "recorded a loss"), report)
}

// loseJobs fails over to a standby that lacks acknowledged jobs, and then plays the supervisor and the operator.
func (c *chaos) loseJobs(node int, _ time.Duration) {
	c.servers.AwaitStandby()
	c.servers.CutReplication()
	kept := value[int](c.Rig, `SELECT count(*) FROM jobledger.commits WHERE submission AND starts_with(stream, $1)`, domain.QueueStream("q-"))
	c.allowed.Add(int64(c.share / 4))
	clustertest.Await(c.T, "jobs that the standby lacks to be acknowledged", func() bool { return c.acknowledged()-c.lost > kept })
	c.servers.Primary.Crash()
	c.servers.Promote()
	c.servers.Rejoin()
	c.DB.Reset()
	c.operator.Close()

	c.superviseUntil("all nodes to stop for the loss", func(_ bool, why string) bool { return strings.Contains(why, "housekeeping run recover") })
	c.revive(node)
	_, why := c.cluster.Nodes[node].Readiness()
	require.Contains(c.T, why, "the ledger has gone backwards", "after a restart")
	failed := c.verify()
	require.Equal(c.T, 1, failed.Code)
	require.Contains(c.T, failed.Stdout, "it lacks the commits after position")

	c.cluster.Nodes[node].CLI("housekeeping", "run", "recover").OK(c.T)
	c.superviseUntil("all nodes to be ready", func(ready bool, _ string) bool { return ready })
	c.operator = c.Open()
	c.strikeLostJobs()
}

func (c *chaos) acknowledged() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.receipts)
}

func (c *chaos) revive(node int) {
	c.cluster.Nodes[node].Revive()
	c.clients[node].Store(c.cluster.Nodes[node].Client)
}

// superviseUntil restarts the nodes that end, until all give the wanted answer at /readyz.
func (c *chaos) superviseUntil(what string, wanted func(ready bool, why string) bool) {
	clustertest.Await(c.T, what, func() bool {
		all := true
		for i, node := range c.cluster.Nodes {
			if !node.Running() {
				require.Contains(c.T, node.Stderr(), "the ledger has gone backwards", "why %s ended", node.Name)
				c.revive(i)
			}
			all = wanted(node.Readiness()) && all
		}
		return all
	})
}

func (c *chaos) verify() clustertest.Result {
	return clustertest.Run(c.T, clustertest.Command{Args: []string{"audit", "verify", "--database", c.servers.URL()}})
}

// strikeLostJobs takes the jobs that the ledger lacks from those that must take effect.
// Each must lie in the window that was just recorded, in which the ledger must have nothing.
func (c *chaos) strikeLostJobs() {
	var window *domain.LedgerRestored
	for commit, err := range ledger.Stream(c.T.Context(), c.operator.Log, domain.RestoreStream, 0) {
		require.NoError(c.T, err)
		window = commit.Events[0].Fact.(*domain.LedgerRestored)
	}
	require.NotNil(c.T, window)
	require.NotZero(c.T, window.LostSince)
	require.Zero(c.T, value[int](c.Rig, `SELECT count(*) FROM jobledger.commits WHERE position > $1 AND position <= $2`, window.LostAfter, window.LostThrough),
		"positions of the lost window that were used again")

	c.mu.Lock()
	defer c.mu.Unlock()
	var acknowledged []uuid.UUID
	for _, jobs := range c.sent {
		acknowledged = append(acknowledged, jobs...)
	}
	lost := value[[]uuid.UUID](c.Rig, `SELECT ARRAY(SELECT unnest($1::uuid[]) EXCEPT SELECT id FROM jobledger.commits WHERE submission)`, acknowledged)
	for _, jobs := range c.sent {
		for i, job := range jobs {
			if job == uuid.Nil || !slices.Contains(lost, job) {
				continue
			}
			require.Greater(c.T, c.receipts[job], window.LostAfter, "a lost job's position")
			require.LessOrEqual(c.T, c.receipts[job], window.LostThrough, "a lost job's position")
			jobs[i] = uuid.Nil
			c.lost++
		}
	}
}

func TestANodeFindsWhatAFailoverLostWhetherItRanOrDiedWithThePrimary(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for _, dies := range []bool{true, false} {
		t.Run(fmt.Sprint("it dies: ", dies), func(t *testing.T) {
			t.Parallel()
			servers := pgtest.Replicated(t, pgtest.Asynchronous)
			// With this role alone it neither follows the log nor seals it.
			node := clustertest.Start(t, clustertest.Options{Database: servers.URL()}).AddNode("--roles", "api")
			servers.AwaitStandby()
			servers.CutReplication()
			receipt, err := node.Client.Submit(t.Context(), apiclient.Submission{Type: "step", Payload: clustertest.Payload("q 1")})
			require.NoError(t, err)
			if dies {
				node.Kill()
			}
			servers.Primary.Crash()
			servers.Promote()
			if !dies {
				assert.Contains(t, node.Wait().Stderr, "has to be restarted")
			}
			node.Revive()
			ready, why := node.Readiness()
			assert.False(t, ready)
			assert.Contains(t, why, "a node had seen them reach "+receipt.Position)
		})
	}
}
