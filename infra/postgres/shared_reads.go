package postgres

import (
	"slices"
	"sync"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const sharedBytes = 16 << 20

// sharedReads is the stretch of the log that this process's paced followers have just read. The leader
// has several, and each would otherwise fetch every other node's commits for itself.
type sharedReads struct {
	mu      sync.Mutex
	pieces  []piece // each begins where the one before ends
	size    int
	version uint64 // rises when commits were dropped, so that a read from before is not kept
}

// piece is every commit above from, up to through.
type piece struct {
	from, through domain.Position
	commits       []ledger.Commit
	size          int
	added         time.Time
}

// after returns a copy of all commits from a position up to through. It stops soon after they fill a batch.
func (s *sharedReads) after(position domain.Position) (commits []ledger.Commit, through domain.Position, version uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	through = position
	for _, p := range s.pieces {
		if p.from > through || len(commits) > ledger.MaxBatchCommits {
			break
		}
		if p.through > through {
			commits, through = append(commits, above(p.commits, through)...), p.through
		}
	}
	return commits, through, s.version
}

// add takes a batch that was read from a position on, if it leads further.
func (s *sharedReads) add(from domain.Position, batch ledger.Batch, version uint64, now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	end := from
	if n := len(s.pieces); n > 0 {
		end = s.pieces[n-1].through
	}
	if version != s.version || batch.Through <= max(from, end) {
		return
	}
	if from > end {
		s.pieces, s.size, end = nil, 0, from
	}
	p := piece{from: end, through: batch.Through, commits: slices.Clone(above(batch.Commits, end)), added: now}
	for i := range p.commits {
		p.size += len(p.commits[i].Records)
	}
	s.pieces, s.size = append(s.pieces, p), s.size+p.size
	s.trimLocked(now)
}

func above(commits []ledger.Commit, position domain.Position) []ledger.Commit {
	for len(commits) > 0 && commits[0].Position <= position {
		commits = commits[1:]
	}
	return commits
}

func (s *sharedReads) trim(now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trimLocked(now)
}

func (s *sharedReads) trimLocked(now time.Time) {
	for len(s.pieces) > 0 && (s.size > sharedBytes || now.Sub(s.pieces[0].added) > tailAge) {
		s.size -= s.pieces[0].size
		s.pieces[0] = piece{}
		s.pieces = s.pieces[1:]
	}
}

func (s *sharedReads) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pieces, s.size = nil, 0
	s.version++
}
