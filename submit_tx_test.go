package jobledger_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// lines takes each line of a payload as a job, whose queue is its first letter.
type lines struct{ processors.Func }

func (lines) Split(p processors.Payload) (parts []processors.Part, _ error) {
	for line := range strings.FieldsSeq(string(p.Data)) {
		if line == "bad" {
			return nil, errors.New("a line is bad")
		}
		parts = append(parts, processors.Part{Payload: processors.Payload{Data: []byte(line)}, Queue: line[:1]})
	}
	return parts, nil
}

type outboxRig struct {
	*systemtest.Rig
	mu  sync.Mutex
	ran []string
}

func withOutbox(rig *systemtest.Rig) *outboxRig {
	r := &outboxRig{Rig: rig}
	rig.Options.Types = []processors.Type{{Name: "line", Processor: lines{func(_ context.Context, job *processors.Job) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.ran = append(r.ran, string(job.Payload.Data))
		return nil
	}}}}
	return r
}

func (r *outboxRig) client(more ...processors.Type) *jobledger.Client {
	opts := jobledger.Options{DatabaseURL: r.Options.URL, Types: append(more, r.Options.Types...), Logger: r.Options.Logger}
	if r.Options.Ledger != nil {
		opts.Ledger = r.Options.Ledger
	}
	client, err := jobledger.Open(r.T.Context(), opts)
	require.NoError(r.T, err)
	r.T.Cleanup(client.Close)
	return client
}

func (r *outboxRig) begin() pgx.Tx {
	tx, err := r.DB.Begin(r.T.Context())
	require.NoError(r.T, err)
	r.T.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	return tx
}

func (r *outboxRig) sql(call string, args ...any) (id uuid.UUID) {
	r.T.Helper()
	require.NoError(r.T, r.DB.QueryRow(r.T.Context(), "SELECT jobledger.submit("+call+")", args...).Scan(&id))
	return id
}

func (r *outboxRig) awaitEmpty() {
	r.Eventually(func(t *assert.CollectT) {
		var waiting int
		assert.NoError(t, r.DB.QueryRow(r.T.Context(), `SELECT count(*) FROM jobledger.outbox`).Scan(&waiting))
		assert.Zero(t, waiting)
	})
}

func (r *outboxRig) requireRan(want ...string) {
	r.T.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	require.Equal(r.T, want, r.ran)
}

func (r *outboxRig) created(queue string) (ids []uuid.UUID) {
	for commit, err := range ledger.Stream(r.T.Context(), r.Client().Log, domain.QueueStream(queue), 0) {
		require.NoError(r.T, err)
		if _, created := commit.Events[0].Fact.(*domain.JobCreated); created {
			ids = append(ids, commit.Events[0].Job)
		}
	}
	return ids
}

func line(text string) jobledger.Job { return jobledger.Job{Type: "line", Payload: []byte(text)} }

func TestAnOpenTransactionHoldsUpNobodyAndIsNotMissed(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		r, ctx := withOutbox(rig), t.Context()
		client := r.client(processors.Type{Name: "known only here"})
		r.Start(app.NodeOptions{Name: "a"})

		slow, undone := r.begin(), r.begin()
		_, err := client.SubmitTx(ctx, slow, line("q-unused"), line("bad"))
		require.ErrorContains(t, err, "job 2 of 2: a line is bad")
		_, err = client.SubmitTx(ctx, slow, jobledger.Job{Type: "line", Payload: []byte("q"), DependsOn: []uuid.UUID{uuid.New()}})
		require.ErrorContains(t, err, "does not exist")
		packet, err := client.SubmitTx(ctx, slow, line("q3 q4"))
		require.NoError(t, err)
		require.Equal(t, "q", packet[1].Queue)
		last, err := client.SubmitTx(ctx, slow,
			jobledger.Job{Type: "line", Payload: []byte("z5"), DependsOn: []uuid.UUID{packet[1].ID}, RunAt: time.Now().Add(time.Hour)},
			jobledger.Job{Type: "known only here"})
		require.NoError(t, err)
		_, err = client.SubmitTx(ctx, undone, line("q-never"))
		require.NoError(t, err)

		// A row with a higher number is consumed while the lower ones are not yet visible.
		first := r.sql(`'line', 'q1'`)
		r.Await(domain.Succeeded, first)
		second := r.Submit(systemtest.Job("line", "q2"))[0]
		r.Await(domain.Succeeded, second)
		require.NoError(t, undone.Rollback(ctx))
		require.NoError(t, slow.Commit(ctx))
		r.Await(domain.Succeeded, packet[0].ID, packet[1].ID)
		r.awaitEmpty()
		require.Equal(t, []uuid.UUID{first, second, packet[0].ID, packet[1].ID}, r.created("q"))
		require.Equal(t, []uuid.UUID{last[1].ID}, r.created(last[1].Queue))
		require.Equal(t, []uuid.UUID{packet[1].ID}, r.Events(domain.QueueStream("z"), last[0].ID)[0].Fact.(*domain.JobCreated).DependsOn)
		r.requireRan("q1", "q2", "q3", "q4")
	})
}

// dying loses the answers to its first appends, as a relay that dies before it deletes its rows does.
type dying struct {
	ledger.Log
	deaths *atomic.Int32
}

func (l dying) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	receipts, err := l.Log.Append(ctx, entries)
	if err == nil && l.deaths.Add(-1) >= 0 {
		return nil, errors.New("died")
	}
	return receipts, err
}

func TestTwoRelaysThatCrashMakeEachJobOnceAndInOrder(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		r := withOutbox(rig)
		r.Client()
		large := "q" + strings.Repeat("x", 2*ledger.MaxInlinePayload)
		want := []uuid.UUID{r.sql(`'line', $1::text`, large), r.sql(`'line', 'q-keyed', idempotency_key => 'k'`)}
		r.sql(`'line', 'q-keyed', idempotency_key => 'k'`)
		r.sql(`'line', 'q-other', idempotency_key => 'k'`)
		r.sql(`'line', 'p1 p2 p3'`)

		var deaths atomic.Int32
		deaths.Store(2)
		ctx, stop := context.WithCancel(t.Context())
		var relays sync.WaitGroup
		defer relays.Wait()
		defer stop()
		for _, node := range []string{"a", "b"} {
			system := r.Open()
			system.Dependencies.Log = dying{system.Log, &deaths}
			relays.Go(func() { _ = system.Outbox.Relay(ctx, node) })
		}
		r.awaitEmpty()
		for range 20 {
			rows, _ := r.DB.Query(ctx, `SELECT jobledger.submit('line', 'q' || n) FROM generate_series(1, 10) n`)
			var err error
			want, err = pgx.AppendRows(want, rows, pgx.RowTo[uuid.UUID])
			require.NoError(t, err)
		}
		r.awaitEmpty()
		require.Equal(t, want, r.created("q"))
		require.Len(t, r.created("p"), 3)
		_, err := ledger.ReadContent(ctx, r.Client().Blobs, ledger.DescribePayload("", []byte(large)), nil)
		require.NoError(t, err)
		kept, err := r.Client().Refused.List(ctx, nil, 0, 10)
		require.NoError(t, err)
		require.Len(t, kept, 1)
		require.EqualValues(t, 1, kept[0].Times)
		require.Contains(t, kept[0].Reason, `the idempotency key "k" of queue "q"`)
	})
}

func TestARowThatCannotBecomeAJobIsKeptWithItsReason(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		r := withOutbox(rig)
		r.Start(app.NodeOptions{Name: "a"})
		bad := r.sql(`'line', 'bad'`)
		r.sql(`'line', 'bad'`)
		r.sql(`'unknown', '{}'::jsonb`)
		r.sql(`'jobledger.restart', '{}'::json`)
		r.sql(`'line', 'q', depends_on => ARRAY[$1::uuid]`, bad)
		r.sql(`'line', 'q', ARRAY[E'a\nb']`)
		r.sql(`'line', 'q', run_at => '20000-01-01'`)
		good := r.Await(domain.Succeeded, r.sql(`'line', '\x71ff'::bytea`))[0]
		require.EqualValues(t, 7, good.ID.Version())
		r.requireRan("q\xff")
		r.awaitEmpty()

		kept, err := r.Client().Refused.List(t.Context(), nil, 0, 10)
		require.NoError(t, err)
		reasons := []string{bad.String() + ": a line is bad", "a line is bad", "there is no job type", "kept for Jobledger's own", "does not exist", "control character", "year 20000"}
		require.Len(t, kept, len(reasons))
		for i, reason := range reasons {
			assert.Contains(t, kept[i].Reason, reason)
		}
		r.Eventually(func(c *assert.CollectT) {
			channels, err := r.Client().Channels.List(t.Context())
			require.NoError(c, err)
			assert.Contains(c, fmt.Sprint(channels), "year 20000")
		})
	})
}

func TestSubmittingFromSQLTakesOneGrantAndSoundArguments(t *testing.T) {
	t.Parallel()
	r, ctx := withOutbox(systemtest.New(t)), t.Context()
	client := r.client()
	for call, cause := range map[string]string{
		`NULL, 'q'`: "job type is missing", `'line', NULL`: "payload is NULL", `'line', 'q', ARRAY[NULL]`: "queue name is NULL",
		`'line', 'q', run_at => 'infinity'`: "run_at is infinite", `'line', 'q', depends_on => '{NULL}'`: "depends_on holds a NULL",
	} {
		_, err := r.DB.Exec(ctx, "SELECT jobledger.submit("+call+")")
		assert.ErrorContains(t, err, cause)
	}

	tx, role := r.begin(), "shop_"+strings.ToLower(rand.Text())
	_, err := client.SubmitTx(ctx, tx, jobledger.Job{Type: "unknown"})
	require.ErrorAs(t, err, new(*commands.Error))
	_, err = tx.Exec(ctx, fmt.Sprintf(`CREATE ROLE %s; GRANT USAGE ON SCHEMA jobledger TO %[1]s; SAVEPOINT s; SET LOCAL ROLE %[1]s`, role))
	require.NoError(t, err)
	_, err = tx.Exec(ctx, `SELECT jobledger.submit('line', 'q')`)
	require.ErrorContains(t, err, "permission denied")
	_, err = tx.Exec(ctx, `ROLLBACK TO s`)
	require.NoError(t, err)
	_, err = tx.Exec(ctx, fmt.Sprintf(`GRANT EXECUTE ON FUNCTION jobledger.stage TO %s; SET LOCAL ROLE %[1]s;
		SELECT jobledger.submit('line', 'q'); SET CONSTRAINTS ALL IMMEDIATE`, role))
	require.NoError(t, err)
	_, err = tx.Exec(ctx, `SELECT * FROM jobledger.outbox`)
	require.ErrorContains(t, err, "permission denied")

	_, err = tx.Exec(ctx, fmt.Sprintf(`ROLLBACK TO s; GRANT INSERT, SELECT (ids) ON jobledger.outbox TO %s; SET LOCAL ROLE %[1]s`, role))
	require.NoError(t, err)
	first, err := client.SubmitTx(ctx, tx, line("q"))
	require.NoError(t, err)
	_, err = client.SubmitTx(ctx, tx, jobledger.Job{Type: "line", Payload: []byte("p"), DependsOn: []uuid.UUID{first[0].ID}})
	require.NoError(t, err)
}

func TestACommitWakesTheRelayUnlessItIsToldNotTo(t *testing.T) {
	t.Parallel()
	r := withOutbox(systemtest.New(t))
	r.Client()
	ctx, cancel := context.WithTimeout(t.Context(), systemtest.Timeout)
	defer cancel()
	listener, err := pgx.Connect(ctx, r.Options.URL)
	require.NoError(t, err)
	defer listener.Close(ctx)
	_, err = listener.Exec(ctx, `LISTEN jobledger_outbox`)
	require.NoError(t, err)
	for _, statements := range []string{
		`SET LOCAL jobledger.notify = off; SELECT jobledger.submit('line', 'q'); NOTIFY jobledger_outbox, 'quiet'`,
		`SELECT jobledger.submit('line', 'q') FROM generate_series(1, 3)`, `NOTIFY jobledger_outbox, 'end'`,
	} {
		_, err = r.DB.Exec(ctx, "BEGIN; "+statements+"; COMMIT")
		require.NoError(t, err)
	}
	for _, want := range []string{"quiet", "", "end"} {
		call, err := listener.WaitForNotification(ctx)
		require.NoError(t, err)
		require.Equal(t, want, call.Payload)
	}
}

func TestARowOfATypeThatTheLeaderLacksHoldsTheOutboxOnlyForAWhile(t *testing.T) {
	t.Parallel()
	r := withOutbox(systemtest.New(t))
	r.StartCluster("old")
	r.Handle("new", func(context.Context, *processors.Job) error { return nil })
	r.Start(app.NodeOptions{Name: "new"})
	r.Eventually(func(c *assert.CollectT) {
		known, err := r.Client().Catalog.Elsewhere(t.Context(), "new")
		assert.True(c, known, err)
	})
	waiting, behind := r.sql(`'new', ''`), r.sql(`'line', 'q'`)
	r.Eventually(func(c *assert.CollectT) {
		channels, err := r.Client().Channels.List(t.Context())
		require.NoError(c, err)
		assert.Contains(c, fmt.Sprint(channels), waiting.String()+" waits")
	})
	require.Empty(t, r.created("q"))

	_, err := r.DB.Exec(t.Context(), `UPDATE jobledger.outbox SET staged_at = staged_at - interval '1 minute'`)
	require.NoError(t, err)
	r.Await(domain.Succeeded, behind)
	r.awaitEmpty()
	kept, err := r.Client().Refused.List(t.Context(), nil, 0, 10)
	require.NoError(t, err)
	require.Len(t, kept, 1)
	require.Contains(t, kept[0].Reason, "only other nodes know")
}
