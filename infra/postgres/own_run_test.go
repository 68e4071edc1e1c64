package postgres_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// A writer checks part of a condition from memory. That must never change the verdict.
func TestConditionsAreJudgedAlikeWhoeverWroteInBetween(t *testing.T) {
	t.Parallel()
	url, random := pgtest.URL(t), rand.New(rand.NewPCG(1, 2))
	writers := []ledger.Log{openLog(t, url), openLog(t, url)}
	queues := []string{"a", "b", "c", "d", "e", "f"}
	guarded := map[string]domain.Position{} // each queue's latest commit that is no submission
	var head domain.Position
	verdicts := map[bool]int{}
	for writer, step := 0, 0; step < 600; step++ {
		if random.IntN(6) == 0 {
			writer = 1 - writer
		}
		var entries []ledger.Entry
		for _, n := range random.Perm(len(queues))[:1+random.IntN(2)] {
			entry := ledgertest.Conditional(queues[n], max(head, 12)-domain.Position(random.IntN(13)))
			entry.After = min(entry.After, head)
			switch random.IntN(6) {
			case 0:
				entry = ledgertest.Submission(queues[n])
			case 1:
				entry = ledgertest.Request(entry.Stream)
			}
			entries = append(entries, entry)
		}
		for i, receipt := range write(t, writers[writer], entries...) {
			e := entries[i]
			stale := e.Kind == ledger.Conditional && guarded[e.Stream] > e.After
			require.Equal(t, stale, receipt.Conflict, "step %d", step)
			verdicts[stale]++
			if stale {
				continue
			}
			if head = receipt.Position; e.Kind != ledger.Submission {
				guarded[e.Stream] = head
			}
		}
	}
	require.Greater(t, min(verdicts[true], verdicts[false]), 100)
}
