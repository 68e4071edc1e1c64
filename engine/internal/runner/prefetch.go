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

// ahead is the commits of waiting jobs that have been asked for. They never change, and each is handed out once.
type ahead map[domain.Position]share

// share is one commit of a fetch.
type share struct {
	fetch *fetch
	index int
}

func (s share) commit() *ledger.Loaded { return &s.fetch.commits[s.index] }

func (a ahead) take(position domain.Position) (share, bool) {
	s, found := a[position]
	delete(a, position)
	return s, found
}

// add asks a fetch for more jobs of a stream. If there is no room, those that were never taken make way.
func (a ahead) add(f *fetch, stream string, positions []domain.Position) {
	if len(a)+len(positions) > maxAhead {
		clear(a)
	}
	for _, position := range positions {
		a[position] = f.ask(stream, position)
	}
}
