package generations

import (
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// mergedBytes is how much of the log a bulk load takes in one transaction. The jobs
// that are running at its end are written twice, so it is more than a batch.
const mergedBytes = 8 << 20

// decoded is one or more batches, or as much of them as can be read.
type decoded struct {
	commits    []domain.Commit
	size       int // as stored
	through    domain.Position
	caughtUp   bool
	unreadable error
}

// upTo returns the commits at or below a position.
func (d *decoded) upTo(position domain.Position) []domain.Commit {
	return slices.DeleteFunc(d.commits, func(c domain.Commit) bool { return c.Position > position })
}

// takesMore reports whether the log's next batch should go into the same transaction.
func (d *decoded) takesMore() bool { return !d.caughtUp && d.unreadable == nil && d.size < mergedBytes }

func (d *decoded) add(batch ledger.Batch) {
	d.commits = slices.Grow(d.commits, len(batch.Commits))
	d.through, d.caughtUp = batch.Through, batch.CaughtUp
	for i := range batch.Commits {
		commit, err := batch.Commits[i].Decode()
		if err != nil {
			d.unreadable = fault{err}
			return
		}
		d.commits, d.size = append(d.commits, commit), d.size+len(batch.Commits[i].Records)
	}
}
