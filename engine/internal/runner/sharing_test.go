package runner

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
)

func TestUrgentJobsShareTheNextTransactionAndLowOnesEverySixteenth(t *testing.T) {
	var s sharing
	for _, p := range []domain.Priority{domain.LowPriority, domain.HighPriority} {
		for range 40 * maxSharing {
			*s.waiting.Of(p) = append(*s.waiting.Of(p), &task{Attempt: &plan.Attempt{Priority: p}})
		}
	}
	for i := range 32 {
		group := s.nextGroup()
		require.Len(t, group, maxSharing)
		for _, member := range group {
			require.Equal(t, i%16 == 15, member.Priority == domain.LowPriority, "transaction %d", i)
		}
	}
}
