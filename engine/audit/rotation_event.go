package audit

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// RecordRotation puts a handover that has been made among the operators' actions. It cannot come first, since a rotation may be
// refused. If it is lost to a crash, the handover itself still has the actor and the time, under the keys' signatures.
func RecordRotation(ctx context.Context, log ledger.Log, r domain.Request, rotated domain.AuditKeyRotated) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	entry := ledger.Entry{ID: uuid.New(), Stream: domain.ActionStream, Kind: ledger.Request, Events: []domain.Event{r.Event(uuid.Nil, &rotated)}}
	if _, err := log.Append(ctx, []ledger.Entry{entry}); err != nil {
		return refuse("the key has been rotated, so do not repeat this. But only the seals record that: %v", err)
	}
	return nil
}
