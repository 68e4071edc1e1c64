package audit

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func sampleCommits(n, queues int) []ledger.Commit {
	commits := make([]ledger.Commit, n)
	for i := range commits {
		commits[i] = ledger.Commit{Position: domain.Position(i + 1), Stream: fmt.Sprint("queue-", i%queues), Records: []byte(strings.Repeat("x", 400))}
	}
	return commits
}

func sampleEntries(n, queues int) (entries []entry) {
	for _, c := range sampleCommits(n, queues) {
		entries = append(entries, entryOf(&c))
	}
	return entries
}

func TestAProofShowsAllOfAStreamOrThatItHasNothing(t *testing.T) {
	for _, queues := range []int{1, 2, 3, 50} {
		x := newIndex(sampleEntries(3*queues, queues))
		holds := func(p proof) bool {
			root, err := p.root()
			return err == nil && root == x.root()
		}
		for queue := range 2 * queues {
			p := x.prove(fmt.Sprint("queue-", queue))
			require.True(t, holds(p))
			if queue >= queues {
				assert.Empty(t, p.Commits)
				continue
			}
			require.Len(t, p.Commits, 3)
			assert.False(t, holds(proof{Stream: p.Stream, Path: p.Path, Commits: p.Commits[:2]}), "without the last")
			assert.False(t, holds(proof{Stream: p.Stream, Path: p.Path}), "as empty")
			for _, g := range x.groups {
				assert.False(t, holds(proof{Stream: p.Stream, Path: p.Path, Other: &g.leaf}), "as another's place")
			}
		}
	}
}

func TestEntriesThatAreCutShortAreRefused(t *testing.T) {
	e := entry{position: 300, stream: "unit-1", also: []string{"queue-a", "queue-b"}}
	data := e.appendTo(nil)
	entries, err := decodeEntries(data)
	require.NoError(t, err)
	assert.Equal(t, []entry{e}, entries)
	for n := 1; n < len(data); n++ {
		_, err := decodeEntries(data[:n])
		assert.Error(t, err, n)
	}
	_, err = decodeEntries(e.appendTo(data))
	assert.Error(t, err, "positions must rise")
}

// Auditors keep checkpoints for years. The value was worked out apart from this code, from docs/auditors/audit.md.
func TestTheSealedFormStaysAsItIs(t *testing.T) {
	var entries []entry
	for i, stream := range []string{"queue-a", "queue-b", "queue-a", "cluster"} {
		entries = append(entries, entryOf(&ledger.Commit{
			Position: domain.Position(200 + i), Stream: stream, At: time.UnixMicro(1_900_000_000_000_001), ID: uuid.UUID{15: byte(i)}, Records: []byte("[]"),
		}))
	}
	assert.Equal(t, "KXtnarQCk5kM6LxaILoZWOVVyXhimxBO3XDmNpzKHhI=", summarize(7, entries, newIndex(entries)).root().String())
}

// BenchmarkSealingACommit is the sealer's own work, with every commit in a queue of its own.
func BenchmarkSealingACommit(b *testing.B) {
	lines, err := newKeyLines()
	require.NoError(b, err)
	ring, err := parseKeys(lines)
	require.NoError(b, err)
	commits, next := sampleCommits(sealCommits, sealCommits), new(state).step(ring[0])
	for i := 0; b.Loop(); i++ {
		if err := next.add(new(entryOf(&commits[i%sealCommits]))); err != nil {
			b.Fatal(err)
		}
		next.closed = nil
	}
}
