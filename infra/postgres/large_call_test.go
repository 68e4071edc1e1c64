package postgres_test

import (
	"crypto/sha256"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestTheEventsOfACallLargerThanABatchAreReadAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log := openLog(t, url)
	entries := ledgertest.Submissions("large", 24)
	for i := range entries {
		entries[i].Events[0].Reason = strings.Repeat(string(rune('a'+i)), 400<<10)
	}
	write(t, log, entries...)
	write(t, log, ledgertest.Submission("next"))

	own, stored := ledgertest.ReadQueue(t, log, "large"), ledgertest.ReadQueue(t, openLog(t, url), "large")
	require.Len(t, stored, len(entries))
	for i := range entries {
		want, err := ledger.EncodeEvents(entries[i].Events)
		require.NoError(t, err)
		require.Equal(t, sha256.Sum256(want), sha256.Sum256(stored[i].Records), "commit %d", i)
		require.Equal(t, sha256.Sum256(want), sha256.Sum256(own[i].Records), "commit %d", i)
	}
}
