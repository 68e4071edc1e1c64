package assembly

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/history"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/migrate"
)

// RetentionOptions is part of Options.
type RetentionOptions struct {
	ColdStore ledger.ColdStore // nil if there is none
}

// RetentionParts is part of System. Other features set its functions and add to its lists, in prepare or open.
type RetentionParts struct {
	// History is cold storage and the live log as one. It is there before any feature prepares.
	History *history.History
	// SignPurge signs the statement of a JobsPurged.
	SignPurge func(ctx context.Context, statement []byte) (signature string, err error)
	// PurgeLimits is the readers of the live log, such as the sealer. A purge drops nothing above any of them.
	PurgeLimits []Cursor
	// Witnesses remember how far the log has come. If one is past its end, the ledger was restored.
	Witnesses []Cursor
}

// Cursor is a position that something keeps.
type Cursor struct {
	Name     string // as in "the sealer"
	Position func(context.Context) (domain.Position, error)
}

func (s *System) openHistory(ctx context.Context) error {
	s.History = history.New(history.Options{Pool: s.DB.Pool(), Identity: s.Identity, Log: s.Log, Blobs: s.Blobs, Store: s.opts.ColdStore})
	return migrate.Apply(ctx, s.DB.Pool(), history.Migrations())
}
