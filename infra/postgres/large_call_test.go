package postgres_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestTheEventsOfACallLargerThanABatchAreReadAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log := openLog(t, url)
	entries := ledgertest.Submissions("large", 10)
	for i := range entries {
		entries[i].Events[0].Reason = strings.Repeat(string(rune('a'+i)), 1<<20)
	}
	write(t, log, entries...)
	write(t, log, ledgertest.Submission("next"))

	own, stored := ledgertest.ReadQueue(t, log, "large"), ledgertest.ReadQueue(t, openLog(t, url), "large")
	require.Len(t, stored, len(entries))
	for i := range entries {
		require.Zero(t, strings.Compare(stored[i].Events[0].Reason, entries[i].Events[0].Reason), "commit %d", i)
		require.Zero(t, strings.Compare(own[i].Events[0].Reason, entries[i].Events[0].Reason), "commit %d", i)
	}
}
