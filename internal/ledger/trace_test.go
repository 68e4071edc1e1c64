package ledger

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func TestAJobsTraceIsStoredAndReadQuickly(t *testing.T) {
	for _, trace := range []*domain.Trace{{Parent: "p"}, {Parent: "p", State: `a="1",b=\`}} {
		events := []domain.Event{{Job: uuid.New(), Actor: "a", Fact: &domain.JobCreated{
			Type: "t", Queues: []string{"q"}, Payload: DescribePayload("text/plain", nil), Trace: trace,
		}}}
		records, err := EncodeEvents(events)
		require.NoError(t, err)
		decoded, quick := decodePlain(records)
		assert.True(t, quick)
		assert.Equal(t, events, decoded)
	}
}
