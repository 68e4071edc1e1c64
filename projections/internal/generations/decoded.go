package generations

import (
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// decoded is one or more batches, or as much of them as can be read.
type decoded struct {
	commits    []domain.Commit
	size       int // as stored
	through    domain.Position
	caughtUp   bool
	unreadable error
}

func decode(batch ledger.Batch) (d decoded) {
	d.add(batch)
	return d
}

func (d *decoded) add(batch ledger.Batch) {
	d.commits, d.through, d.caughtUp = slices.Grow(d.commits, len(batch.Commits)), batch.Through, batch.CaughtUp
	for i := range batch.Commits {
		commit, err := batch.Commits[i].Decode()
		if err != nil {
			d.unreadable = fault{err}
			return
		}
		d.commits, d.size = append(d.commits, commit), d.size+len(batch.Commits[i].Records)
	}
}
