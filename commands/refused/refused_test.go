package refused_test

import (
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestTheListIsBoundedAndCountsWhatItDrops(t *testing.T) {
	ctx, store := t.Context(), refused.Store{Pool: pgtest.Pool(t, pgtest.URL(t)), MaxCount: 5, MaxBytes: 100}
	require.NoError(t, migrate.Apply(ctx, store.Pool, refused.Migrations()))
	keep := func(name string, size int) {
		assert.NoError(t, store.Keep(ctx, refused.Message{Type: name, Payload: []byte(strings.Repeat("x", size))}))
	}
	state := func() (names []string, dropped int64) {
		kept, err := store.List(ctx, nil, 0, 100)
		require.NoError(t, err)
		for _, k := range kept {
			names = append(names, k.Type)
		}
		totals, err := store.Totals(ctx, nil)
		require.NoError(t, err)
		require.EqualValues(t, len(kept), totals.Waiting)
		return names, totals.Dropped
	}
	var senders sync.WaitGroup
	for i := range 20 {
		senders.Go(func() { keep(strconv.Itoa(i), 30) })
	}
	senders.Wait()
	names, dropped := state()
	assert.Len(t, names, 3)
	assert.EqualValues(t, 17, dropped)

	keep("huge", 500)
	names, _ = state()
	assert.Equal(t, []string{"huge"}, names)

	for _, name := range strings.Fields("a b c d e f f") {
		keep(name, 0)
	}
	names, dropped = state()
	assert.Equal(t, strings.Fields("b c d e f"), names)
	assert.EqualValues(t, 22, dropped)

	kept, err := store.List(ctx, []string{"e"}, 0, 1)
	require.NoError(t, err)
	require.NoError(t, store.MarkSubmitted(ctx, kept[0].ID))
	keep("g", 0)
	names, dropped = state()
	assert.Equal(t, strings.Fields("b c d f g"), names, "one that was submitted makes room first")
	assert.EqualValues(t, 22, dropped)
}

func TestNoBoundDropsAnAcknowledgedMessage(t *testing.T) {
	ctx, store := t.Context(), refused.Store{Pool: pgtest.Pool(t, pgtest.URL(t)), MaxCount: 2, MaxBytes: 100}
	require.NoError(t, migrate.Apply(ctx, store.Pool, refused.Migrations()))
	for i := range 4 {
		require.NoError(t, store.Keep(ctx,
			refused.Message{Type: "acknowledged", Key: strconv.Itoa(i), Payload: make([]byte, 90), Acknowledged: true},
			refused.Message{Type: "answered", Key: strconv.Itoa(i)}))
	}
	totals := func(types ...string) refused.Totals {
		totals, err := store.Totals(ctx, types)
		require.NoError(t, err)
		return totals
	}
	assert.EqualValues(t, 4, totals("acknowledged").Waiting)
	assert.EqualValues(t, 2, totals("answered").Waiting, "nor does it take the others' room")
	assert.EqualValues(t, 2, totals().Dropped)
}

func TestAMessageIsKeptDurablyThoughTheServerWouldNotWaitForItsDisk(t *testing.T) {
	pool := pgtest.PoolWith(t, pgtest.URL(t), map[string]string{"synchronous_commit": "off"})
	ctx, store := t.Context(), refused.Store{Pool: pool}
	require.NoError(t, migrate.Apply(ctx, store.Pool, refused.Migrations()))
	_, err := store.Pool.Exec(ctx, `ALTER TABLE jobledger.refused_messages ADD commit_mode text DEFAULT current_setting('synchronous_commit')`)
	require.NoError(t, err)

	require.NoError(t, store.Keep(ctx, refused.Message{Type: "t", Acknowledged: true}))
	var mode string
	require.NoError(t, store.Pool.QueryRow(ctx, `SELECT commit_mode FROM jobledger.refused_messages`).Scan(&mode))
	assert.Equal(t, "on", mode)
}

func TestAnUnreadMessageHasNoPayloadRatherThanAnEmptyOne(t *testing.T) {
	ctx, store := t.Context(), refused.Store{Pool: pgtest.Pool(t, pgtest.URL(t))}
	require.NoError(t, migrate.Apply(ctx, store.Pool, refused.Migrations()))
	require.NoError(t, store.Keep(ctx, refused.Message{Type: "t", Original: "rejected/huge.xml", Unread: true}))
	kept, err := store.List(ctx, nil, 0, 1)
	require.NoError(t, err)
	assert.Equal(t, "rejected/huge.xml", kept[0].Original)
	_, err = store.Payload(ctx, kept[0].ID)
	assert.ErrorIs(t, err, refused.ErrUnread)
}

func TestMessagesFromBeforeTheDistinctionAreAcknowledgedByHowTheyCame(t *testing.T) {
	ctx, store := t.Context(), refused.Store{Pool: pgtest.Pool(t, pgtest.URL(t))}
	first, err := fs.ReadFile(refused.Migrations().Files, "migrations/1_refused.sql")
	require.NoError(t, err)
	require.NoError(t, migrate.Apply(ctx, store.Pool, migrate.Set{Name: "refused", Files: fstest.MapFS{"1_refused.sql": {Data: first}}}))
	_, err = store.Pool.Exec(ctx, `
		INSERT INTO jobledger.refused_messages (id, digest, type, queues, depends_on, key, sender, source, content_type, reason, size, payload)
		SELECT gen_random_uuid(), sender::bytea, 't', '{}', '{}', '', sender, source, '', 'why', 1, 'x'
		FROM (VALUES ('sap', 'http'), ('ann', 'graphql'), ('agent:a', 'agent'), ('shop', 'outbox'), ('source:feed', 'http')) AS old (sender, source)`)
	require.NoError(t, err)
	require.NoError(t, migrate.Apply(ctx, store.Pool, refused.Migrations()))

	senders, err := store.Senders(ctx, nil)
	require.NoError(t, err)
	acknowledged := map[string]int64{}
	for _, sender := range senders {
		acknowledged[sender.Name] = sender.Acknowledged
	}
	assert.Equal(t, map[string]int64{"sap": 0, "ann": 0, "agent:a": 1, "shop": 1, "source:feed": 1}, acknowledged)
}
