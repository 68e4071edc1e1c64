package waiting

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/projections/query"
)

func TestAQueueHasNoOwnerSinceItsNodeDiedAndNotSinceItsHeadCame(t *testing.T) {
	now := time.Now().UTC()
	died := now.Add(-3 * time.Second)
	v := &View{
		Cluster: &query.Cluster{View: lease.View{Now: now, Leases: []lease.Lease{{RenewedAt: died}, {Alive: true, RenewedAt: now}}}},
		policy:  func(string) domain.Policy { return domain.Policy{} },
	}
	head := new(query.Job)
	head.State, head.Queues, head.CreatedAt = domain.Dispatched, []string{"q"}, now.Add(-time.Hour)

	cause := v.causeOf(head, time.Time{})
	assert.Equal(t, NoExecutor, cause.Kind)
	assert.Equal(t, died, cause.Since)
}

func TestARunningHeadWithoutANodeIsAStallThatNamesAHalt(t *testing.T) {
	v := &View{Cluster: new(query.Cluster)}
	head := new(query.Job)
	head.Type, head.State, head.Queues = "press", domain.Running, []string{"q"}

	assert.Equal(t, []string{"press"}, v.mayStall([]query.Count{{Type: "press", State: domain.Running}}).Types)
	cause := v.causeOf(head, time.Time{})
	assert.True(t, cause.Stalled)
	assert.Equal(t, "no live executor owns the queue", cause.Text)

	v.halt = errors.New("the ledger has gone backwards")
	assert.Equal(t, "the ledger has gone backwards", v.causeOf(head, time.Time{}).Text)
}
