//go:build unix

package faulttest_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

var (
	chaosJobs   = flag.Int("chaos.jobs", 2000, "how many jobs the chaos run submits")
	chaosFaults = flag.Int("chaos.faults", 7, "how many faults it causes")
	chaosSeed   = flag.Uint64("chaos.seed", 1, "what decides their order, victims and lengths")
)

// chaos is a load with all that can be broken under it.
type chaos struct {
	*load
	servers *pgtest.Pair
	proxies []map[*pgtest.Server]*nettest.Proxy // by node
	random  *rand.Rand
	share   int // of the jobs, for each fault
}

func (c *chaos) network(node int, change func(*nettest.Proxy)) {
	for _, proxy := range c.proxies[node] {
		change(proxy)
	}
}

// A fault strikes, lasts for a while and is undone. It does not wait for the cluster to recover.
type fault struct {
	name   string
	strike func(c *chaos, node int, length time.Duration)
}

var faults = []fault{
	{"SIGKILL", func(c *chaos, node int, length time.Duration) {
		c.cluster.Nodes[node].Kill()
		time.Sleep(length / 4)
		c.restart(node)
	}},
	{"SIGSTOP", func(c *chaos, node int, length time.Duration) {
		c.cluster.Nodes[node].Freeze()
		time.Sleep(length)
		c.cluster.Nodes[node].Thaw()
	}},
	{"cut connections", func(c *chaos, node int, length time.Duration) {
		c.network(node, (*nettest.Proxy).Refuse)
		time.Sleep(length / 4)
		c.network(node, (*nettest.Proxy).Restore)
	}},
	{"partition", func(c *chaos, node int, length time.Duration) {
		c.network(node, (*nettest.Proxy).Freeze)
		time.Sleep(length)
		c.network(node, (*nettest.Proxy).Restore)
	}},
	{"PostgreSQL crash", func(c *chaos, _ int, length time.Duration) {
		c.servers.Primary.Crash()
		time.Sleep(length / 4)
		c.servers.Primary.Restart()
		c.DB.Reset()
	}},
}

// failovers lose nothing if the standby is synchronous.
var failovers = []fault{
	{"failover", func(c *chaos, _ int, length time.Duration) {
		c.servers.AwaitStandby()
		c.servers.Primary.Crash()
		time.Sleep(length / 4)
		c.servers.Promote()
		c.servers.Rejoin()
		c.DB.Reset()
	}},
	{"failover from a primary that hangs", func(c *chaos, _ int, length time.Duration) {
		c.servers.AwaitStandby()
		old := c.servers.Primary
		for _, proxies := range c.proxies {
			proxies[old].Freeze()
		}
		c.servers.Promote()
		time.Sleep(length)
		c.servers.Rejoin()
		for _, proxies := range c.proxies {
			proxies[old].Restore()
		}
		c.DB.Reset()
	}},
}

// startChaos starts three nodes whose URLs name a primary and its standby.
func startChaos(t *testing.T, replication pgtest.Replication) *chaos {
	c := &chaos{servers: pgtest.Replicated(t, replication), random: rand.New(rand.NewPCG(*chaosSeed, 0))}
	var urls []string
	for range 3 {
		first, firstURL := pgtest.Proxy(t, c.servers.Primary.URL())
		second, secondURL := pgtest.Proxy(t, c.servers.Standby.URL())
		c.proxies = append(c.proxies, map[*pgtest.Server]*nettest.Proxy{c.servers.Primary: first, c.servers.Standby: second})
		urls = append(urls, pgtest.Hosts(t, firstURL, secondURL))
	}
	c.load = startLoad(t, newRig(t, c.servers.URL()+"&target_session_attrs=read-write"), *chaosJobs, urls...)
	return c
}

// run spreads faults evenly over the jobs, and then checks these.
func (c *chaos) run(plan []fault) {
	began := time.Now()
	c.share = *chaosJobs / (len(plan) + 1)
	c.allow(c.share)
	for i, next := range plan {
		node := c.random.IntN(len(c.proxies))
		length := loadLease/4 + time.Duration(c.random.Int64N(int64(loadLease*3/2)))

		// Each fault comes just after more jobs have been let in, so that it meets producers and processors at work.
		c.awaitEffects(i * c.share)
		done := c.effects()
		c.allow((i+1)*c.share + c.share/2)
		c.awaitEffects(done + 1 + c.random.IntN(c.share/8+1))
		c.T.Logf("%5.1f s, %d effects: %s (node-%d, %v)", time.Since(began).Seconds(), c.effects(), next.name, node+1, length.Round(time.Millisecond))
		c.allow((i+1)*c.share + c.share*3/4)
		next.strike(c, node, length)
		c.allow((i + 2) * c.share)
	}
	c.finish(*chaosJobs)
	c.T.Logf("seed %d: %d faults in %.0f s", *chaosSeed, len(plan), time.Since(began).Seconds())
}

// deal gives faults in a random order in which every kind has its turn.
func (c *chaos) deal(kinds []fault, count int) (plan []fault) {
	for len(plan) < count {
		for _, kind := range c.random.Perm(len(kinds)) {
			plan = append(plan, kinds[kind])
		}
	}
	return plan[:count]
}

func TestChaosLosesReordersAndDoublesNothing(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	c := startChaos(t, pgtest.Synchronous)
	c.run(c.deal(slices.Concat(faults, failovers), *chaosFaults))
	assert.Zero(t, value[int](c.Rig, `SELECT count(*) FROM jobledger.restores`), "losses on record")
}
