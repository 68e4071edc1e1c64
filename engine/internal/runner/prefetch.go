package runner

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// When few attempts start together, a read per payload would cost as much as the
// commit that starts the job. So such a read also takes those of the jobs behind.
const (
	fewAttempts = 4
	readAhead   = 32  // jobs per read
	maxAhead    = 256 // of at most ledger.MaxInlinePayload each
)

// prefetched is the commits of waiting jobs that have been asked for. They never change, and each is handed out once.
type prefetched map[domain.Position]fetchedCommit

// fetchedCommit is one commit of a fetch.
type fetchedCommit struct {
	fetch *fetch
	index int
}

func (c fetchedCommit) commit() *ledger.Loaded { return &c.fetch.commits[c.index] }

func (p prefetched) take(position domain.Position) (fetchedCommit, bool) {
	c, found := p[position]
	delete(p, position)
	return c, found
}

// add asks a fetch for more jobs of a stream. If there is no room, those that were never taken make way.
func (p prefetched) add(f *fetch, stream string, positions []domain.Position) {
	if len(p)+len(positions) > maxAhead {
		clear(p)
	}
	for _, position := range positions {
		p[position] = f.ask(stream, position)
	}
}
