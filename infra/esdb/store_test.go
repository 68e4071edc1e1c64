package esdb_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestAQueueIsOneReadableStreamWithAnEventPerTransition(t *testing.T) {
	t.Parallel()
	server := esdbtest.Start(t, esdbtest.Options{})
	log, created := open(t, database(t, pgtest.URL(t)), server.URL()), ledgertest.Submission("4711")
	created.Payload = []byte("<IDOC/>")
	write(t, log, created)
	position := write(t, log, ledgertest.Conditional("4711", 0))
	var types []string
	events := server.Events("queue-")
	for _, e := range events {
		types = append(types, e.Type)
		assert.Equal(t, "queue-4711", e.Stream)
		assert.Equal(t, "application/json", e.ContentType)
		assert.True(t, json.Valid(e.Data) && json.Valid(e.Metadata))
	}
	require.Equal(t, []string{"JobCreated", "JobQueued", "JobDispatched"}, types)
	assert.Contains(t, string(events[0].Data), `"job":"`+created.Events[0].Job.String())
	assert.Contains(t, string(events[0].Metadata), `"payload":"PElET0MvPg=="`)
	assert.EqualValues(t, events[2].Position, position)
}

func TestEventsOfOthersAreNoPartOfTheLog(t *testing.T) {
	t.Parallel()
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
	log, neighbour := open(t, db, server.URL()), open(t, database(t, pgtest.URL(t)), server.URL()+"&namespace=other")
	entries := []ledger.Entry{ledgertest.Conditional("a", 0), ledgertest.Submission("a")}
	position := write(t, log, entries[0])
	write(t, neighbour, ledgertest.Submission("a"))
	for _, stream := range slices.Repeat([]string{"queue-a", "orders-1", "$stats-0.0.0.0:2113"}, 10) {
		server.Write(stream, "Foreign", `{}`)
	}
	other := open(t, db, server.URL())
	assert.Equal(t, position, head(t, other))
	receipts, err := other.Append(t.Context(), []ledger.Entry{ledgertest.Conditional("a", 0), entries[1]})
	require.NoError(t, err)
	assert.Equal(t, ledger.Receipt{Position: position, Conflict: true}, receipts[0])
	for _, commits := range [][]ledger.Commit{everything(t, log), ledgertest.ReadQueue(t, log, "a")} {
		require.Len(t, commits, 2)
		assert.Equal(t, entries[1].ID, commits[1].ID)
	}
	assert.Len(t, everything(t, neighbour), 1)
	assert.Len(t, server.Events("other.queue-a"), 1)
}

func TestAnIdleLedgerWritesNothing(t *testing.T) {
	t.Parallel()
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
	log := open(t, db, server.URL())
	position := write(t, log, ledgertest.Submission("a", key("k")))
	saved := func() (version string, position domain.Position) {
		assert.NoError(t, db.Pool.QueryRow(t.Context(), `SELECT xmin::text, position FROM jobledger.esdb_store`).Scan(&version, &position))
		return version, position
	}
	eventually(t, func(t *assert.CollectT) {
		_, got := saved()
		assert.Equal(t, position, got)
	})
	version, _ := saved()
	events := len(server.Events(""))
	follow(t, open(t, db, server.URL()), 0).until(head(t, log))
	time.Sleep(2500 * time.Millisecond) // longer than any of the adapter's periods but the sweep's
	after, _ := saved()
	assert.Equal(t, version, after)
	assert.Len(t, server.Events(""), events)
}

func TestAScavengeChangesNoAnswer(t *testing.T) {
	t.Parallel()
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
	log := open(t, db, server.URL())
	server.Write("$$queue-a", "$metadata", `{"$acl":{"$r":"auditors"}}`)
	var refs []ledger.Ref
	for _, queue := range []string{"a", "b", "a", "c", "a", "b"} {
		entry := ledgertest.Conditional(queue, head(t, log))
		refs = append(refs, ledger.Ref{Stream: entry.Stream, Position: write(t, log, entry)})
	}
	require.NoError(t, log.Drop(t.Context(), []ledger.Cut{{Stream: "queue-a", Before: refs[4].Position}, {Stream: "queue-b", Before: 1 << 60}}))
	check := func() {
		for _, reader := range []ledger.Log{log, open(t, db, server.URL())} {
			assert.Equal(t, refs[5].Position, head(t, reader))
			for _, after := range []domain.Position{0, refs[0].Position, refs[1].Position + 7} {
				commits := follow(t, reader, after).until(refs[5].Position)
				require.Len(t, commits, 2)
				assert.Equal(t, []domain.Position{refs[3].Position, refs[4].Position}, []domain.Position{commits[0].Position, commits[1].Position})
			}
			loaded, err := reader.Load(t.Context(), refs)
			require.NoError(t, err)
			for i := range loaded {
				assert.Equal(t, i == 3 || i == 4, loaded[i].Position != 0, "commit %d", i)
			}
			assert.Len(t, ledgertest.ReadQueue(t, reader, "a"), 1)
			assert.Empty(t, ledgertest.ReadQueue(t, reader, "b"))
		}
	}
	check()
	require.Len(t, server.Events("queue-"), 12)
	server.Scavenge()
	require.Len(t, server.Events("queue-"), 5)
	check()
	assert.Contains(t, string(server.Events("$$queue-a")[0].Data), `"$acl":{"$r":"auditors"},"$tb":4`)

	other := open(t, db, server.URL())
	write(t, other, ledgertest.Conditional("b", refs[5].Position))
	assert.Len(t, everything(t, other), 3)
}

func TestAnotherNodeCompletesADrop(t *testing.T) {
	t.Parallel()
	db, url := database(t, pgtest.URL(t)), esdbtest.URL(t)
	log := open(t, db, url)
	write(t, log, ledgertest.Submission("a"))
	write(t, log, ledgertest.Submission("a"))
	_, err := db.Pool.Exec(t.Context(), `INSERT INTO jobledger.esdb_cuts VALUES ('queue-a', 1, false)`)
	require.NoError(t, err)
	eventually(t, func(c *assert.CollectT) {
		commits, err := log.ReadStream(t.Context(), "queue-a", 0, 10)
		require.NoError(c, err)
		assert.Len(c, commits, 1)
	})
}

func TestTimeNeverGoesBackwardsAndIsTheSameOnEveryRead(t *testing.T) {
	t.Parallel()
	db, server := database(t, pgtest.URL(t)), esdbtest.Start(t, esdbtest.Options{})
	log := open(t, db, server.URL())
	outbox := write(t, log, ledgertest.Submission("ahead"))
	for _, shift := range []time.Duration{-time.Hour, 0, 2 * time.Hour, -time.Minute} {
		server.ShiftClock(shift)
		write(t, log, ledgertest.Submission("a"))
	}
	all := everything(t, log)
	assert.True(t, slices.IsSortedFunc(all, func(a, b ledger.Commit) int { return a.At.Compare(b.At) }))
	assert.WithinDuration(t, all[0].At.Add(time.Hour), all[4].At, 10*time.Minute)
	require.NoError(t, log.Drop(t.Context(), []ledger.Cut{{Stream: "queue-ahead", Before: outbox + 1}}))
	server.Scavenge()
	for _, reader := range []ledger.Log{log, open(t, db, server.URL())} {
		assert.Equal(t, all[1:], everything(t, reader))
		assert.Equal(t, all[1:], ledgertest.ReadQueue(t, reader, "a"))
		loaded, err := reader.Load(t.Context(), []ledger.Ref{{Stream: "queue-a", Position: all[2].Position}})
		require.NoError(t, err)
		assert.Equal(t, all[2], loaded[0].Commit)
	}
}

func TestALongStreamIsReadFromAnyPosition(t *testing.T) {
	t.Parallel()
	log := open(t, database(t, pgtest.URL(t)), esdbtest.URL(t))
	entries := ledgertest.Submissions("a", 40)
	for i := range entries {
		entries[i].Events = slices.Repeat(entries[i].Events, 1+i%4)
	}
	receipts, err := log.Append(t.Context(), entries)
	require.NoError(t, err)
	require.NoError(t, log.Drop(t.Context(), []ledger.Cut{{Stream: "queue-a", Before: receipts[7].Position}}))
	for i, receipt := range receipts {
		commits, err := log.ReadStream(t.Context(), "queue-a", receipt.Position-1, 1)
		require.NoError(t, err)
		require.Len(t, commits, 1)
		assert.Equal(t, entries[max(i, 7)].ID, commits[0].ID)
	}
}

func TestTheLargestCommitsFitAndLargerOnesAreRefused(t *testing.T) {
	t.Parallel()
	log := open(t, database(t, pgtest.URL(t)), esdbtest.URL(t))
	large := ledgertest.Submissions("a", 3)
	for i := range large {
		large[i].Payload, large[i].Events[0].Reason = make([]byte, ledger.MaxInlinePayload), strings.Repeat("x", ledger.MaxRecordsBytes-1000)
	}
	_, err := log.Append(t.Context(), large)
	require.NoError(t, err)

	many := ledgertest.Submission("a")
	many.Events = slices.Repeat([]domain.Event{{Fact: &domain.JobQueued{}}}, 12_000)
	_, err = log.Append(t.Context(), []ledger.Entry{ledgertest.Submission("b"), many})
	assert.ErrorContains(t, err, "the limit is 1000000")
	for _, stream := range []string{"$settings", "jobledger-identity"} {
		_, err = log.Append(t.Context(), []ledger.Entry{ledgertest.Request(stream)})
		assert.ErrorContains(t, err, "reserved")
	}
	assert.Len(t, everything(t, log), 3)
}
