//go:build unix

package faulttest_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

const (
	loadLease      = 2 * time.Second
	producers      = 8
	queuesEach     = 12
	jobsPerPacket  = 10
	queuesInPacket = 3
)

// load is node processes, producers that send them steps, and an operator who restarts what gets blacklisted.
type load struct {
	*systemtest.Rig
	cluster *clustertest.Cluster
	journal string
	clients []atomic.Pointer[apiclient.Client]

	sending          sync.WaitGroup
	allowed, claimed atomic.Int64 // jobs that may be sent by now, and that producers have taken on
	resent, repeats  atomic.Int64 // packets sent again, and those of them that had arrived
	mu               sync.Mutex
	sent             map[string][]uuid.UUID // a job that a failover has lost is uuid.Nil
	receipts         map[uuid.UUID]domain.Position
	lost             int

	operator  *app.System
	restarted int64
	looked    time.Time
}

// startLoad starts a node on each URL, and producers of that many jobs in all, which wait for allow.
func startLoad(t *testing.T, rig *systemtest.Rig, jobs int, urls ...string) *load {
	l := &load{
		Rig: rig, journal: clustertest.File(t, "journal", ""), sent: map[string][]uuid.UUID{}, receipts: map[uuid.UUID]domain.Position{},
		clients: make([]atomic.Pointer[apiclient.Client], len(urls)),
	}
	l.cluster = clustertest.Start(t, clustertest.Options{
		Database: rig.Options.URL, Config: fmt.Sprint("lease: ", loadLease), Env: []string{journalVariable + "=" + l.journal},
	})
	for i, url := range urls {
		l.clients[i].Store(l.cluster.AddNode("--database", url).Client)
	}
	l.cluster.AwaitSlots()
	l.operator = l.Client()
	for producer := range producers {
		l.sending.Go(func() { l.produce(t.Context(), producer, int64(jobs)) })
	}
	t.Cleanup(l.sending.Wait)
	return l
}

func (l *load) allow(jobs int) { l.allowed.Store(int64(jobs)) }

func (l *load) restart(node int) {
	l.cluster.Nodes[node].Restart()
	l.clients[node].Store(l.cluster.Nodes[node].Client)
}

// produce sends one packet at a time to queues of its own, so their order is known.
func (l *load) produce(ctx context.Context, producer int, total int64) {
	numbers := map[string]int{}
	for packet := 0; ; packet++ {
		first := l.claimed.Add(jobsPerPacket) - jobsPerPacket
		if first >= total {
			return
		}
		for first >= l.allowed.Load() {
			if retry.Sleep(ctx, 5*time.Millisecond) != nil {
				return
			}
		}
		var queues []string
		var text string
		for i := range int(min(jobsPerPacket, total-first)) {
			queue := fmt.Sprintf("q-%d-%d", producer, (packet+i%queuesInPacket)%queuesEach)
			numbers[queue]++
			queues, text = append(queues, queue), text+fmt.Sprintln(queue, numbers[queue])
		}
		ids, position := l.deliver(ctx, text, fmt.Sprint("packet ", packet), producer+packet)
		if ctx.Err() != nil || !assert.Len(l.T, ids, len(queues)) {
			return
		}
		l.mu.Lock()
		for i, queue := range queues {
			l.sent[queue] = append(l.sent[queue], ids[i])
			l.receipts[ids[i]] = position
		}
		l.mu.Unlock()
	}
}

// deliver tries one node after another until one acknowledges the packet.
func (l *load) deliver(ctx context.Context, text, key string, node int) (ids []uuid.UUID, position domain.Position) {
	for ; ctx.Err() == nil; node++ {
		try, cancel := context.WithTimeout(ctx, loadLease)
		receipt, err := l.clients[node%len(l.clients)].Load().Submit(try, apiclient.Submission{Type: "step", Payload: clustertest.Payload(text), Key: key})
		cancel()
		if err != nil {
			l.resent.Add(1)
			_ = retry.Sleep(ctx, 20*time.Millisecond) // the loop's condition sees ctx end
			continue
		}
		for _, job := range receipt.Jobs {
			ids = append(ids, uuid.MustParse(job.ID))
		}
		if receipt.Jobs[0].Duplicate {
			l.repeats.Add(1)
		}
		number, err := strconv.ParseUint(receipt.Position, 10, 64)
		assert.NoError(l.T, err)
		return ids, domain.Position(number)
	}
	return nil, 0
}

// effects counts lost jobs too, since they will never have one.
func (l *load) effects() int { return l.lost + value[int](l.Rig, `SELECT count(*) FROM effects`) }

func (l *load) awaitEffects(count int) {
	clustertest.Await(l.T, fmt.Sprint(count, " effects"), func() bool {
		l.tend()
		time.Sleep(time.Duration(count) * time.Microsecond) // counting gets dearer
		return l.effects() >= count
	})
}

// tend restarts blacklisted jobs: one that happens to run whenever its node is killed looks like the cause.
func (l *load) tend() {
	if time.Since(l.looked) < time.Second {
		return
	}
	l.looked = time.Now()
	for _, node := range l.cluster.Nodes {
		require.True(l.T, node.Running(), "%s ended by itself", node.Name)
	}
	ctx, cancel := context.WithTimeout(l.T.Context(), loadLease)
	defer cancel()
	// After a crash the first calls meet dead connections; the next look makes up for them.
	blocked, _ := l.operator.Reads.Jobs(ctx, domain.JobFilter{States: []domain.State{domain.Failed, domain.Blacklisted}}, query.Paging{First: 100})
	for _, job := range blocked.Items {
		require.Equal(l.T, domain.Blacklisted, job.State, "a fault was held against a job: %s", job.Error)
		outcome, _ := l.operator.Commands.Restart(ctx, commands.Order{Request: systemtest.Operator, Selection: domain.Selection{IDs: []uuid.UUID{job.ID}}})
		l.restarted += outcome.Changed
	}
}

// finish lets all jobs run, and checks their effects and the read model.
func (l *load) finish(jobs int) {
	l.allow(jobs)
	l.awaitEffects(jobs)
	clustertest.Await(l.T, "all jobs to be recorded as successes", func() bool {
		l.tend()
		count, err := l.operator.Reads.CountJobs(l.T.Context(), domain.JobFilter{Type: "step", States: []domain.State{domain.Succeeded}})
		return err == nil && count >= int64(jobs-l.lost)
	})
	l.sending.Wait()
	created, err := l.operator.Reads.CountJobs(l.T.Context(), domain.JobFilter{Type: "step"})
	require.NoError(l.T, err)
	require.EqualValues(l.T, jobs-l.lost, created, "the jobs that were made")
	requireEffects(l.Rig, l.sent)
	l.requireFollowUps(jobs - l.lost)
	if l.lost > 0 { // a receiver has then seen jobs that are lost, and again those whose outcomes were
		l.T.Logf("%d jobs, of which %d were lost and lie in a recorded window", jobs, l.lost)
		return
	}
	calls, late := l.requireJournal()
	l.T.Logf("%d jobs in %d queues; %d calls of the processor, of which %d came late; %d blacklisted and restarted; %d packets sent again, of which %d had arrived",
		jobs, len(l.sent), calls, late, l.restarted, l.resent.Load(), l.repeats.Load())
}

// requireJournal plays a receiver outside the database that refuses old fences. It must see every step, in order.
func (l *load) requireJournal() (calls, late int) {
	journal, err := os.ReadFile(l.journal)
	require.NoError(l.T, err)
	fences, numbers := map[string]uint64{}, map[string]int{}
	for line := range strings.Lines(string(journal)) {
		var queue string
		var number int
		var fence uint64
		_, err := fmt.Sscan(line, &queue, &number, &fence)
		require.NoError(l.T, err, line)
		if calls++; fence < fences[queue] {
			late++
			continue
		}
		require.Contains(l.T, []int{numbers[queue], numbers[queue] + 1}, number, "a receiver saw %s out of order", queue)
		fences[queue], numbers[queue] = fence, number
	}
	for queue, jobs := range l.sent {
		require.Equal(l.T, len(jobs), numbers[queue], "the last step of %s that a receiver saw", queue)
	}
	return calls, late
}
