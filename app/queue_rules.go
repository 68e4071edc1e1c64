package app

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

// openQueueRules completes the deps with what keeps order and duplicates right when queues are renamed.
func (s *System) openQueueRules(ctx context.Context) (err error) {
	if err := migrate.Apply(ctx, s.DB.Pool(), intake.Migrations()); err != nil {
		return err
	}
	keeper, ok := s.History.Log.(ledger.KeyKeeper)
	if !ok {
		return fmt.Errorf("the ledger %T does not show its idempotency keys", s.History.Log)
	}
	s.Dependencies.Guard = &intake.RuleGuard{Pool: s.DB.Pool(), Reads: s.Reads, Logger: s.Logger, Rules: s.opts.QueueRules}
	s.Dependencies.Keys, err = intake.OpenKeys(ctx, s.DB.Pool(), keeper)
	return err
}
