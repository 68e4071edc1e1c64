//go:build unix

package faulttest_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jobledger/jobledger/internal/nettest"
	"github.com/jobledger/jobledger/internal/pgtest"
)

var (
	chaosJobs   = flag.Int("chaos.jobs", 2000, "how many jobs the chaos run submits")
	chaosFaults = flag.Int("chaos.faults", 5, "how many faults it causes")
	chaosSeed   = flag.Uint64("chaos.seed", 1, "what decides their order, victims and lengths")
)

// chaos is a load with all that can be broken under it.
type chaos struct {
	*load
	server  *pgtest.Server
	proxies []*nettest.Proxy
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
		c.proxies[node].Refuse()
		time.Sleep(length / 4)
		c.proxies[node].Restore()
	}},
	{"partition", func(c *chaos, node int, length time.Duration) {
		c.proxies[node].Freeze()
		time.Sleep(length)
		c.proxies[node].Restore()
	}},
	{"PostgreSQL crash", func(c *chaos, _ int, length time.Duration) {
		c.server.Crash()
		time.Sleep(length / 4)
		c.server.Restart()
		c.DB.Reset()
	}},
}

func TestChaosLosesReordersAndDoublesNothing(t *testing.T) {
	t.Parallel()
	c := &chaos{server: pgtest.Private(t, nil)}
	var urls []string
	for range 3 {
		proxy, url := pgtest.Proxy(t, c.server.URL())
		c.proxies, urls = append(c.proxies, proxy), append(urls, url)
	}
	c.load = startLoad(t, newRig(t, c.server.URL()), *chaosJobs, urls...)

	random, began := rand.New(rand.NewPCG(*chaosSeed, 0)), time.Now()
	share := *chaosJobs / (*chaosFaults + 1)
	var deck []int // so that every kind has its turn
	c.allow(share)
	for i := range *chaosFaults {
		if len(deck) == 0 {
			deck = random.Perm(len(faults))
		}
		next, node := faults[deck[0]], random.IntN(len(urls))
		length := loadLease/4 + time.Duration(random.Int64N(int64(loadLease*3/2)))
		deck = deck[1:]

		// Each fault comes just after more jobs have been let in, so that it meets producers and processors at work.
		c.awaitEffects(i * share)
		done := c.effects()
		c.allow((i + 2) * share)
		c.awaitEffects(done + 1 + random.IntN(share/8+1))
		t.Logf("%5.1f s, %d effects: %s (node-%d, %v)", time.Since(began).Seconds(), c.effects(), next.name, node+1, length.Round(time.Millisecond))
		next.strike(c, node, length)
	}
	c.finish(*chaosJobs)
	t.Logf("seed %d: %d faults in %.0f s", *chaosSeed, *chaosFaults, time.Since(began).Seconds())
}
