package postgres_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestManyStreamsReadAtOnceAreAsReadOneByOneOrNotAtAll(t *testing.T) {
	t.Parallel()
	log := openLog(t, pgtest.URL(t))
	var entries []ledger.Entry
	for _, queue := range strings.Fields("b a ab a b a a ab") {
		entries = append(entries, ledgertest.Submission(queue))
	}
	receipts, err := log.Append(t.Context(), entries)
	require.NoError(t, err)
	after := []ledger.Ref{{Stream: "queue-b", Position: receipts[0].Position}, {Stream: "queue-none"}, {Stream: "queue-ab"}, {Stream: "queue-a"}}
	pages, err := log.(ledger.StreamsReader).ReadStreams(t.Context(), after, 3)
	require.NoError(t, err)
	for i, ref := range after {
		want, err := log.ReadStream(t.Context(), ref.Stream, ref.Position, 3)
		require.NoError(t, err)
		assert.Len(t, want, []int{1, 0, 2, 3}[i])
		assert.Equal(t, want, pages[i])
	}

	_, err = log.Append(t.Context(), ledgertest.Submissions("a", ledger.MaxBatchCommits))
	require.NoError(t, err)
	pages, err = log.(ledger.StreamsReader).ReadStreams(t.Context(), after, ledger.MaxBatchCommits)
	require.NoError(t, err)
	assert.Nil(t, pages, "a page that is cut short would pass for a stream's end")
}
