package esdb_test

import (
	"context"
	"fmt"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// withoutLeaks fails if a goroutine that was started by run, however indirectly, outlives it.
// It goes by a label, so that other tests can run at the same time.
func withoutLeaks(t *testing.T, run func()) {
	label := uuid.NewString()
	labelled := func() (stacks []string) {
		var profile strings.Builder
		assert.NoError(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
		for stack := range strings.SplitSeq(profile.String(), "\n\n") {
			if strings.Contains(stack, label) {
				stacks = append(stacks, stack)
			}
		}
		return stacks
	}
	pprof.Do(t.Context(), pprof.Labels("test", label), func(context.Context) {
		require.NotEmpty(t, labelled(), "the profile does not show labels")
		run()
	})
	eventually(t, func(t *assert.CollectT) { assert.Empty(t, labelled()) })
}

// traffic keeps two nodes writing in every way, and one following, while fault runs. Fault gets
// a function that waits for every writer to move on. Nothing may be lost, doubled or reordered.
func traffic(t *testing.T, url string, fault func(progress func())) {
	db := database(t, pgtest.URL(t))
	withoutLeaks(t, func() {
		logs := []ledger.Log{open(t, db, url), open(t, db, url)}
		defer logs[0].Close()
		defer logs[1].Close()
		live := follow(t, logs[1], 0)
		defer live.stop()
		ways := []func(n int, last domain.Position) []ledger.Entry{
			func(int, domain.Position) []ledger.Entry { return ledgertest.Submissions("a", 2) },
			func(_ int, last domain.Position) []ledger.Entry {
				return []ledger.Entry{ledgertest.Conditional("a", last)}
			},
			func(n int, _ domain.Position) []ledger.Entry {
				return []ledger.Entry{ledgertest.Submission("a", key(fmt.Sprint(n)))}
			},
			func(int, domain.Position) []ledger.Entry {
				return []ledger.Entry{ledgertest.Submission("a"), ledgertest.Unit("a", "b"), ledgertest.Submission("b")}
			},
		}
		written, calls := make([][]ledger.Commit, len(ways)), make([]atomic.Int64, len(ways))
		var stopping atomic.Bool
		var writers sync.WaitGroup
		stop := func() { stopping.Store(true); writers.Wait() }
		defer stop()
		for w, way := range ways {
			writers.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), 2*ledgertest.Timeout)
				defer cancel()
				for n, last := 0, domain.Position(0); !stopping.Load(); n++ {
					entries := way(n, last)
					receipts, err := logs[w%2].Append(ctx, entries)
					if !assert.NoError(t, err) {
						return
					}
					for i, r := range receipts {
						last = r.Position
						assert.Equal(t, ledger.Receipt{Position: last}, r)
						written[w] = append(written[w], ledger.Commit{ID: entries[i].ID, Position: last})
					}
					calls[w].Add(1)
					time.Sleep(20 * time.Millisecond) // a pace, to spare the processor
				}
			})
		}
		progress := func() {
			for w := range calls {
				before := calls[w].Load()
				eventually(t, func(t *assert.CollectT) { assert.GreaterOrEqual(t, calls[w].Load(), before+2) })
			}
		}
		progress()
		fault(progress)
		progress()
		stop()

		followed, positions := live.until(head(t, logs[0])), map[uuid.UUID]domain.Position{}
		for _, c := range followed {
			positions[c.ID] = c.Position
			_, err := c.Decode()
			assert.NoError(t, err)
		}
		total := 0
		for _, commits := range written {
			total += len(commits)
			for i, c := range commits {
				assert.Equal(t, c.Position, positions[c.ID])
				assert.Greater(t, c.Position, commits[max(i-1, 0)].Position-1)
			}
		}
		assert.Len(t, followed, total)
		fresh := open(t, db, url)
		defer fresh.Close()
		assert.Equal(t, followed, everything(t, fresh))
	})
}

func TestATenSecondOutageLosesNothing(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	proxy, url := esdbtest.Proxy(t, esdbtest.URL(t))
	traffic(t, url, func(func()) {
		proxy.Refuse()
		time.Sleep(10 * time.Second)
		proxy.Restore()
	})
}

func TestBrokenConnectionsLoseNothing(t *testing.T) {
	t.Parallel()
	proxy, url := esdbtest.Proxy(t, esdbtest.URL(t))
	traffic(t, url, func(progress func()) {
		for range 3 {
			proxy.Cut()
			progress()
		}
	})
}

func TestADroppedSubscriptionResumesEvenWithinACommit(t *testing.T) {
	t.Parallel()
	server := esdbtest.Start(t, esdbtest.Options{})
	traffic(t, server.URL(), func(func()) {
		server.DropSubscriptions()
		for n := 1; n <= 6; n++ {
			server.DropSubscriptionAfter(n)
			eventually(t, func(t *assert.CollectT) { assert.Zero(t, server.PendingFaults()) })
		}
	})
}

func TestAChangeOfLeaderLosesNothing(t *testing.T) {
	t.Parallel()
	for name, url := range map[string]func(*esdbtest.Server) string{
		"by gossip":   (*esdbtest.Server).URL,
		"by redirect": func(s *esdbtest.Server) string { return s.NodeURL(2) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := esdbtest.Start(t, esdbtest.Options{Nodes: 3})
			traffic(t, url(server), func(func()) {
				server.TimeOut(esdbtest.Written)
				server.Elect(1)
			})
		})
	}
}

func TestAnAppendThatTimedOutIsWrittenOnce(t *testing.T) {
	t.Parallel()
	server := esdbtest.Start(t, esdbtest.Options{})
	traffic(t, server.URL(), func(progress func()) {
		for range 5 {
			server.TimeOut(esdbtest.Written, esdbtest.Lost, esdbtest.Written, esdbtest.Written, esdbtest.Written)
			progress()
		}
		assert.Zero(t, server.PendingFaults())
	})
}

func TestCallsEndWithTheirContextWhileTheServerIsSilent(t *testing.T) {
	t.Parallel()
	db := database(t, pgtest.URL(t))
	proxy, url := esdbtest.Proxy(t, esdbtest.URL(t))
	withoutLeaks(t, func() {
		log := open(t, db, url+"&gossipTimeout=600")
		proxy.Freeze()
		proxy.Cut()
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		var callers sync.WaitGroup
		for range 8 {
			callers.Go(func() {
				_, err := log.Head(ctx)
				assert.ErrorIs(t, err, context.DeadlineExceeded)
			})
		}
		callers.Wait()
		// Closing during a call would make the client panic.
		callers.Go(func() {
			_, err := log.Append(t.Context(), ledgertest.Submissions("a", 1))
			assert.ErrorIs(t, err, ledger.ErrClosed)
			proxy.Refuse()
		})
		log.Close()
		callers.Wait()
	})
}

// dieAtUnit has a writer die once it has appended a packet's unit, and then opens the log anew.
func dieAtUnit(t *testing.T, packet []ledger.Entry, unit ledger.Entry) (ledger.Database, ledger.Log) {
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
	proxy, url := esdbtest.Proxy(t, server.URL())
	dying := open(t, db, url)
	server.BeforeAppend(func(stream string) {
		if stream == unit.Stream {
			proxy.Refuse() // the unit is written, but its writer never hears of that
		}
	})
	ended := make(chan error)
	go func() {
		_, err := dying.Append(t.Context(), packet)
		ended <- err
	}()
	eventually(t, func(t *assert.CollectT) { assert.Len(t, server.Events("unit-"), 1) })
	dying.Close()
	require.ErrorIs(t, <-ended, ledger.ErrClosed)
	return db, open(t, db, server.URL())
}

func TestAnotherNodeCompletesAPacketAndKeepsItsOrder(t *testing.T) {
	t.Parallel()
	packet := []ledger.Entry{
		ledgertest.Submission("a", key("k")), ledgertest.Submission("c"), ledgertest.Unit("a", "b"),
		ledgertest.Submission("b"), ledgertest.Submission("a"),
	}
	db, log := dieAtUnit(t, packet, packet[2])
	later := ledgertest.Submission("b")
	write(t, log, later)
	receipts, err := log.Append(t.Context(), []ledger.Entry{ledgertest.Submission("a", key("k"))})
	require.NoError(t, err)
	assert.Equal(t, packet[0].Events[0].Job, receipts[0].DuplicateOf)
	eventually(t, func(t *assert.CollectT) {
		var left int
		require.NoError(t, db.Pool.QueryRow(context.Background(), `SELECT count(*) FROM jobledger.esdb_outbox`).Scan(&left))
		assert.Zero(t, left)
	})
	assert.Len(t, everything(t, log), len(packet)+1)
	assert.Equal(t, []uuid.UUID{packet[0].ID, packet[4].ID}, ids(ledgertest.ReadQueue(t, log, "a")))
	assert.Equal(t, []uuid.UUID{packet[3].ID, later.ID}, ids(ledgertest.ReadQueue(t, log, "b")))
}

func TestWhatADeadWriterStagedCanBeCompletedAtOnce(t *testing.T) {
	t.Parallel()
	packet := []ledger.Entry{ledgertest.Submission("a", key("k")), ledgertest.Unit("a", "b"), ledgertest.Submission("b")}
	_, log := dieAtUnit(t, packet, packet[1])
	require.NoError(t, log.(ledger.Stager).CompleteStaged(t.Context(), 0))
	assert.Equal(t, []uuid.UUID{packet[0].ID, packet[1].ID, packet[2].ID}, ids(everything(t, log)))
}

func TestALostReplyOfTheOutboxDoublesNothing(t *testing.T) {
	t.Parallel()
	proxy, url := pgtest.Proxy(t, pgtest.URL(t))
	log, entry := open(t, database(t, url), esdbtest.URL(t)), ledgertest.Submission("marked", key("k"))
	dropped := proxy.DropReply(entry.Stream)
	write(t, log, entry)
	<-dropped
	assert.Equal(t, []uuid.UUID{entry.ID}, ids(everything(t, log)))
}

func TestAProducerThatWinsEveryRaceDoesNotStarveAConditionalWriter(t *testing.T) {
	t.Parallel()
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
	executor, producer := open(t, db, server.URL()), open(t, db, server.URL())
	// While an append of the executor is under way, the producer gets ample time to come first.
	var producing atomic.Bool
	var races atomic.Int64
	server.BeforeAppend(func(string) {
		if producing.CompareAndSwap(false, true) {
			defer producing.Store(false)
			timeout := time.Second
			if races.Load() == 0 {
				timeout = ledgertest.Timeout
			}
			ctx, cancel := context.WithTimeout(t.Context(), timeout)
			defer cancel()
			if _, err := producer.Append(ctx, ledgertest.Submissions("a", 1)); err == nil {
				races.Add(1)
			}
		}
	})
	write(t, executor, ledgertest.Conditional("a", 0))
	server.BeforeAppend(nil)
	assert.Positive(t, races.Load())
	assert.Less(t, races.Load(), int64(10))
	write(t, producer, ledgertest.Submission("a"))
}
